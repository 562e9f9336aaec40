// npm run bench:interfaces [-- FOLDER]: every way of calling agentlint, on small and large inputs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { startEditor } from '../scripts/support/editor.ts';
import { AGENTLINT, PROJECT, SEARCH_PATH, scratchFolder, writeFiles } from '../scripts/support/outside.ts';
import { isolatedEnvironment } from '../src/verify/claude.ts';
import { makeRepository } from '../src/verify/repository.ts';
import { layOutAgents, sampleAgents } from './agents.ts';
import { layOutCallers } from './callers.ts';
import { type Contender, describeMachine, inMilliseconds, medians, percentile, tableRow } from './timing.ts';

const SIZES = [10, 1000, 10_000];
const ONE = '.claude/agents/agent-1.md';
const KEYSTROKES = 200;

const scratch = scratchFolder();
const env = isolatedEnvironment(scratch, SEARCH_PATH);
const samples = sampleAgents(process.argv[2] && path.resolve(process.env.INIT_CWD ?? '.', process.argv[2]));
const node = process.execPath;

function contendersFor(size: number): Contender[] {
  const cwd = layOutAgents(path.join(scratch, String(size)), samples, size);
  const git = (...args: string[]) =>
    execFileSync(
      'git',
      [
        '-c',
        'gc.auto=0',
        '-c',
        'maintenance.auto=false',
        '-c',
        'user.name=bench',
        '-c',
        'user.email=bench@example.com',
        ...args,
      ],
      { cwd, env },
    );
  makeRepository(cwd, env);
  git('add', '--all');
  git('commit', '--message', 'Add agents');
  const baseline = path.join(cwd, 'recorded.jsonl');
  const run = (name: string, args: string[], more?: Partial<Contender>): Contender => ({
    name,
    cwd,
    argv: [node, AGENTLINT, ...args],
    ...more,
  });
  const library = `import { lint } from ${JSON.stringify(pathToFileURL(path.join(PROJECT, 'dist/index.js')))}; lint();`;
  return [
    { name: '`node -e 0`', cwd, argv: [node, '-e', '0'] },
    run('Lint everything', [], { prepare: () => git('checkout', '--', '.') }),
    run('Lint one file', [ONE]),
    run('`--stdin-filename`', ['--stdin-filename', ONE], { input: fs.readFileSync(path.join(cwd, ONE), 'utf8') }),
    run('`hook`', ['hook'], { input: JSON.stringify({ cwd, tool_input: { file_path: path.join(cwd, ONE) } }) }),
    run('`--format json`', ['--format', 'json']),
    run('`--format sarif`', ['--format', 'sarif']),
    { name: "The library's `lint()`", cwd, argv: [node, '--input-type=module', '-e', library] },
    run('`dry-run AGENT`', ['dry-run', 'agent-1']),
    run('`dry-run --all --format json`', ['dry-run', '--all', '--format', 'json']),
    run('`list`', ['list']),
    run('`list --sort context`', ['list', '--sort', 'context']),
    run('`graph`', ['graph']),
    run('`diff`', ['diff']),
    run('`baseline`', ['baseline', '--baseline', baseline], { prepare: () => fs.rmSync(baseline, { force: true }) }),
    run('Lint with that baseline', ['--baseline', baseline]),
    run('`--fix`', ['--fix']),
    run('Lint, all with one name', [], {
      cwd: layOutAgents(path.join(scratch, `${size}-alike`), samples, size, () => 'alike'),
    }),
  ];
}

/** From a keystroke to its diagnostics, in milliseconds. */
async function keystrokes(cwd: string): Promise<number[]> {
  const editor = await startEditor(cwd, env);
  const text = fs.readFileSync(path.join(cwd, ONE), 'utf8');
  await editor.open(ONE, text);
  const times: number[] = [];
  for (let typed = 1; typed <= KEYSTROKES; typed++) {
    const start = performance.now();
    await editor.change(ONE, text.replace('name: agent-1', `name: agent-1${'x'.repeat(typed)}`));
    times.push(performance.now() - start);
  }
  editor.stop();
  return times;
}

function monorepo(): Contender {
  const cwd = layOutAgents(path.join(scratch, 'monorepo'), samples, 10);
  for (let folder = 0; folder < 20_000; folder++) {
    const files = Array.from({ length: 10 }, (_, file) => [`packages/${folder % 200}/src/${folder}/${file}.ts`, '']);
    writeFiles(cwd, Object.fromEntries(files));
  }
  return { name: 'monorepo', cwd, argv: [node, AGENTLINT] };
}

