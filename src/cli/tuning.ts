import { createRequire } from 'node:module';
import type { Host } from '../host/host.js';

/** Files read so far, and the V8 flags to switch to. Below the first, loading `node:v8` would cost more than it saves. */
const FLAGS_AFTER_READS = new Map([
  [60, ['--no-opt']],
  [2500, ['--no-turbo-inlining', '--opt']],
]);

/**
 * A run over hundreds of files is over before V8's optimising compiler repays its cost, and one over thousands
 * gains from it only without inlining. Each setting takes about a fifth off the time. The library sets none.
 */
export function tuningV8(host: Host): Host {
  let reads = 0;
  return {
    ...host,
    read(file, byteLimit) {
      for (const flag of FLAGS_AFTER_READS.get(++reads) ?? []) {
        (createRequire(import.meta.url)('node:v8') as typeof import('node:v8')).setFlagsFromString(flag);
      }
      return host.read(file, byteLimit);
    },
  };
}
