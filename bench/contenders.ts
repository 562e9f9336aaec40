// The linters that are timed, and how each shows that it did the whole job.
import path from 'node:path';
import { AGENTLINT, install, installClaudeCode } from '../scripts/support/outside.ts';
import { CLAUDE_CODE_VERSION } from '../src/spec/release.ts';
import type { Contender } from './timing.ts';

const node = process.execPath;

/** Installs the other linters. They are given a folder whose `.claude/agents` holds `count` files. */
export function installPeers(): (cwd: string, count: number) => Contender[] {
  const claudelint = path.join(install('claude-code-lint', '0.5.0'), '.bin', 'claudelint');
  const cclint = path.join(install('@carlrannaberg/cclint', '0.2.10'), '.bin', 'cclint');
  const claude = installClaudeCode();
  return (cwd, count) => [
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
      finished: (output) => new RegExp(`Files checked:\\s*${count}\\b`, 'i').test(output),
    },
    {
      name: `\`claude plugin validate\` ${CLAUDE_CODE_VERSION}`,
      cwd,
      argv: [claude, 'plugin', 'validate', '--json', '.claude/agents'],
      finished: (output) => output.includes('"success"'),
    },
  ];
}

/** The ways to run agentlint on the agent `files`, all of which are staged. The plain run comes first. */
export function ourRuns(cwd: string, files: string[], commandWithoutCache: string): Contender[] {
  const finished = (output: string) =>
    Number(/^Checked ([\d,]+) agent file/m.exec(output)?.[1]?.replaceAll(',', '')) >= files.length;
  const runs: [name: string, args: string[]][] = [
    ['agentlint', [AGENTLINT]],
    ['`--skip-unrelated -- FILES`', [AGENTLINT, '--skip-unrelated', '--', ...files]],
    ['`--staged`', [AGENTLINT, '--staged']],
    ['No code cache', [commandWithoutCache]],
  ];
  return runs.map(([name, args]) => ({ name, cwd, argv: [node, ...args], finished }));
}
