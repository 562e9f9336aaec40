import fs from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import type { Host } from '../host/host.ts';
import { relativeTo } from '../host/paths.ts';
import { messageOf, UsageError } from '../text/usage-error.ts';
import { requireWritable } from './write-file.ts';

/** The lock of a run that was killed is taken over after `stale` ms, so the wait is longer than that. */
const PATIENCE = { stale: 10_000, retries: { retries: 400, minTimeout: 20, maxTimeout: 100, randomize: true } };

/** Runs `action`, which should be brief, while no other agentlint can change the file. The file need not exist. */
export async function whileLocked<Result>(host: Host, file: string, action: () => Result): Promise<Result> {
  requireWritable(host, file);
  let release: () => Promise<void>;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // The library would retry for a folder that cannot be written, too.
    fs.accessSync(path.dirname(file), fs.constants.W_OK);
    release = await lockfile.lock(host.realPath(file), { ...PATIENCE, realpath: false });
  } catch (error) {
    throw new UsageError(
      `${relativeTo(host.cwd, file)} could not be written: ${messageOf(error).replace(/,.*/s, '')}.`,
    );
  }
  try {
    return action();
  } finally {
    await release();
  }
}
