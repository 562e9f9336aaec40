// How Claude Code matches a name, which differs with where the name is written. Source: observed.
import { BUILT_IN_AGENTS } from '../../spec/release.ts';
import { bareName, type Claim } from '../context/names.ts';
import { atHand, type Directory, directoriesAround, directoryOf, loadedAround } from './directory.ts';
import type { Occurrence, Outcome, ReferenceKind, Slip, Target, Viewpoint } from './reference.ts';

/** The Agent tool takes this for a copy of the conversation, which no file defines. */
const FORK = 'fork';

function claimTo(id: string, { session, tree }: Viewpoint): Claim | undefined {
  const claim = session.names(tree).winner(id) ?? session.find(id);
  if (claim || !id.includes(':')) return claim;
  const owners = session.plugins.nearbyTrees().filter(({ plugin }) => id.startsWith(`${plugin?.name}:`));
  return owners.flatMap((owner) => session.names(owner).winner(id) ?? [])[0];
}

function exactly(id: string, from: Viewpoint): Target | undefined {
  const claim = claimTo(id, from);
  return claim ? { id, claim } : BUILT_IN_AGENTS.includes(id) ? { id } : undefined;
}

/** The answer of the nearest directory that has one. */
function nearest(directories: Directory[], ask: (directory: Directory) => Target[]): Target[] {
  for (const directory of directories) {
    const targets = ask(directory);
    if (targets.length > 0) return targets;
  }
  return [];
}

const ownNamesakes = (name: string, { tree }: Viewpoint): Target[] =>
  tree?.scope === 'plugin' ? directoryOf(tree).byBareName(name) : [];

/** What Claude Code finds, which is more than one only when a call is ambiguous. */
function matchesOf({ kind, name, matches }: Lookup, from: Viewpoint): Target[] {
  const exact = exactly(name, from);
  if (exact) return [exact];
  const among = (ask: (directory: Directory) => Target[]) => nearest(directoriesAround(from), ask);
  if (kind === 'call') return among((it) => it.loosely(name));
  if (kind === 'main-agent') return among((it) => it.targets().filter(({ id }) => id.endsWith(`:${name}`))).slice(0, 1);
  return matches ? among((it) => it.targets().filter(({ id }) => matches(id))).slice(0, 1) : [];
}

function nearMiss(name: string, from: Viewpoint): Outcome | undefined {
  // `kit::helper`, `kit/helper` and `plugin:kit:helper` all say which plugin they mean.
  const unlabelled = name.replace(/^plugin:(?=.+:)/, '');
  const prefix = name.slice(0, name.indexOf(':') + 1);
  const withPrefix = (targets: Target[]) => targets.filter(({ id }) => id.startsWith(prefix));
  const guesses: [Slip, (directory: Directory) => Target[]][] = [
    [prefix ? 'spelling' : 'no-prefix', (it) => withPrefix(it.byBareName(bareName(name)))],
    ['spelling', (it) => it.byLetters(unlabelled)],
    ['file-name', (it) => withPrefix(it.byFileName(bareName(name)))],
  ];
  const directories = directoriesAround(from);
  for (const directory of directories) {
    for (const [slip, ask] of guesses) {
      const candidates = ask(directory);
      if (candidates.length > 0) return { kind: 'near-miss', slip, candidates };
    }
    const claim = directory.skipped(name);
    if (claim) return { kind: 'skipped', claim };
  }
  const candidates = nearest(directories, (it) => it.closeTo(name));
  return candidates.length > 0 ? { kind: 'near-miss', slip: 'typo', candidates } : undefined;
}

/** Claude reads prose and picks from its list of agents, so a name needs no prefix, and only a file's name misleads it. */
function lookUpProse(name: string, from: Viewpoint): Outcome {
  const directories = loadedAround(from);
  const [target] = nearest(directories, (it) => [...it.loosely(name), ...it.byBareName(name)]).sort(
    (a, b) => Number(b.id === name) - Number(a.id === name),
  );
  if (target) return { kind: 'found', target };
  const candidates = nearest(atHand(from), (it) => it.byFileName(name));
  if (candidates.length > 0) return { kind: 'near-miss', slip: 'file-name', candidates };
  const elsewhere = exactly(name, from);
  return elsewhere ? { kind: 'found', target: elsewhere } : { kind: 'missing' };
}

type Lookup = Pick<Occurrence, 'kind' | 'name' | 'matches'>;

const TAKES_FORK: ReferenceKind[] = ['call', 'spawn-list', 'permission'];

/** What becomes of a name that is written as a `kind` of reference. */
export function lookUp(lookup: Lookup, from: Viewpoint): Outcome {
  const { kind, name } = lookup;
  const { session } = from;
  const isKnown = session.machine.known.agents.includes(name);
  if (kind === 'prose') return isKnown ? { kind: 'unseen' } : lookUpProse(name, from);

  const [target, ...others] = matchesOf(lookup, from);
  if (target && others.length > 0) return { kind: 'ambiguous', candidates: [target, ...others] };
  if (target) {
    const isBuiltInByName = !target.claim && target.id === name;
    const [meant] = isBuiltInByName || target.claim?.tree === from.tree ? [] : ownNamesakes(name, from);
    return meant ? { kind: 'captured', target, meant } : { kind: 'found', target };
  }
  const isUnseen = isKnown || (name === FORK && TAKES_FORK.includes(kind)) || session.plugins.unseenOwnerOf(name);
  return isUnseen ? { kind: 'unseen' } : (nearMiss(name, from) ?? { kind: 'missing' });
}
