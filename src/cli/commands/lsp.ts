import { startServer } from '../../lsp/server.js';
import { optionsFrom, type SharedFlags } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

export function run(_: string[], flags: SharedFlags, terminal: Terminal): number {
  startServer({ ...optionsFrom(flags, terminal), host: terminal.host });
  return 0;
}
