// Names in headers and JSON files.
import type { MarkdownDocument } from '../../parse/document.ts';
import type { Locatable, Place } from '../../parse/place.ts';
import { LETTER } from '../../text/letters.ts';
import { type Range, rangeAt, textIn } from '../../text/range.ts';
import { isRecord, isString, once } from '../../text/values.ts';
import { alternativesOf } from '../context/matchers.ts';
import { permissionRules } from '../context/permission-rules.ts';
import type { Skill } from '../context/skills.ts';
import type { Definition } from '../load/definition.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Declared } from '../load/plugin.ts';
import { agentsNamedBy, readList, type ToolEntry, toToolEntry } from '../load/tool-list.ts';
import type { Occurrence, ReferenceKind } from './reference.ts';
import { traitsOf } from './skill-traits.ts';

/** A skill without one of these has no reference in its header. */
export const HEADER_CLUE = /gent["']?[ \t]*[:(]|Task\(/;

const SUBAGENT_EVENTS = ['SubagentStart', 'SubagentStop'];
/** `Agent(model:opus)` is a rule about an input of the call. */
const NAMES_NO_AGENT = /\*|^(?:model|effort|name|isolation|subagent_type|run_in_background):/;
const PART_OF_NAME = new RegExp(`[${LETTER}_:.-]`);

/** Where a name stands by itself in a value. */
export function nameIn(document: Locatable, place: Place, name: string): Range {
  const value = document.locate(place);
  const text = textIn(document.source.head, value);
  const isApart = (at: number) => !PART_OF_NAME.test(text[at] ?? '') || text.endsWith('(?:', at + 1);
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (isApart(at - 1) && isApart(at + name.length)) return rangeAt(value.start + at, name.length);
  }
  return value;
}

const occurrence = (kind: ReferenceKind, name: string, document: Locatable, place: Place): Occurrence => ({
  kind,
  name,
  document,
  range: once(() => nameIn(document, place, name)),
});

const inEntries = (kind: ReferenceKind, document: Locatable, entries: ToolEntry[]): Occurrence[] =>
  entries.flatMap((entry) =>
    agentsNamedBy(entry)
      .filter((name) => !NAMES_NO_AGENT.test(name))
      .map((name) => occurrence(kind, name, document, entry.place)),
  );

const hasSpecifier = ({ specifier }: ToolEntry): boolean => Boolean(specifier);

export function occurrencesInAgent({ document, options: { tools = [], disallowedTools } }: Definition): Occurrence[] {
  if (!tools.some(hasSpecifier) && disallowedTools.length === 0) return [];
  return [...inEntries('spawn-list', document, tools), ...inEntries('permission', document, disallowedTools)];
}

const LONGEST_SKILL_HEADER = 16_384;
const AGENT_IN_HEADER = /^\s*---(?:(?!\n---).)*?\nagent:[ \t]*["']?([^\s"'#]+)/ds;

/** Claude Code reads no field of a broken header, so the skill does not fork, whatever it says. */
function inUnreadHeader(document: MarkdownDocument): Occurrence[] {
  const match = AGENT_IN_HEADER.exec(document.source.text().slice(0, LONGEST_SKILL_HEADER));
  const [name, start] = [match?.[1], match?.indices?.[1]?.[0]];
  return name && start ? [{ kind: 'unforked', name, document, range: () => rangeAt(start, name.length) }] : [];
}

export function occurrencesInSkill(skill: Skill): Occurrence[] {
  const document = skill.document();
  if (document.fault) return inUnreadHeader(document);
  const { forks, agent } = traitsOf(skill);
  const allowed = readList(document.fields['allowed-tools'], 'allowed-tools', true).map(toToolEntry);
  return [
    ...(agent === undefined ? [] : [occurrence(forks ? 'fork' : 'unforked', agent, document, { path: ['agent'] })]),
    ...inEntries('permission', document, allowed),
  ];
}

/** In a map of hooks by event. */
export function occurrencesInHooks({ document, path, value: hooks }: Declared): Occurrence[] {
  return SUBAGENT_EVENTS.flatMap((event) => {
    const groups = isRecord(hooks) && Array.isArray(hooks[event]) ? hooks[event] : [];
    return groups.flatMap((group, index) => {
      const alternatives = isRecord(group) && isString(group.matcher) ? alternativesOf(group.matcher) : undefined;
      const place = { path: [...path, event, index, 'matcher'] };
      return (alternatives ?? [])
        .filter(({ text }) => text !== '')
        .map(({ text, matches }) => ({ ...occurrence('matcher', text, document, place), matches }));
    });
  });
}

export function occurrencesInSettings(file: ContextFile): Occurrence[] {
  const { document, value = {} } = file;
  const { agent } = value;
  return [
    ...(isString(agent) && agent !== '' ? [occurrence('main-agent', agent, document, { path: ['agent'] })] : []),
    ...permissionRules({ scope: 'project', file, value }).flatMap(({ name, specifier, path }) =>
      name === 'Agent' && specifier && !NAMES_NO_AGENT.test(specifier)
        ? occurrence('permission', specifier, document, { path })
        : [],
    ),
    ...occurrencesInHooks({ document, path: ['hooks'], value: value.hooks }),
  ];
}
