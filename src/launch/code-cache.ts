// V8 checks little of a code cache: it runs stale code whose source had the same length, and can crash on damaged code.
// So an entry holds its source, and its code twice. Comparing those costs less than loading a hash function.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** Code is valid only for the Node that compiled it. */
export const RUNTIME = `node-${process.version}-v8-${process.versions.v8}-${process.platform}-${process.arch}`;

/** Most of the time that a read takes goes on touching new memory, so what is only compared passes through this. */
const chunk = Buffer.allocUnsafe(32 * 1024);

const labelOf = (source: Buffer): Buffer => Buffer.from(`${RUNTIME} ${source.length}\n`);

export const packEntry = (source: Buffer, code: Buffer): Buffer => Buffer.concat([code, labelOf(source), source, code]);

function comesNext(descriptor: number, part: Buffer): boolean {
  for (let at = 0; at < part.length; at += chunk.length) {
    const length = Math.min(chunk.length, part.length - at);
    if (readSync(descriptor, chunk, 0, length, null) < length || chunk.compare(part, at, at + length, 0, length) !== 0)
      return false;
  }
  return true;
}

function wholeCode(descriptor: number, source: Buffer): Buffer | undefined {
  const label = labelOf(source);
  const length = (fstatSync(descriptor).size - label.length - source.length) >> 1;
  if (length <= 0) return undefined;
  // Memory of its own is aligned, which spares V8 a copy.
  const code = Buffer.allocUnsafeSlow(length);
  readSync(descriptor, code, 0, length, null);
  return [label, source, code].every((part) => comesNext(descriptor, part)) ? code : undefined;
}

/** The code in an entry, if it is whole and this Node compiled it from exactly this source. */
export function codeIn(entry: string, source: Buffer): Buffer | undefined {
  const descriptor = openSync(entry, 'r');
  try {
    return wholeCode(descriptor, source);
  } finally {
    closeSync(descriptor);
  }
}
