import { type Command, Option } from 'commander';
import { startServer } from '../../lsp/server.ts';
import { addSharedFlags } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .option('--stdio', 'accepted for clients that pass it')
      .addOption(new Option('--clientProcessId <id>').hideHelp()),
  );

export function run(_: string[], flags: SharedFlags, terminal: Terminal): Promise<never> {
  startServer({ ...optionsFrom(flags, terminal), host: terminal.host });
  // The protocol's library ends the process, when told to or when its input closes.
  return new Promise(() => {});
}
