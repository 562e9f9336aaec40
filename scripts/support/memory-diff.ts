import path from 'node:path';
import { type Comparison, compare } from '../../src/commands/diff/compare.ts';
import { type DiffOptions, openSides } from '../../src/commands/diff/diff.ts';
import { entriesOf, failed, type Host } from '../../src/host/host.ts';
import { MEMORY_ROOT } from './memory-host.ts';

function filesUnder(host: Host, folder: string): string[] {
  return entriesOf(host, folder).flatMap(({ name, kind }) =>
    kind === 'folder' ? filesUnder(host, path.join(folder, name)) : path.join(folder, name),
  );
}

function contentOf(host: Host, file: string): string {
  const bytes = host.read(file, Infinity);
  return failed(bytes) ? bytes.failure : Buffer.from(bytes).toString('hex');
}

/** `diff` between two machines in memory, which have no git to say what changed. */
export function memoryDiff(before: Host, after: Host, options: DiffOptions = {}): Comparison {
  const files = [before, after].flatMap((host) => filesUnder(host, MEMORY_ROOT));
  const changed = new Set(files.filter((file) => contentOf(before, file) !== contentOf(after, file)));
  return compare(openSides(options, before, after, changed));
}
