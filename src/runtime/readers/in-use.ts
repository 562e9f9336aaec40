import path from 'node:path';
import { remember } from '../../text/values.ts';
import type { Session } from '../context/session.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import type { Reader, ReaderId } from './reader.ts';
import { vscode } from './vscode.ts';

export const READERS: Record<ReaderId, Reader> = { copilot, vscode, cursor };

export const READER_IDS = Object.keys(READERS) as ReaderId[];

export interface ReaderInUse {
  reader: Reader;
  /** The path that shows it; undefined when the configuration names the reader. */
  sign?: string;
}

const detected = new WeakMap<Session, ReaderInUse[]>();

function detect({ machine, projectFolders, repositoryRoot }: Session): ReaderInUse[] {
  // Outside a repository, the folders above belong to something else.
  const folders = repositoryRoot ? projectFolders : projectFolders.slice(0, 1);
  return Object.values(READERS).flatMap((reader) => {
    const paths = folders.flatMap((folder) => reader.signs.map((sign) => path.join(folder, sign)));
    const sign = paths.find((it) => machine.exists(it));
    return sign ? [{ reader, sign }] : [];
  });
}

/** The readers that count: those that the configuration names, or else those that the repository shows signs of. */
export const readersInUse = (session: Session, configured?: readonly ReaderId[]): ReaderInUse[] =>
  configured
    ? [...new Set(configured)].map((id) => ({ reader: READERS[id] }))
    : remember(detected, session, () => detect(session));
