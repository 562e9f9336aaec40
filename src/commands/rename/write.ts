import { resolve } from 'node:path';
import { failed, type Host } from '../../host/host.ts';
import { nodeHost } from '../../host/node-host.ts';
import { relativeTo } from '../../host/paths.ts';
import { describeWriteFailure, moveEntry, refusalToWrite, type WriteFailure, writeFile } from '../../host/write.ts';
import { LIMITS } from '../../spec/limits.ts';
import { UsageError } from '../../text/usage-error.ts';
import { list } from '../../text/words.ts';
import { requireFreePath } from './checks.ts';
import type { RenamePlan } from './plan.ts';

interface Step {
  path: string;
  run(): WriteFailure | undefined;
  undo(): WriteFailure | undefined;
}

/** Carries out a plan, all or nothing: if a step fails, those before it are taken back and a `UsageError` says why. */
export function writeRename(
  { changes, moves }: RenamePlan,
  { cwd = '.', env }: Partial<Pick<Host, 'cwd' | 'env'>> = {},
): void {
  const disk = nodeHost(resolve(cwd), env);
  const shown = (file: string) => relativeTo(disk.cwd, file);
  const failure = (file: string, reason: string, state = 'Nothing was renamed') =>
    new UsageError(`${shown(file)} cannot be changed: ${reason}. ${state}.`);
  for (const { path, before } of changes) {
    const now = disk.read(path, LIMITS.contextFileBytes);
    if (failed(now) || Buffer.compare(now, before) !== 0) throw failure(path, 'it changed since it was read');
    const refusal = refusalToWrite(disk, path);
    if (refusal) throw failure(path, describeWriteFailure(refusal));
  }
  for (const move of moves) requireFreePath(disk, move);

  const steps: Step[] = [
    ...changes.map(({ path, before, after }) => ({
      path,
      run: () => writeFile(disk, path, after),
      undo: () => writeFile(disk, path, before),
    })),
    ...moves.map(({ from, to }) => ({
      path: from,
      run: () => moveEntry(disk, from, to),
      undo: () => moveEntry(disk, to, from),
    })),
  ];
  for (const [index, step] of steps.entries()) {
    const fault = step.run();
    if (!fault) continue;
    const done = steps.slice(0, index).reverse();
    const stuck = done.flatMap(({ path, undo }) => (undo() ? shown(path) : []));
    throw failure(
      step.path,
      describeWriteFailure(fault),
      stuck.length > 0 ? `${list(stuck)} could not be put back` : undefined,
    );
  }
}
