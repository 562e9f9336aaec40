import { printable, printableJson } from '../text/printable.ts';
import { describeFailure } from '../text/usage-error.ts';
import { run as lint } from './subcommands/lint.ts';
import { type Terminal, UnwritableOutput } from './terminal.ts';

const CANNOT_RUN = 2;
/** By command, the list that its JSON has even when it could not run. */
const RESULT_KEYS = new Map([
  ['dry-run', 'invocations'],
  ['list', 'agents'],
  ['diff', 'changes'],
]);

function wantsJson(args: string[]): boolean {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return flags.some(
    (arg, index) =>
      /^(?:--format=|-f)json$/.test(arg) || (arg === 'json' && /^(?:--format|-f)$/.test(flags[index - 1] ?? '')),
  );
}

/** Flags and command names need the parser; the commonest runs, with no arguments or only file paths, start sooner without it. */
const isOnlyPaths = (args: string[]): boolean => args.every((arg) => /^[^-].*[./\\]|^\./.test(arg));

/** What git hooks pass, as the parser would read it. */
const HOOK_FLAGS = new Map([
  ['--staged', { staged: true, all: true }],
  ['--skip-unrelated', { skipUnrelated: true, all: true }],
]);

/** Runs a command line and gives its exit code. It never throws. */
export async function main(args: string[], terminal: Terminal): Promise<number> {
  try {
    if (isOnlyPaths(args)) return await lint(args, {}, terminal);
    const hookFlags = HOOK_FLAGS.get(args[0] ?? '');
    const paths = args.slice(args[1] === '--' ? 2 : 1);
    if (hookFlags && isOnlyPaths(paths)) return await lint(paths, hookFlags, terminal);
    // Claude Code runs this after every edit.
    if (args.length === 1 && args[0] === 'hook')
      return await (await import('./subcommands/hook.ts')).run([], {}, terminal);
    return await (await import('./program.ts')).runProgram(args, terminal);
  } catch (error) {
    const message = describeFailure(error);
    terminal.warn(`agentlint: ${printable(message)}\n`);
    if (terminal.host.env.AGENTLINT_DEBUG && error instanceof Error) terminal.warn(`${error.stack}\n`);
    if (wantsJson(args) && !(error instanceof UnwritableOutput)) {
      const key = args.map((arg) => RESULT_KEYS.get(arg)).find(Boolean);
      const empty = key ? { [key]: [] } : { diagnostics: [], summary: { files: 0, errors: 0, warnings: 0 } };
      terminal.print(printableJson({ ...empty, error: message }));
    }
    return CANNOT_RUN;
  }
}
