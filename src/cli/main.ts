import { printable, printableJson } from '../text/printable.js';
import { messageOf, UsageError } from '../text/usage-error.js';
import { run as lint } from './commands/lint.js';
import type { Terminal } from './terminal.js';

const CANNOT_RUN = 2;

function wantsJson(args: string[]): boolean {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return flags.some(
    (arg, index) =>
      /^(?:--format=|-f)json$/.test(arg) || (arg === 'json' && /^(?:--format|-f)$/.test(flags[index - 1] ?? '')),
  );
}

/** Flags and command names need the parser; the commonest runs, with no arguments or only file paths, start sooner without it. */
const isOnlyPaths = (args: string[]): boolean => args.every((arg) => /^[^-].*[./\\]|^\./.test(arg));

/** Runs a command line and gives its exit code. It never throws. */
export async function main(args: string[], terminal: Terminal): Promise<number> {
  try {
    if (isOnlyPaths(args)) return await lint(args, {}, terminal);
    return await (await import('./program.js')).runProgram(args, terminal);
  } catch (error) {
    const message = error instanceof UsageError ? error.message : `Unexpected failure: ${messageOf(error)}`;
    terminal.warn(`agentlint: ${printable(message)}\n`);
    if (terminal.host.env.AGENTLINT_DEBUG && error instanceof Error) terminal.warn(`${error.stack}\n`);
    if (wantsJson(args) && !message.startsWith('The output')) {
      const empty = args.includes('dry-run')
        ? { invocations: [] }
        : { diagnostics: [], summary: { files: 0, errors: 0, warnings: 0 } };
      terminal.print(printableJson({ ...empty, error: message }));
    }
    return CANNOT_RUN;
  }
}
