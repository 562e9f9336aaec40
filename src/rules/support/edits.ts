// Minimal text edits to a header. Each gives undefined where the YAML is written in a way it cannot edit cleanly.
import type { YamlEntry } from '../../parse/yaml/node.ts';
import type { ListEntry } from '../../runtime/load/tool-list.ts';
import { type Edit, insert, remove, replace } from '../../text/edit.ts';
import { lineAt, lineEndingOf, lineStartAt, nextLineAt, type Range, textIn } from '../../text/range.ts';
import type { ValuePath } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import type { Fix } from '../report.ts';

type Edits = Edit | Edit[] | undefined;

const fixOf =
  (safety: Fix['safety']) =>
  (title: string, edits: Edits): Fix | undefined =>
    edits && { title, safety, edits: [edits].flat() };

export const safeFix = fixOf('safe');
export const unsafeFix = fixOf('unsafe');

export function renameKey({ markdown }: AgentContext, path: ValuePath, key: string): Edit | undefined {
  const found = markdown?.find(path);
  return found?.exact && found.entry ? replace(found.entry.key, key) : undefined;
}

/** From just past the colon to the end of the value. */
export const afterColon = (head: string, { key, node }: YamlEntry): Range => {
  const start = head.indexOf(':', key.end) + 1;
  return { start, end: Math.max(start, node.end) };
};

export function replaceValue({ markdown, head }: AgentContext, path: ValuePath, yaml: string): Edit | undefined {
  const { exact, entry, node } = markdown?.find(path) ?? {};
  if (!exact || !node || node.prefix) return undefined;
  const range = entry ? afterColon(head, entry) : node;
  const wouldLoseComment = node.style === 'collection' && /\s#/.test(textIn(head, range));
  return wouldLoseComment ? undefined : replace(range, entry ? ` ${yaml}` : yaml);
}

/** Removes a range with its line, if nothing else is on it. A trailing comment stays. */
export function removeWithLine(head: string, range: Range): Edit | undefined {
  const start = lineStartAt(head, range.start);
  const before = /^([ \t]*)(?:-[ \t]+)?$/.exec(head.slice(start, range.start));
  const after = /^[ \t]*,?[ \t]*(#.*)?$/.exec(head.slice(range.end, lineAt(head, range.end).end));
  if (!before || !after) return undefined;
  const [rest, comment] = after;
  if (!comment) return remove({ start, end: nextLineAt(head, range.end) });
  return remove({ start: start + (before[1] as string).length, end: range.end + rest.length - comment.length });
}

/** Adds a line at the end of the header, or at its start. */
export function addField(
  { markdown, head }: AgentContext,
  line: string,
  where: 'first' | 'last' = 'last',
): Edit | undefined {
  const header = markdown?.header;
  const first = header?.root?.entries?.[0]?.key;
  if (!header || !first || head[header.closing.start - 1] !== '\n') return undefined;
  const indent = head.slice(lineStartAt(head, first.start), first.start);
  if (indent.trim() !== '' || head[header.root?.start ?? 0] === '{') return undefined;
  return insert(where === 'first' ? header.yaml.start : header.closing.start, indent + line + lineEndingOf(head));
}

function rangeOfEntry({ markdown, head }: AgentContext, { text, place }: ListEntry): Range | undefined {
  const range = markdown?.locate(place);
  return range && textIn(head, range) === text ? range : undefined;
}

/** Replaces the start of a list entry: all of it, or the name before its specifier. */
export function replaceInEntry(context: AgentContext, entry: ListEntry, old: string, text: string): Edit | undefined {
  const range = rangeOfEntry(context, entry);
  return range && replace({ start: range.start, end: range.start + old.length }, text);
}

export function removeEntry(context: AgentContext, entry: ListEntry): Edit | undefined {
  const { head, markdown } = context;
  const word = rangeOfEntry(context, entry);
  const { node } = markdown?.find(entry.place.path) ?? {};
  if (!word || !node || node.prefix) return undefined;
  const range = entry.place.path.length > 1 && node.value === entry.text ? node : word;
  const withLine = removeWithLine(head, range);
  if (withLine) return withLine;

  const line = lineAt(head, range.start);
  const following = /^(?: *, *| +)(?=[^\s#\]])/.exec(head.slice(range.end, line.end))?.[0];
  if (following) return remove({ start: range.start, end: range.end + following.length });
  const before = head.slice(line.start, range.start);
  const kept = before.trimEnd().replace(/,$/, '');
  return /[:["'-]$/.test(kept) && !before.trimEnd().endsWith(',')
    ? undefined
    : remove({ start: line.start + kept.length, end: range.end });
}
