#!/usr/bin/env node
import { main } from './cli/main.js';
import { processTerminal } from './cli/terminal.js';

main(process.argv.slice(2), processTerminal()).then((exitCode) => {
  process.exitCode ||= exitCode;
});
