import fs from 'node:fs';
import path from 'node:path';
import { library } from '../lazy/load.ts';
import { messageOf } from '../text/usage-error.ts';
import { Boundary, LEADS_OUT } from './boundary.ts';
import type { Host } from './host.ts';
import { nodeHost } from './node-host.ts';
import { READ_ONLY } from './read-only.ts';

export type WriteFailure = { kind: 'outside' | 'dangling' | 'read-only' } | { kind: 'system'; detail: string };

const REFUSALS = { outside: LEADS_OUT, dangling: 'it is a link to nothing', 'read-only': READ_ONLY };

export const describeWriteFailure = (failure: WriteFailure): string =>
  failure.kind === 'system' ? `the system refused to write it (${failure.detail})` : REFUSALS[failure.kind];

const systemFailure = (error: unknown): WriteFailure => ({
  kind: 'system',
  detail: messageOf(error).replace(/,.*/s, ''),
});

/** Why `writeFile` would leave a file alone. */
export function refusalToWrite({ cwd, env }: Host, file: string): WriteFailure | undefined {
  const disk = nodeHost(cwd, env);
  if (new Boundary(disk).leadsOut(file)) return { kind: 'outside' };
  if (disk.kindOf(file)) return disk.isReadOnly?.(file) ? { kind: 'read-only' } : undefined;
  // Another run may have made the file since, so that something is there does not make it a link.
  const isLink =
    disk.kindOf(path.dirname(file)) === 'folder' && fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? { kind: 'dangling' } : undefined;
}

/**
 * The one way to write a user's file. Replaces or creates it in one step, through a link that stays in the repository,
 * keeping its mode and owner. A full disk or a kill leaves the old content whole.
 */
export function writeFile(
  host: Host,
  file: string,
  content: string | Uint8Array,
  modeIfNew?: number,
): WriteFailure | undefined {
  try {
    const refusal = refusalToWrite(host, file);
    if (refusal) return refusal;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    library('write').writeFileAtomic(file, '', {
      mode: fs.existsSync(file) ? undefined : modeIfNew,
      // The library's own write is a single call, and on a disk that fills up it would keep a file cut short.
      tmpfileCreated: (draft) => fs.writeFileSync(draft, content),
    });
    return undefined;
  } catch (error) {
    return systemFailure(error);
  }
}

/** Moves a file or folder within its own folder. A link is moved, not what it leads to. */
export function moveEntry({ cwd, env }: Host, from: string, to: string): WriteFailure | undefined {
  if (new Boundary(nodeHost(cwd, env)).folderLeadsOut(from)) return { kind: 'outside' };
  try {
    fs.renameSync(from, to);
    return undefined;
  } catch (error) {
    return systemFailure(error);
  }
}
