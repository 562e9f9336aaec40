import path from 'node:path';
import type { Host } from '../../host/host.ts';
import { foldersHolding, isInsideAny } from '../../host/paths.ts';
import { UsageError } from '../../text/usage-error.ts';
import { groupBy, once } from '../../text/values.ts';
import type { Finder } from './finder.ts';
import type { NamedPath } from './paths.ts';

/** What the paths on a command line come to. */
export interface Selection {
  files: Set<string>;
  folders: Set<string>;
  passedOver: string[];
}

export function select(finder: Finder, host: Host, named: NamedPath[], skipUnrelated: boolean): Selection {
  const selection: Selection = { files: new Set(), folders: new Set(), passedOver: [] };
  const byFolder = once(() =>
    groupBy(
      named.flatMap(({ paths }) => paths),
      (file) => path.dirname(file),
    ),
  );
  const namedIn = (folder: string) => byFolder().get(folder) ?? [];
  for (const { paths, isGlob } of named) {
    for (const target of paths) {
      if (host.kindOf(target) === 'folder') {
        if (isInsideAny(target, selection.folders)) continue;
        finder.addFolder(target);
        selection.folders.add(target);
        continue;
      }
      const knownAs = finder.placer.addFile(target, namedIn, skipUnrelated);
      if (knownAs) selection.files.add(knownAs);
      else if (!isGlob) selection.passedOver.push(target);
    }
  }
  return selection;
}

/** A folder or glob that holds no agent is a slip, unless the configuration ignores it. */
export function rejectFruitless(finder: Finder, named: NamedPath[], { files }: Selection, ignored: Set<string>): void {
  const isFolder = (target: string) =>
    !files.has(target) && finder.subjects.here.machine.host.kindOf(target) === 'folder';
  const fruitful = once(() => {
    const found = [...finder.subjects.trees.keys()].flatMap((tree) => {
      const { definitions, strays } = tree.content();
      return [...definitions, ...strays, ...(tree.plugin?.entries().length ? [{ path: tree.root }] : [])];
    });
    return foldersHolding(found.map((it) => it.path));
  });
  const bearsFruit = (target: string) =>
    files.has(target) || ignored.has(target) || finder.callerFolders.has(target) || fruitful().has(target);
  for (const { argument, paths, isGlob } of named) {
    if ((isGlob || paths.some(isFolder)) && !paths.some(bearsFruit))
      throw new UsageError(`No agent files ${isGlob ? 'match' : 'in'} ${argument}.`);
  }
}
