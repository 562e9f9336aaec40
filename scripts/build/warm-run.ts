// node warm-run.cjs DIST ARGS…: runs the built command, and adds the code that V8 compiled for it to the cache.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Bundles } from '../../src/launch/bundles.ts';
import { packEntry } from '../../src/launch/code-cache.ts';

const [dist = '', ...args] = process.argv.slice(2);
const bundles = new Bundles(dist);
process.on('exit', () => {
  for (const [name, { source, script }] of bundles.loaded) {
    const file = bundles.cacheFileOf(name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, packEntry(source, script.createCachedData()));
  }
});
void bundles.start(args);
