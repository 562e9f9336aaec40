import type { Place } from '../../parse/place.ts';
import { currentName } from '../../spec/tools.ts';
import { remember, type ValuePath } from '../../text/values.ts';

/** One entry of `tools`, `disallowedTools` or `skills`. */
export interface ListEntry {
  text: string;
  place: Place;
}

export interface ToolEntry extends ListEntry {
  /** As typed, without its specifier. */
  typedName: string;
  /** The same, or today's name for a tool that was renamed. */
  name: string;
  /** What stands in the parentheses of `Bash(git diff:*)`. */
  specifier?: string;
}

/** Commas and spaces separate, but not between `(` and the next `)`. */
const ENTRY = /(?:\([^)]*\)?|[^, (])+/g;

function entriesIn(text: string, path: ValuePath): ListEntry[] {
  const seen = new Map<string, number>();
  const entries: ListEntry[] = [];
  for (const piece of text.match(ENTRY) ?? []) {
    const word = piece.trim();
    const occurrence = seen.get(word) ?? 0;
    seen.set(word, occurrence + 1);
    if (word !== '') entries.push({ text: word, place: { path, word, occurrence } });
  }
  return entries;
}

/** In a file, every string is split; from `--agents`, each item is one entry. Anything but text counts for nothing. */
export function readList(value: unknown, field: string, splits: boolean): ListEntry[] {
  if (typeof value === 'string') return entriesIn(value, [field]);
  if (!Array.isArray(value)) return [];
  return value.flatMap((item, index) => {
    if (typeof item !== 'string') return [];
    return splits ? entriesIn(item, [field, index]) : [{ text: item, place: { path: [field, index] } }];
  });
}

export function splitRule(text: string): { typedName: string; name: string; specifier?: string } {
  const open = text.indexOf('(');
  const hasSpecifier = open > 0 && text.endsWith(')') && !text.endsWith('\\)');
  const typedName = hasSpecifier ? text.slice(0, open) : text;
  return { typedName, name: currentName(typedName), specifier: hasSpecifier ? text.slice(open + 1, -1) : undefined };
}

export function toToolEntry({ text, place }: ListEntry): ToolEntry {
  const { typedName, name, specifier } = splitRule(text);
  return { text, place, typedName, name, specifier };
}

const MOST_REMEMBERED = 1000;
const remembered = new Map<string, ToolEntry[]>();

/** Agents tend to have the same tools, which are then read once. */
export function readTools(value: unknown, field: string, splits: boolean): ToolEntry[] {
  const read = () => readList(value, field, splits).map(toToolEntry);
  if (!splits) return read();
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  return remember(remembered, typeof value === 'string' ? `${field}:${value}` : field + JSON.stringify(value), read);
}

export const isWildcard = ({ text }: ListEntry): boolean => text === '*';

/** The agents named by `Agent(a, b)`. */
export const agentsNamedBy = ({ name, specifier }: { name: string; specifier?: string }): string[] =>
  name === 'Agent' && specifier ? specifier.split(',').flatMap((agent) => agent.trim() || []) : [];
