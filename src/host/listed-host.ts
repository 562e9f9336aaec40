import path from 'node:path';
import { once, remember } from '../text/values.ts';
import { type EntryKind, type FolderEntry, failed, type Host } from './host.ts';
import { child } from './paths.ts';

interface FolderListing {
  entries: ReturnType<Host['list']>;
  kinds(): Map<string, FolderEntry['kind']>;
}

function listingOf(entries: FolderListing['entries']): FolderListing {
  return { entries, kinds: once(() => new Map(failed(entries) ? [] : entries.map(({ name, kind }) => [name, kind]))) };
}

/** For one run: lists each folder once, and does not ask the disk what a listing has already said. */
export function listedHost(base: Host): Host {
  const listings = new Map<string, FolderListing>();
  const realFolders = new Map<string, string>();

  /** A name that is not listed may yet be there in another case, and a link must be followed. */
  function listedKindOf(target: string): EntryKind | undefined {
    const end = target.lastIndexOf(path.sep);
    const kind = listings
      .get(target.slice(0, end))
      ?.kinds()
      .get(target.slice(end + 1));
    return kind === 'link' ? undefined : kind;
  }

  function realPath(target: string): string {
    if (!listedKindOf(target)) return base.realPath(target);
    const folder = path.dirname(target);
    return child(
      remember(realFolders, folder, () => realPath(folder)),
      path.basename(target),
    );
  }

  return {
    ...base,
    list: (folder) => remember(listings, folder, () => listingOf(base.list(folder))).entries,
    kindOf: (target) => listedKindOf(target) ?? base.kindOf(target),
    realPath,
  };
}
