import { startServer } from '../../lsp/server.js';
import { optionsFrom, type SharedFlags } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

export function run(_: string[], flags: SharedFlags, terminal: Terminal): Promise<never> {
  startServer({ ...optionsFrom(flags, terminal), host: terminal.host });
  // The protocol's library ends the process, when told to or when its input closes.
  return new Promise(() => {});
}
