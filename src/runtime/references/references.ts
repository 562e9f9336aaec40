import type { MarkdownDocument } from '../../parse/document.ts';
import { remember } from '../../text/values.ts';
import { atHand } from './directory.ts';
import {
  HEADER_CLUE,
  occurrencesInAgent,
  occurrencesInHooks,
  occurrencesInSettings,
  occurrencesInSkill,
} from './in-fields.ts';
import { mayCall, occurrencesInText, PROSE_CLUE } from './in-text.ts';
import { lookUp } from './look-up.ts';
import { type Caller, meantBy, type Occurrence, type Outcome, type Reference } from './reference.ts';

/** Up to the dashes that would close a header, past a byte-order mark and the opening ones. */
const headerPart = (text: string): string => text.slice(0, Math.max(0, text.indexOf('---', 4)));

function occurrencesIn(caller: Caller, readsProse: boolean): Occurrence[] {
  const inText = (text: string, document: () => MarkdownDocument) =>
    mayCall(text) || (readsProse && PROSE_CLUE.test(text)) ? occurrencesInText(document(), readsProse) : [];
  switch (caller.kind) {
    case 'settings':
      return occurrencesInSettings(caller.json);
    case 'hooks':
      return (caller.tree?.plugin?.maps('hooks') ?? [])
        .filter(({ document }) => document === caller.json.document)
        .flatMap(occurrencesInHooks);
    case 'agent': {
      const { definition } = caller.agent;
      const { markdown } = definition;
      const inPrompt = markdown ? inText(markdown.source.undecoded(), () => markdown) : [];
      return occurrencesInAgent(definition).concat(inPrompt);
    }
    default: {
      // Clues are ASCII, so a file without one is neither decoded nor parsed.
      const text = caller.file.bytes()?.toString('latin1') ?? '';
      const inHeader =
        caller.kind === 'skill' && HEADER_CLUE.test(headerPart(text)) ? occurrencesInSkill(caller.skill) : [];
      return [...inHeader, ...inText(text, caller.file.document)];
    }
  }
}

/** Words that name no agent are a reference only where nothing else could be meant. */
function isReference({ kind, illustrates }: Occurrence, outcome: Outcome, { tree }: Caller): boolean {
  if (outcome.kind === 'found') return true;
  if (kind === 'prose') return outcome.kind === 'near-miss' && illustrates !== 'counter-example';
  if (illustrates !== 'example') return illustrates === undefined;
  // An example that uses an agent which ships beside it is there to be followed.
  return outcome.kind === 'captured' || (tree !== undefined && meantBy(outcome)?.claim?.tree === tree);
}

function resolveAll(
  occurrences: Occurrence[],
  caller: Caller,
  isWanted = (_: Occurrence, __: Outcome) => true,
): Reference[] {
  return occurrences.flatMap((occurrence) => {
    const outcome = lookUp(occurrence, caller);
    return isWanted(occurrence, outcome) && isReference(occurrence, outcome, caller)
      ? { ...occurrence, caller, outcome }
      : [];
  });
}

const resolved = new WeakMap<Caller, Reference[]>();

/** Every reference in a file, each resolved as Claude Code does it for that kind. */
export const referencesIn = (caller: Caller): Reference[] =>
  remember(resolved, caller, () => resolveAll(occurrencesIn(caller, true), caller));

const isFaulty = ({ kind }: Occurrence, outcome: Outcome): boolean =>
  kind === 'unforked' || (outcome.kind !== 'found' && outcome.kind !== 'unseen');

/** Those that miss. Prose can miss only by using a file's name, so it is read only where one differs from its agent's. */
export function faultyReferencesIn(caller: Caller): Reference[] {
  const misnaming = atHand(caller).filter((directory) => directory.hasMisnamed());
  const occurrences = occurrencesIn(caller, misnaming.length > 0);
  if (occurrences.length === 0) return [];
  const mayMiss = ({ kind, name }: Occurrence) =>
    kind !== 'prose' || misnaming.some((directory) => directory.byFileName(name).length > 0);
  return resolveAll(occurrences.filter(mayMiss), caller, isFaulty);
}
