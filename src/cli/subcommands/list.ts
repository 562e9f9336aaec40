import { type Command, Option } from 'commander';
import { type ListedAgent, listAgents } from '../../commands/list.ts';
import { listAsMarkdown, listAsText } from '../../reporters/list.ts';
import { ACCESS_KINDS, type Access } from '../../spec/tools.ts';
import { printableJson } from '../../text/printable.ts';
import { addSharedFlags, formatFlag } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .addOption(formatFlag('pretty', 'json', 'markdown'))
      .addOption(new Option('--can <access>', 'only agents that can do this, by any route').choices(ACCESS_KINDS))
      .addOption(new Option('--sort <by>', 'rank agents by the context that they start with').choices(['context']))
      .option('--readers', 'also in every other program that reads agent files'),
  );

const isOfRepository = ({ scope, plugin }: ListedAgent): boolean =>
  scope !== 'user' && scope !== 'managed' && !plugin?.isPersonal;

export function run(
  paths: string[],
  flags: SharedFlags & { format?: string; can?: Access },
  terminal: Terminal,
): number {
  const listing = listAgents({ ...optionsFrom(flags, terminal), paths });
  if (flags.format === 'json') terminal.print(printableJson(listing));
  else if (flags.format !== 'markdown') terminal.print(listAsText(listing, terminal.screen(), flags.can));
  // A table for a README should not give away whoever made it.
  else terminal.print(listAsMarkdown(listing.agents.filter((agent) => flags.user || isOfRepository(agent))));
  return 0;
}