function withCallers(): Contender[] {
  const cwd = layOutCallers(layOutAgents(path.join(scratch, 'callers'), samples, 10), samples, 1000);
  const commands = [[], [ONE], ['.claude/skills/job-0/SKILL.md'], ['rename', 'agent-1', 'other', '--diff']];
  return commands.map((args) => ({ name: args.join(' '), cwd, argv: [node, AGENTLINT, ...args] }));
}

/** A home folder in which each of 50 plugins, with 10 agents, a skill and a server, is installed and enabled. */
function withPlugins(): { contenders: Contender[]; configFolder: string } {
  const configFolder = path.join(scratch, 'plugins-home');
  const names = Array.from({ length: 50 }, (_, index) => `kit-${index}`);
  const copyOf = (name: string) => path.join(configFolder, 'plugins/cache/shop', name, '1.0.0');
  const byId = (value: (name: string) => unknown) => Object.fromEntries(names.map((it) => [`${it}@shop`, value(it)]));
  const writeJson = (folder: string, files: Record<string, unknown>) =>
    writeFiles(folder, Object.fromEntries(Object.entries(files).map(([file, it]) => [file, JSON.stringify(it)])));
  const installLocation = path.join(configFolder, 'plugins/marketplaces/shop');
  const plugins = names.map((name) => ({ name, source: { source: 'github', repo: `shop/${name}` } }));
  writeJson(installLocation, { '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Shop' }, plugins } });
  writeJson(configFolder, {
    'settings.json': { enabledPlugins: byId(() => true) },
    'plugins/known_marketplaces.json': { shop: { source: { source: 'github', repo: 'shop/shop' }, installLocation } },
    'plugins/installed_plugins.json': { plugins: byId((name) => [{ scope: 'user', installPath: copyOf(name) }]) },
  });
  for (const name of names) {
    layOutAgents(copyOf(name), samples, 10);
    fs.renameSync(path.join(copyOf(name), '.claude/agents'), path.join(copyOf(name), 'agents'));
    writeFiles(copyOf(name), { 'skills/guide/SKILL.md': '---\ndescription: How we work.\n---\nBe brief.\n' });
    writeJson(copyOf(name), {
      '.claude-plugin/plugin.json': { name, version: '1.0.0' },
      '.mcp.json': { mcpServers: { db: { command: name } } },
    });
  }
  const cwd = layOutAgents(path.join(scratch, 'with-plugins'), samples, 10);
  const user = '.claude/agents/user.md';
  const header = 'name: user\ndescription: Use to query.\ntools: Read, mcp__plugin_kit-49_db\nskills: [kit-49:guide]';
  writeFiles(cwd, { [user]: `---\n${header}\n---\nQuery it.\n` });
  return { configFolder, contenders: [ONE, user].map((name) => ({ name, cwd, argv: [node, AGENTLINT, name] })) };
}

console.log(`${describeMachine()}. Medians in ms.\n`);
const contenders = SIZES.map(contendersFor);
const times = contenders.map((group, index) => medians(group, SIZES[index] === 10_000 ? 3 : 9, env));
const head = ['Agents in the repository', ...SIZES.map((size) => size.toLocaleString('en'))];
console.log(`${tableRow(head)}\n${tableRow(head.map(() => '---'))}`);
for (const [row, { name }] of (contenders[0] ?? []).entries())
  console.log(tableRow([name, ...times.map((column) => inMilliseconds(column[row] as number))]));
const slowKeystrokes: string[] = [];
for (const size of SIZES)
  slowKeystrokes.push(percentile(await keystrokes(path.join(scratch, String(size))), 0.95).toFixed(1));
console.log(tableRow(['A keystroke in `lsp`, 95th percentile', ...slowKeystrokes]));
console.log(
  `\nLinting 10 agents among 200,000 other files in 20,000 folders: ${inMilliseconds(medians([monorepo()], 5, env)[0] as number)} ms.`,
);
const [everything, oneAgent, oneSkill, rename] = medians(withCallers(), 9, env).map(inMilliseconds);
console.log(
  `With 10 agents and 1,000 skills and commands: ${everything} ms for everything, ${oneAgent} ms for one agent, ${oneSkill} ms for one skill, ${rename} ms to plan a rename.`,
);
const installed = withPlugins();
const [plain, usingOne] = medians(installed.contenders, 9, { ...env, CLAUDE_CONFIG_DIR: installed.configFolder }).map(
  inMilliseconds,
);
console.log(
  `Linting one file with 50 plugins enabled: ${plain} ms, or ${usingOne} ms if it uses the last one's skill and server.`,
);
