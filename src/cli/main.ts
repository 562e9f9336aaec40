import { CommanderError } from 'commander';
import { printable, printableJson } from '../text/printable.js';
import { maskSecrets } from '../text/secrets.js';
import { closest } from '../text/suggest.js';
import { messageOf, UsageError } from '../text/usage-error.js';
import { capitalised, didYouMean } from '../text/words.js';
import { buildProgram, COMMAND_NAMES } from './program.js';
import type { Terminal } from './terminal.js';

const CANNOT_RUN = 2;

function wantsJson(args: string[]): boolean {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return flags.some(
    (arg, index) =>
      /^(?:--format=|-f)json$/.test(arg) || (arg === 'json' && /^(?:--format|-f)$/.test(flags[index - 1] ?? '')),
  );
}

function describeFailure(error: unknown, args: string[]): string {
  if (error instanceof CommanderError)
    return maskSecrets(capitalised(error.message.replace(/^error: /, '').replace('\n', ' ')));
  if (!(error instanceof UsageError)) return `Unexpected failure: ${messageOf(error)}`;
  const [first = ''] = args;
  const command = error.message.startsWith(`${first}: no such`) ? closest(first, COMMAND_NAMES) : undefined;
  return error.message + didYouMean(command);
}

/** Runs a command line and gives its exit code. It never throws. */
export async function main(args: string[], terminal: Terminal): Promise<number> {
  let exitCode = 0;
  try {
    await buildProgram(terminal, (code) => {
      exitCode = code;
    }).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const message = describeFailure(error, args);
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
