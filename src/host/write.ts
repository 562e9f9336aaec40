import fs from 'node:fs';
import path from 'node:path';

/**
 * Replaces or creates a file in one step, through a link if it is one, keeping its mode and owner.
 * A full disk or a kill leaves the old content whole.
 */
export function writeAtomically(file: string, content: string | Uint8Array, modeIfNew = 0o666): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  const target = old ? fs.realpathSync(file) : file;
  fs.mkdirSync(path.dirname(target), { recursive: true });
  // Not `.md`, so Claude Code never loads one that a kill left behind.
  const draft = path.join(path.dirname(target), `.agentlint-${Math.random().toString(36).slice(2)}.tmp`);
  const descriptor = fs.openSync(draft, 'wx', old ? 0o600 : modeIfNew);
  try {
    try {
      fs.writeFileSync(descriptor, content);
      if (old && process.getuid?.() === 0) fs.fchownSync(descriptor, old.uid, old.gid);
      if (old) fs.fchmodSync(descriptor, old.mode);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, target);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}
