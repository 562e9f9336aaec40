import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../host/host.js';
import { isInside, relativeTo } from '../../host/paths.js';
import { shellWord } from '../../text/shell.js';
import { UsageError } from '../../text/usage-error.js';
import { existingText, localBinary, noteOnCommand, outsideCommand, projectRoot, type Step } from './step.js';

const SHELL_SCRIPT = /^#!.*\b(?:ba|da|z|k)?sh\b.*\n/;

/** With nothing staged, GNU xargs would still run its command once, so the inner shell checks for arguments. */
export const gitHookLines = (binary: string): string =>
  `# Check staged agent files.
git diff --cached --name-only --diff-filter=ACMRT -z |
  xargs -0 sh -c '[ $# -eq 0 ] || exec "$0" --skip-unrelated -- "$@"' ${binary} || exit 1
`;

function hookFile(host: Host): string {
  const { status, stdout } = spawnSync('git', ['rev-parse', '--git-path', 'hooks', '--git-common-dir'], {
    cwd: host.cwd,
    env: host.env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new UsageError('--git-hook needs a git repository.');
  const [hooks = '', gitFolder = ''] = stdout.split('\n').map((line) => path.resolve(host.cwd, line));
  if (!isInside(hooks, gitFolder) && !isInside(hooks, projectRoot(host)))
    throw new UsageError(
      `core.hooksPath is ${hooks}, which other repositories may share, so it was left alone. Have its pre-commit script run \`agentlint\` where that is installed.`,
    );
  // Husky regenerates the folder that git looks in, and runs the scripts in the one above it, executable or not.
  if (/\.husky[\\/]_$/.test(hooks)) return path.join(path.dirname(hooks), 'pre-commit');
  const file = path.join(hooks, 'pre-commit');
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined && (mode & 0o111) === 0 && process.platform !== 'win32')
    throw new UsageError(
      `${relativeTo(host.cwd, file)} is not executable, so git ignores it. Make it executable or remove it, then try again.`,
    );
  return file;
}

export function planGitHook(host: Host): Step {
  const file = hookFile(host);
  const existing = existingText(host, file) ?? '#!/bin/sh\n';
  if (existing.includes('agentlint')) return { file, note: 'It already runs agentlint.' };
  const shebang = SHELL_SCRIPT.exec(existing)?.[0] ?? '';
  if (existing.startsWith('#!') && !shebang)
    throw new UsageError(
      `${relativeTo(host.cwd, file)} is not a shell script, so it was left alone. Have it run \`agentlint\`.`,
    );
  const binary = localBinary(host, projectRoot(host));
  // At the top, since the script may end in `exec` or `exit`.
  const text =
    shebang + gitHookLines(binary ? shellWord(binary) : outsideCommand(host)) + existing.slice(shebang.length);
  return {
    file,
    text,
    mode: 0o777,
    note: `Staged agent files are now checked before each commit.${noteOnCommand(host)}`,
  };
}
