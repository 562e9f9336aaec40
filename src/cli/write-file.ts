import type { Host } from '../host/host.js';
import { relativeTo } from '../host/paths.js';
import { writeAtomically } from '../host/write.js';
import { messageOf, UsageError } from '../text/usage-error.js';

/** Writes a file that a command was asked for, and turns a failure into a message. */
export function writeOwnFile(host: Host, file: string, text: string, modeIfNew?: number): void {
  try {
    writeAtomically(file, text, modeIfNew);
  } catch (error) {
    throw new UsageError(
      `${relativeTo(host.cwd, file)} could not be written: ${messageOf(error).replace(/,.*/s, '')}.`,
    );
  }
}
