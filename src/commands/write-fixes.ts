import type { FileChange } from '../engine/fixer.ts';
import { failed, type Host } from '../host/host.ts';
import { nodeHost } from '../host/node-host.ts';
import { describeWriteFailure, writeFile } from '../host/write.ts';
import { LIMITS } from '../spec/limits.ts';
import type { FixPlan, LeftAlone } from './fix.ts';

/** Gives the reason when it does not write. */
function writeChange(disk: Host, { path, before, after }: FileChange): string | undefined {
  const now = disk.read(path, LIMITS.agentFileBytes);
  if (failed(now) || Buffer.compare(now, before) !== 0) return 'it changed since it was read';
  const failure = writeFile(disk, path, after);
  return failure && describeWriteFailure(failure);
}

/** Writes each change that is still safe to write, one file at a time and each in one step. */
export function writeFixes(plan: Pick<FixPlan, 'changes' | 'leftAlone' | 'workspace'>): {
  written: FileChange[];
  leftAlone: LeftAlone[];
} {
  const { cwd, env } = plan.workspace.machine.host;
  const disk = nodeHost(cwd, env);
  const leftAlone = [...plan.leftAlone];
  const written = plan.changes.filter((change) => {
    const reason = writeChange(disk, change);
    if (reason) leftAlone.push({ path: change.path, reason });
    return !reason;
  });
  return { written, leftAlone };
}
