import { UsageError } from '../text/usage-error.ts';
import type { Git } from './git.ts';
import { decode, type ReadFailure, TOO_LARGE } from './host.ts';

export const SYMLINK_MODE = '120000';
export const EXECUTABLE_MODE = '100755';
const LARGEST_BLOB = 16 * 1024 * 1024;

export const folderOf = ({ file }: { file: string }): string => file.slice(0, file.lastIndexOf('/') + 1);

export interface Blob {
  id: string;
  size: number;
  file: string;
}

/** Reads blobs in batches, since each run of git costs as much as reading hundreds of files. */
export class Blobs {
  private readonly git: Git;
  private readonly contents = new Map<string, Uint8Array>();

  constructor(git: Git) {
    this.git = git;
  }

  fetch(blobs: Blob[]): void {
    const wanted = blobs.filter(({ id, size }) => !this.contents.has(id) && size <= LARGEST_BLOB);
    const ids = [...new Set(wanted.map(({ id }) => id))];
    if (ids.length === 0) return;
    const output = this.git.output(['cat-file', '--batch'], `${ids.join('\n')}\n`);
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start).split(' ')[2]);
      if (Number.isNaN(size))
        throw new UsageError('git lacks some of the files. Run `git fetch --refetch`, or clone without a filter.');
      this.contents.set(id, output.subarray(start, start + size));
      at = start + size + 1;
    }
  }

  /** `alongside` is fetched in the same batch, if one is needed. */
  read(blob: Blob, byteLimit: number, alongside: Iterable<Blob> = []): Uint8Array | ReadFailure {
    if (blob.size > Math.min(byteLimit, LARGEST_BLOB)) return TOO_LARGE;
    if (!this.contents.has(blob.id)) this.fetch([blob, ...[...alongside].filter(({ file }) => file.endsWith('.md'))]);
    return this.contents.get(blob.id) as Uint8Array;
  }

  /** Where a link leads. It must have been fetched. */
  target({ id }: { id: string }): string {
    return decode(this.contents.get(id) ?? new Uint8Array());
  }
}
