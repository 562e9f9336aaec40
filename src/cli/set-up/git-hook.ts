import fs from 'node:fs';
import path from 'node:path';
import { Git } from '../../host/git.ts';
import type { Host } from '../../host/host.ts';
import { isInside, toPosix } from '../../host/paths.ts';
import { shellWord } from '../../text/shell.ts';
import { findHookManager } from './hook-managers.ts';
import { localModules, noteOnCommand, outsideCommand, runsAgentlint } from './installed.ts';
import { editedText, existingText, leftAlone, type Step } from './step.ts';

const SHEBANG = /^#![^\n]*\n?/;
const SHELL = /\b(?:a|ba|da|z|k)?sh\b/;
/** With `cd`, since on Windows git answers `C:/…`, which PATH would split at the colon. */
const MAIN_CHECKOUT = '$(cd "$(git rev-parse --git-common-dir)/.." && pwd)';

/** A shell command for agentlint. A new worktree has no node_modules, so it borrows the main checkout's, or `lender`'s. */
function commandFor(host: Host, lender?: string): string {
  const modules = localModules(host);
  if (!modules) return outsideCommand(host);
  const bin = `${modules.replace(/[$`"\\]/g, '\\$&')}/.bin`;
  const checkouts = [MAIN_CHECKOUT, ...(lender ? [`$(cd ${shellWord(toPosix(lender))} 2>/dev/null && pwd)`] : [])];
  return `PATH="${[bin, ...checkouts.map((checkout) => `${checkout}/${bin}`)].join(':')}:$PATH" agentlint`;
}

const checksStaged = (host: Host): string =>
  `Staged agent files are now checked before each commit.${noteOnCommand(host)}`;

const alreadyRuns = (text: string): string =>
  /--staged|id: *agentlint/.test(text)
    ? 'It already runs agentlint.'
    : 'It already runs agentlint, but without --staged, so it judges the working tree. Remove that, and try again.';

function planScript(host: Host, file: string, agentlint: string): Step {
  const existing = existingText(host, file) ?? '#!/bin/sh\n';
  if (runsAgentlint(existing)) return { file, note: alreadyRuns(existing) };
  const shebang = SHEBANG.exec(existing)?.[0] ?? '';
  if (shebang && !SHELL.test(shebang))
    throw leftAlone(host, file, 'is not a shell script', 'Have it run `agentlint --staged`.');
  // At the top, since the script may end in `exec` or `exit`.
  const lines = `# Check staged agent files.\n${agentlint} --staged || exit 1\n`;
  const text = shebang.replace(/[^\n]$/, '$&\n') + lines + existing.slice(shebang.length);
  return { file, text, mode: 0o777, note: checksStaged(host) };
}

function planJob(host: Host, { manager, file, isInstalled }: NonNullable<ReturnType<typeof findHookManager>>): Step {
  const reminder = isInstalled ? '' : ` Run \`${manager.name} install\` to have git run it.`;
  const existing = existingText(host, file) ?? '';
  if (runsAgentlint(existing)) return { file, note: alreadyRuns(existing) + reminder };
  const text = editedText(host, file, (written) => manager.withJob(written, file, commandFor(host)));
  if (!text)
    throw leftAlone(host, file, 'is not in a form that can be added to', 'Add a job that runs `agentlint --staged`.');
  return { file, text, note: checksStaged(host) + reminder };
}

export function planGitHook(host: Host): Step {
  const git = Git.at(host);
  const [root, gitFolder] = [git.folder, git.commonFolder()];
  const hooks = path.resolve(root, git.answer('rev-parse', '--git-path', 'hooks'));
  const file = path.join(hooks, 'pre-commit');
  // Husky regenerates the folder that git looks in, and runs the scripts in the one above it, executable or not.
  if (/\.husky[\\/]_$/.test(hooks))
    return planScript(host, path.join(path.dirname(hooks), 'pre-commit'), commandFor(host));
  const managed = findHookManager(host, root, existingText(host, file) ?? '');
  if (managed) return planJob(host, managed);
  const husky = path.join(root, '.husky');
  if (hooks !== husky && host.kindOf(husky) === 'folder') {
    const step = planScript(host, path.join(husky, 'pre-commit'), commandFor(host));
    return { ...step, note: `${step.note} Run \`husky\` to have git run it.` };
  }

  const isPrivate = isInside(host.realPath(hooks), host.realPath(gitFolder)) || isInside(hooks, gitFolder);
  if (!isPrivate && !isInside(hooks, root))
    throw leftAlone(
      host,
      hooks,
      'is a core.hooksPath that other repositories may share',
      'Have its pre-commit script run `agentlint --staged` where that is installed.',
    );
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
  if (mode !== undefined && (mode & 0o111) === 0 && process.platform !== 'win32')
    throw leftAlone(
      host,
      file,
      'is not executable, and git ignores it',
      'Make it executable or remove it, then try again.',
    );
  // Set up from a linked worktree, the main checkout may have no copy, or be bare.
  const isLinked = isPrivate && !isInside(gitFolder, root);
  return planScript(host, file, commandFor(host, isLinked ? root : undefined));
}
