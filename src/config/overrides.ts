import { bareName } from '../runtime/context/names.ts';
import type { Definition } from '../runtime/load/definition.ts';
import { fitsWildcard } from '../text/wildcard.ts';
import type { ConfigFile, OverrideData } from './file.ts';
import { globSelector, type Selector, selection } from './globs.ts';
import type { Roots } from './roots.ts';

export interface Override extends OverrideData {
  /** Where it is written. */
  file: ConfigFile;
  index: number;
  /** Equal for overrides that set the same, so that their files share one `FileConfig`. */
  effect: string;
}

export const overridesIn = (file: ConfigFile): Override[] =>
  (file.data.overrides ?? []).map((data, index) => ({
    ...data,
    file,
    index,
    effect: JSON.stringify([file.path, data.rules, data.policy]),
  }));

/** A file, and the id of the agent in it if it holds one. */
export type Target = Pick<Definition, 'path'> & Partial<Pick<Definition, 'id'>>;

function nameSelector(written: string): Selector {
  const pattern = written.replace(/^!/, '');
  return {
    written,
    isException: written.startsWith('!'),
    literals: pattern.split('*').filter(Boolean),
    matches: (name) => fitsWildcard(pattern, name),
  };
}

/** A plugin's agent is selected by its bare name too, so that moving it into a plugin changes nothing. */
const namesOf = (id: string): string[] => [...new Set([id, bareName(id)])];

/** Gives the overrides that select a target by its file or by its name, in order. */
export function overrideMatcher(overrides: Override[], roots: Roots): (target: Target) => Override[] {
  const byFile = selection(overrides.map(({ files = [] }) => files.map((glob) => globSelector(roots.folder, glob))));
  const byName = selection(overrides.map(({ agents = [] }) => agents.map(nameSelector)));
  return ({ path, id }) => {
    const matches = [...byFile(roots.spellingsOf(path)).keys(), ...byName(id === undefined ? [] : namesOf(id)).keys()];
    return [...new Set(matches)].sort((a, b) => a - b).map((index) => overrides[index] as Override);
  };
}
