import type { Command } from 'commander';
import { printableJson } from '../../text/printable.ts';
import { count } from '../../text/words.ts';
import { verificationAsText } from '../../verify/report.ts';
import { verifyAgents } from '../../verify/verify.ts';
import { addSharedFlags, decimal, formatFlag } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .addOption(formatFlag('pretty', 'json'))
      .option('--timeout <seconds>', 'the time allowed for each run of Claude Code', decimal),
  );

export async function run(
  paths: string[],
  flags: SharedFlags & { format?: string; timeout?: number },
  terminal: Terminal,
): Promise<number> {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  const signals = Object.keys(EXIT_CODES) as (keyof typeof EXIT_CODES)[];
  const onProgress = (launched: number, expected: number) => {
    const isRewritten = process.stderr.isTTY && launched < expected;
    terminal.warn(`Launched ${launched} of ${count(expected, 'agent')}${isRewritten ? '\r' : '\n'}`);
  };
  for (const signal of signals) process.on(signal, interrupt);
  try {
    const verification = await verifyAgents({
      ...optionsFrom(flags, terminal),
      paths,
      onProgress,
      signal: interruption.signal,
    });
    terminal.print(
      flags.format === 'json' ? printableJson(verification) : verificationAsText(verification, terminal.screen()),
    );
    return verification.agents.every(({ holds }) => holds) ? 0 : 1;
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    return EXIT_CODES[interruption.signal.reason as keyof typeof EXIT_CODES];
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}
