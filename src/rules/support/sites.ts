import { Source } from '../../parse/source.ts';
import type { Setting } from '../../runtime/context/settings.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { Plugin } from '../../runtime/load/plugin.ts';
import { rangeAt } from '../../text/range.ts';
import { count, list } from '../../text/words.ts';
import type { Site } from '../report.ts';

/** For a finding about a file's name or place rather than its content. */
export function wholeFile(path: string): Site {
  const at = rangeAt(0, 0);
  return { in: { source: Source.ofText(path, ''), locate: () => at }, at };
}

export const nameOf = ({ document }: Definition): Site => ({ in: document, at: { path: ['name'] } });

/** A key of a plugin's manifest, or of the marketplace entry that stands in for one. */
export function siteOfPlugin({ manifest, listing, root }: Plugin, key: string): Site {
  if (manifest) return { in: manifest.document, at: { path: [key] } };
  return listing ? { in: listing.document, at: { path: ['plugins', listing.index, key] } } : wholeFile(root);
}

const MOST_LINKED = 3;

/** A few of a group's other members to link to, and words that name them and count the rest. */
export function fewOthers(
  group: Definition[],
  own: Definition,
  nameOfOne: (other: Definition) => string,
): { others: Definition[]; names: string } {
  const others = group
    .slice(0, MOST_LINKED + 1)
    .filter((other) => other !== own)
    .slice(0, MOST_LINKED);
  const unnamed = group.length - 1 - others.length;
  return { others, names: list([...others.map(nameOfOne), ...(unnamed > 0 ? [count(unnamed, 'other file')] : [])]) };
}

export const settingSite = ({ layer, path }: Pick<Setting, 'layer' | 'path'>, message = 'Set here.') => ({
  in: layer.file.document,
  at: { path },
  message,
});
