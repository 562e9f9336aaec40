import path from 'node:path';
import { BUILT_IN_AGENTS } from '../../spec/release.ts';
import { LETTER } from '../../text/letters.ts';
import { speller } from '../../text/suggest.ts';
import { firstOfEach, groupBy, once, remember } from '../../text/values.ts';
import { bareName, type Claim } from '../context/names.ts';
import type { Session } from '../context/session.ts';
import type { AgentTree } from '../load/tree.ts';
import type { Target, Viewpoint } from './reference.ts';

/** What the Agent tool compares when no id is exact. A dot counts. */
export const looseKey = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
const NOT_LETTER = new RegExp(`[^${LETTER}]`, 'g');
const lettersOf = (name: string): string => name.toLowerCase().replace(NOT_LETTER, '');

export const fileNameOf = ({ definition }: Pick<Claim, 'definition'>): string =>
  path.basename(definition.path).replace(/\.md$/i, '');

function isMisnamed({ definition }: Pick<Claim, 'definition'>): boolean {
  const name = bareName(definition.id);
  if (!definition.markdown || definition.path.endsWith(`${path.sep}${name}.md`)) return false;
  return looseKey(fileNameOf({ definition })) !== looseKey(name);
}

/** Some agents, under each name that people call them by. An index is built when it is first asked. */
export class Directory {
  private readonly trees: () => readonly AgentTree[];
  private readonly isOwn: boolean;
  readonly targets = once((): Target[] => {
    const byId = new Map<string, Target>();
    for (const tree of this.trees()) {
      for (const [id, [definition]] of tree.byId())
        if (definition && !byId.has(id)) byId.set(id, { id, claim: { definition, tree } });
    }
    return [...byId.values(), ...this.builtIn.filter((id) => !byId.has(id)).map((id) => ({ id }))];
  });

  readonly loosely = this.index(looseKey, ({ id }) => id);
  readonly byLetters = this.index(lettersOf, ({ id }) => id);
  readonly byBareName = this.index(looseKey, ({ id }) => (id.includes(':') ? bareName(id) : undefined));
  readonly byFileName = this.index(looseKey, ({ claim }) =>
    claim && this.hasMisnamed() && isMisnamed(claim) ? fileNameOf(claim) : undefined,
  );
  readonly hasMisnamed = once(() =>
    this.trees().some((tree) => tree.content().definitions.some((definition) => isMisnamed({ definition }))),
  );

  private readonly speller = once(() =>
    speller(this.targets().flatMap(({ id }) => (id.includes(':') && this.isOwn ? [id, bareName(id)] : id))),
  );

  private readonly skippedById = once(() => {
    const claims = this.trees().flatMap((tree) =>
      tree.content().definitions.flatMap((definition) => (definition.skipped ? { definition, tree } : [])),
    );
    return groupBy(claims, ({ definition }) => definition.id);
  });

  constructor(trees: () => readonly AgentTree[], isOwn: boolean) {
    this.trees = trees;
    this.isOwn = isOwn;
  }

  private get builtIn(): readonly string[] {
    return this.isOwn ? [] : BUILT_IN_AGENTS;
  }

  /** The agents that a name is one or two typos away from. */
  closeTo(name: string): Target[] {
    const meant = this.speller()(name);
    return meant === undefined ? [] : [...this.loosely(meant), ...this.byBareName(meant)];
  }

  skipped(id: string): Claim | undefined {
    return this.skippedById().get(id)?.[0];
  }

  private index(fold: (name: string) => string, nameOf: (target: Target) => string | undefined) {
    const groups = once(() =>
      groupBy(this.targets(), (target) => {
        const name = nameOf(target);
        return name === undefined ? undefined : fold(name);
      }),
    );
    return (name: string): Target[] => groups().get(fold(name)) ?? [];
  }
}

const ofTrees = new WeakMap<AgentTree, Directory>();
const ofSessions = new WeakMap<Session, { local: Directory; loaded: Directory; nearby: Directory }>();

export const directoryOf = (tree: AgentTree): Directory =>
  remember(ofTrees, tree, () => new Directory(() => [tree], true));

const directoriesOf = (session: Session) =>
  remember(ofSessions, session, () => ({
    local: new Directory(() => session.trees, false),
    loaded: new Directory(() => session.names().trees, false),
    nearby: new Directory(() => session.plugins.nearbyTrees(), false),
  }));

const ownDirectory = ({ tree }: Viewpoint): Directory[] =>
  tree && (tree.scope === 'plugin' || tree.isLoose) ? [directoryOf(tree)] : [];

/** The agents whose files the caller's author has at hand, nearest first. No installed plugin is read for them. */
export const atHand = (from: Viewpoint): Directory[] => ownDirectory(from).concat(directoriesOf(from.session).local);

/** The agents that are sure to load wherever the caller does, nearest first. */
export const loadedAround = (from: Viewpoint): Directory[] => [
  ...ownDirectory(from),
  directoriesOf(from.session).loaded,
];

/** Those, then the repository's plugins. */
export const directoriesAround = (from: Viewpoint): Directory[] => [
  ...loadedAround(from),
  directoriesOf(from.session).nearby,
];

/** Every agent that can be called from here, each id once. */
export function targetsAround(from: Viewpoint): Target[] {
  const all = directoriesAround(from).flatMap((directory) => directory.targets());
  return firstOfEach(all, ({ id }) => id);
}
