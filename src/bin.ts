#!/usr/bin/env node
import { Bundles } from './launch/bundles.ts';

/** Older than `engines`, since the extension runs this on VS Code's own Node. */
const OLDEST_NODE = 22;

// npm only warns about `engines`, and a git hook can find another Node than the shell does.
if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  process.stderr.write(`agentlint: Node 26 or later is needed, and ${process.execPath} is ${process.version}.\n`);
  process.exitCode = 2;
} else void new Bundles(__dirname).start(process.argv.slice(2));
