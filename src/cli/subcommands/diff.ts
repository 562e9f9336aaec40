import type { Command } from 'commander';
import { needsDecision } from '../../commands/diff/compare.ts';
import { diffAgents, refAndPaths } from '../../commands/diff/diff.ts';
import { diffAsMarkdown, diffAsText } from '../../reporters/diff.ts';
import { printableJson } from '../../text/printable.ts';
import { addSharedFlags, formatFlag } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .addHelpText('after', '\n[ref] is HEAD by default; `main...` is the merge base with main.')
      .addOption(formatFlag('pretty', 'json', 'markdown'))
      .option('--fail-on-gain', 'exit 1 for a gain, or for what could not be compared'),
  );

export function run(
  words: string[],
  flags: SharedFlags & { format?: string; failOnGain?: boolean },
  terminal: Terminal,
): number {
  const options = optionsFrom(flags, terminal);
  const diff = diffAgents({ ...options, ...refAndPaths(options, words) });
  if (flags.format === 'json') terminal.print(printableJson(diff));
  else terminal.print(flags.format === 'markdown' ? diffAsMarkdown(diff) : diffAsText(diff, terminal.screen()));
  return flags.failOnGain && needsDecision(diff) ? 1 : 0;
}
