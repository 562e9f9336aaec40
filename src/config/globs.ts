import path from 'node:path';
import { isInside, relativeTo } from '../host/paths.ts';
import { library } from '../lazy/load.ts';
import { type Pattern, patternIndex } from '../text/pattern-index.ts';
import { once } from '../text/values.ts';

/** One entry of a list in the configuration. */
export interface Selector extends Pattern {
  written: string;
  isException: boolean;
  matches(text: string): boolean;
}

/** Braces and extglobs, which .gitignore does not have. */
const SHELL_SYNTAX = /\{|[!?*+@]\(/;
const NOT_LITERAL = /[!?*+@]?[[{(].*[\]})]|[*?]/;

function compile(pattern: string): (relative: string) => boolean {
  if (SHELL_SYNTAX.test(pattern)) {
    const anchored = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return library('match').picomatch([anchored, `${anchored}/**`], { dot: true });
  }
  // One glob to an instance: given a list, git's rules let no exception reach into a folder that is ignored.
  const rules = library('match')
    .ignore({ ignorecase: false, allowRelativePaths: true })
    .add(pattern.replace(/^[#!]/, '\\$&'));
  return (relative) => rules.ignores(relative);
}

const leadsUp = (relative: string): boolean => relative.startsWith('../');

/** A line of .gitignore, in which either slash works. It takes relative paths. */
export function globSelector(folder: string, written: string): Selector {
  const glob = written.replace(/^!/, '').trimEnd();
  const isWholePath = path.isAbsolute(glob) && isInside(path.normalize(glob), folder);
  const pattern = (isWholePath ? `/${relativeTo(folder, path.normalize(glob))}` : glob.replaceAll('\\', '/'))
    .replace(/\/$/, '')
    .replace(/^\.\//, '/');
  const compiled = once(() => compile(pattern));
  return {
    written,
    isException: written.startsWith('!'),
    literals: pattern.split(NOT_LITERAL).filter(Boolean),
    matches: (relative) => leadsUp(relative) === leadsUp(pattern) && compiled()(relative),
  };
}

/** Gives the lists that select any of some texts, by index, each with the entry that did. In a list, the last match wins. */
export function selection<Entry extends Selector>(lists: readonly Entry[][]): (texts: string[]) => Map<number, Entry> {
  const candidatesFor = patternIndex(
    lists.flatMap((selectors, list) => selectors.map((selector, order) => ({ ...selector, list, order }))),
  );
  return (texts) => {
    const matching = texts.flatMap((text) => candidatesFor(`/${text}/`).filter(({ matches }) => matches(text)));
    const selected = new Map<number, Entry>();
    for (const selector of matching.sort((a, b) => a.order - b.order)) {
      if (selector.isException) selected.delete(selector.list);
      else selected.set(selector.list, selector);
    }
    return selected;
  };
}
