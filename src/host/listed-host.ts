import path from 'node:path';
import { once, remember } from '../text/values.ts';
import { type EntryKind, type FolderEntry, failed, type Host } from './host.ts';
import { child } from './paths.ts';

interface FolderListing {
  entries: FolderEntry[];
  kinds(): Map<string, FolderEntry['kind']>;
}

/** A search lists every folder of a repository, and nothing more is asked about most of those with only code in them. */
const mayBeAskedAbout = ({ name, kind }: FolderEntry): boolean => kind === 'folder' || name.endsWith('.md');

/** For one run: does not ask the disk what a listing has already said. */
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

  function list(folder: string): ReturnType<Host['list']> {
    const known = listings.get(folder);
    if (known) return known.entries;
    const entries = base.list(folder);
    if (!failed(entries) && entries.some(mayBeAskedAbout))
      listings.set(folder, { entries, kinds: once(() => new Map(entries.map(({ name, kind }) => [name, kind]))) });
    return entries;
  }

  return { ...base, list, realPath, kindOf: (target) => listedKindOf(target) ?? base.kindOf(target) };
}
