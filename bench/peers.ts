// npm run bench [-- FOLDER] [--sizes 1,10,200]: agentlint against the other linters.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { parseArgs } from 'node:util';
import {
  AGENTLINT,
  continueOffline,
  install,
  installClaudeCode,
  SEARCH_PATH,
  scratchFolder,
  writeFiles,
} from '../scripts/support/outside.js';
import { CLAUDE_CODE_VERSION } from '../src/spec/release.js';
import { isolatedEnvironment } from '../src/verify/claude.js';
import { layOutAgents, sampleAgents } from './agents.js';
import { type Contender, describeMachine, inMilliseconds, medians, tableRow } from './timing.js';

const TARGET_RATIO = 3;

/** Short runs vary the most, and are the cheapest to repeat. */
const roundsAt = (size: number): number => (size > 1000 ? 5 : size > 200 ? 15 : 41);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sizes: { type: 'string', default: '1,10,200,1000,10000' } },
});
const claudelint = path.join(install('claude-code-lint', '0.5.0'), '.bin', 'claudelint');
const cclint = path.join(install('@carlrannaberg/cclint', '0.2.10'), '.bin', 'cclint');
const claude = installClaudeCode();
continueOffline();

const scratch = scratchFolder();
const env = isolatedEnvironment(scratch, SEARCH_PATH);
const samples = sampleAgents(positionals[0] && path.resolve(process.env.INIT_CWD ?? '.', positionals[0]));
const node = process.execPath;
writeFiles(scratch, { 'peak.cjs': "process.on('exit', () => console.error(process.resourceUsage().maxRSS));" });

const contendersIn = (cwd: string, size: number): Contender[] => [
  { name: '`node -e 0`', cwd, argv: [node, '-e', '0'] },
  {
    name: 'claude-code-lint 0.5.0',
    cwd,
    argv: [node, claudelint, 'validate-agents'],
    // It prints no count of files, and nothing but "Validation failed" when it gives up.
    finished: (output) => /All checks passed|\.md \(\d+ (?:error|warning)/.test(output),
  },
  {
    name: '@carlrannaberg/cclint 0.2.10',
    cwd,
    argv: [node, cclint, 'agents'],
    finished: (output) => new RegExp(`Files checked:\\s*${size}\\b`, 'i').test(output),
  },
  {
    name: `\`claude plugin validate\` ${CLAUDE_CODE_VERSION}`,
    cwd,
    argv: [claude, 'plugin', 'validate', '--json', '.claude/agents'],
    finished: (output) => 'success' in JSON.parse(output),
  },
  {
    name: 'agentlint',
    cwd,
    argv: [node, AGENTLINT],
    finished: (output) => output.includes(`Checked ${size.toLocaleString('en')} agent file`),
  },
];

console.log(
  `${describeMachine()}. ${samples.length} distinct ${positionals[0] ? 'real' : 'generated'} agents. Medians in ms.\n`,
);
const head = ['Files', ...contendersIn('', 0).map(({ name }) => name), 'Ratio to the fastest', 'Peak MB'];
console.log(`${tableRow(head)}\n${tableRow(head.map(() => '---'))}`);
for (const size of values.sizes.split(',').map(Number)) {
  const cwd = layOutAgents(path.join(scratch, String(size)), samples, size);
  const times = medians(contendersIn(cwd, size), roundsAt(size), env);
  const ratio = Math.min(...times.slice(1, -1)) / (times.at(-1) as number);
  const peak = spawnSync(node, ['--require', path.join(scratch, 'peak.cjs'), AGENTLINT], {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  console.log(
    tableRow([
      size.toLocaleString('en'),
      ...times.map(inMilliseconds),
      `${ratio.toFixed(2)}x`,
      (Number(peak.stderr) / 1024).toFixed(0),
    ]),
  );
  if (ratio < TARGET_RATIO) process.exitCode = 1;
}
