import { analyse, type LintOptions } from '../../commands/lint.ts';
import { aboutOneFile } from '../../engine/project.ts';
import { UsageError } from '../../text/usage-error.ts';
import type { LintFlags } from '../lint-flags.ts';
import { optionsFrom } from '../shared-options.ts';
import { showLint } from '../show-lint.ts';
import type { Terminal } from '../terminal.ts';

export async function run(paths: string[], flags: LintFlags, terminal: Terminal): Promise<number> {
  let options: LintOptions = { ...optionsFrom(flags, terminal), paths };
  const { stdinFilename } = flags;
  if (flags.unsafeFixes && !flags.fix && !flags.diff)
    throw new UsageError('--unsafe-fixes goes with --fix, or with --diff to preview.');
  if (flags.diff && flags.format && flags.format !== 'pretty' && flags.format !== 'json')
    throw new UsageError(`--diff prints a patch, or JSON; it has no ${flags.format} format.`);
  if (stdinFilename !== undefined) {
    if (paths.some((path) => path !== '-'))
      throw new UsageError('--stdin-filename checks standard input, so it takes no paths.');
    options = { ...aboutOneFile(options, stdinFilename), unsaved: { [stdinFilename]: await terminal.readInput() } };
  } else if (paths.includes('-'))
    throw new UsageError('To check standard input, say which file it is with --stdin-filename.');

  if (flags.staged) {
    if (paths.length > 0) throw new UsageError('--staged checks what git has staged, so it takes no paths.');
    options = (await import('../../engine/staged.ts')).aboutStaged(options, terminal.host);
  }

  if (flags.watch) return (await import('../watch.ts')).watch(options, flags, terminal);
  if (flags.fix || flags.diff) return (await import('../fix.ts')).fix(options, flags, terminal);
  return showLint(analyse(options), flags, terminal);
}
