#!/usr/bin/env node
import { main } from './cli/main.js';
import { processTerminal } from './cli/terminal.js';

// A moment later, since the chunks that load on demand need the bundle's exports, which come after this.
queueMicrotask(async () => {
  const terminal = processTerminal();
  terminal.finish(await main(process.argv.slice(2), terminal));
});
