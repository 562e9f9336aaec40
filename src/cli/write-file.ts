import type { Host } from '../host/host.ts';
import { relativeTo } from '../host/paths.ts';
import { describeWriteFailure, refusalToWrite, type WriteFailure, writeFile } from '../host/write.ts';
import { UsageError } from '../text/usage-error.ts';

function throwIfFailed(host: Host, file: string, failure: WriteFailure | undefined): void {
  if (failure)
    throw new UsageError(`${relativeTo(host.cwd, file)} could not be written: ${describeWriteFailure(failure)}.`);
}

/** Throws what `writeOwnFile` would refuse with, before anything is written. */
export const requireWritable = (host: Host, file: string): void =>
  throwIfFailed(host, file, refusalToWrite(host, file));

/** Writes a file that a command was asked for, and turns a failure into a message. */
export const writeOwnFile = (host: Host, file: string, text: string, modeIfNew?: number): void =>
  throwIfFailed(host, file, writeFile(host, file, text, modeIfNew));
