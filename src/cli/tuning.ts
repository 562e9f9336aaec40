import { createRequire } from 'node:module';
import { failed, type Host } from '../host/host.js';

/** V8's flags by the size of a run in files. Below the first, loading `node:v8` would cost more than it saves. */
const STAGES = [
  {
    files: 60,
    flags: ['--no-opt', '--no-regexp-tier-up', '--no-lazy-feedback-allocation', '--semi-space-growth-factor=1'],
  },
  { files: 400, flags: ['--lazy-feedback-allocation'] },
  { files: 2500, flags: ['--no-turbo-inlining', '--opt', '--semi-space-growth-factor=2'] },
];

/**
 * A run over hundreds of files is over before V8's optimising compiler repays its cost, and one over thousands
 * gains from it only without inlining. Until then it also pays to compile each regular expression once, and to
 * reuse a small heap rather than touch fresh memory. In the shortest of these runs, inline caches are worth having
 * from a function's first call. Together they take about a fifth off. The library sets none.
 */
export function tuningV8(host: Host): Host {
  const ahead = [...STAGES];
  const seen = { read: 0, listed: 0 };
  const tuneFor = (files: number) => {
    while (ahead[0] && files >= ahead[0].files) {
      const v8: typeof import('node:v8') = createRequire(import.meta.url)('node:v8');
      for (const flag of ahead.shift()?.flags ?? []) v8.setFlagsFromString(flag);
    }
  };
  return {
    ...host,
    list(folder) {
      const entries = host.list(folder);
      if (!failed(entries) && folder.includes('agents', host.cwd.length)) {
        seen.listed += entries.length;
        tuneFor(seen.listed);
      }
      return entries;
    },
    read(file, byteLimit, use) {
      tuneFor(++seen.read);
      return host.read(file, byteLimit, use);
    },
  };
}
