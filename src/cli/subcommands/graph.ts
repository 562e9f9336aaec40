import type { Command } from 'commander';
import { graph } from '../../commands/graph.ts';
import { graphAsMermaid, graphAsText } from '../../reporters/graph.ts';
import { printableJson } from '../../text/printable.ts';
import { addSharedFlags, formatFlag } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

export const addFlags = (command: Command): Command =>
  addSharedFlags(command.addOption(formatFlag('pretty', 'mermaid', 'json')));

export function run([agent]: string[], flags: SharedFlags & { format?: string }, terminal: Terminal): number {
  const drawn = graph({ ...optionsFrom(flags, terminal), agent });
  if (flags.format === 'json') terminal.print(printableJson(drawn));
  else terminal.print(flags.format === 'mermaid' ? graphAsMermaid(drawn) : graphAsText(drawn, terminal.screen()));
  return 0;
}
