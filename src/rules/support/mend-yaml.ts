// Rewrites the entries of a broken header, and only those, as the YAML that their author meant.

import { isYamlError } from '../../parse/yaml/node.ts';
import { parseYaml } from '../../parse/yaml/parse.ts';
import { FIELD_NAMES, FREE_TEXT_FIELDS } from '../../spec/fields.ts';
import { applyEdits, type Edit, replace } from '../../text/edit.ts';
import { lineEndingOf, linesIn, type Range, textIn } from '../../text/range.ts';
import { isRecord } from '../../text/values.ts';
import { meantField } from './keys.ts';
import { DIALOGUE_KEY } from './spill.ts';
import { quoted } from './yaml-text.ts';

interface Line extends Range {
  text: string;
}

const KEY = /^([A-Za-z_][\w-]*):(?:[ \t]|$)/;
/** A field with a stray indent, no space after its colon, or a look-alike colon or space. */
const SLIPPED_KEY = /^ ?([A-Za-z]+) ?[:：][ \t\u00a0\u3000]*/;
const MOST_LINES = 2000;

const isComment = (text: string): boolean => /^(?:#.*)?\s*$/.test(text);

function parsesAsMap(yaml: string): boolean {
  const parsed = parseYaml(yaml);
  return !isYamlError(parsed) && isRecord(parsed.value);
}

function keyOf(text: string): string | undefined {
  const slipped = SLIPPED_KEY.exec(text)?.[1];
  return slipped && FIELD_NAMES.includes(slipped) ? slipped : KEY.exec(text)?.[1];
}

/** Free text runs on through lines such as `user: "…"`, and through anything inside its own tags. */
function splitEntries(lines: Line[]): Line[][] {
  const entries: Line[][] = [];
  let inFreeText = false;
  let openTags = 0;
  for (const [index, line] of lines.entries()) {
    const key = keyOf(line.text);
    const isField = key !== undefined && meantField(key) !== undefined && !(inFreeText && /^[A-Z]/.test(key));
    const closesLater = () => lines.slice(index).some(({ text }) => /<\/(?:example|commentary)>/.test(text));
    const continuesText = inFreeText && ((openTags > 0 && closesLater()) || (!isField && DIALOGUE_KEY.test(key ?? '')));
    if ((key !== undefined && !continuesText) || entries.length === 0) {
      entries.push([]);
      inFreeText = FREE_TEXT_FIELDS.includes(key ?? '');
      openTags = 0;
    }
    entries.at(-1)?.push(line);
    for (const [, closes] of line.text.matchAll(/<(\/?)(?:example|commentary)>/g)) openTags += closes ? -1 : 1;
  }
  for (const entry of entries) while (entry.length > 1 && isComment((entry.at(-1) as Line).text)) entry.pop();
  return entries;
}

function asBlockScalar(value: string, rest: string[]): string[] {
  const isWrapped = rest.every((text) => /^\s/.test(text)) && !/^[|>][+-]?\s*$/.test(value);
  const texts = [
    ...(/^(?:[|>][+-]?)?\s*$/.test(value) ? [] : [value]),
    ...(isWrapped ? rest.map((text) => text.trim()) : rest),
  ];
  const quote = value[0];
  if ((quote === '"' || quote === "'") && texts.at(-1)?.trimEnd().endsWith(quote)) {
    texts[0] = value.slice(1);
    texts.push((texts.pop() as string).trimEnd().slice(0, -1));
  }
  while (texts[0]?.trim() === '') texts.shift();
  // The first line sets a block's indentation, so it must not be the deepest.
  texts[0] = texts[0]?.trimStart() ?? '';
  return [isWrapped ? '>-' : '|-', ...texts.map((text) => (text === '' ? '' : `  ${text}`))];
}

/** Quotes a value, without the quotes that its author put around it or left open. */
function quotedAsMeant(value: string): string {
  const text = value.trimEnd();
  const quote = /^["']/.exec(text)?.[0];
  if (!quote) return quoted(text);
  const inner = text.slice(1);
  if (!inner.includes(quote)) return quoted(inner);
  const isWrapped = inner.endsWith(quote) && !/^[^"]*\S"[\s:]/.test(inner);
  return quoted(isWrapped ? inner.slice(0, -1) : text);
}

function mendNestedLine(text: string): string {
  const spaced = text.replace(/^\s+/, (indent) => indent.replaceAll('\t', '  ').replace(/\s/g, ' '));
  const [, lead, value] = /^( *(?:- +)?[\w-]+: +| *- +)(\S.*)$/.exec(spaced) ?? [];
  if (!lead || !value || parsesAsMap(`key: ${value}`) || /^[[{]\s*$/.test(value)) return spaced;
  return lead + quotedAsMeant(value);
}

function mendEntry(texts: string[]): string[] | undefined {
  const [first = '', ...rest] = texts;
  const key = keyOf(first);
  if (key === undefined) return undefined;
  const value = first.slice((FIELD_NAMES.includes(key) ? SLIPPED_KEY : KEY).exec(first)?.[0].length).trimStart();
  const withValue = (...[head, ...tail]: string[]) => [`${key}: ${head}`.trimEnd(), ...tail];
  const candidates = [withValue(value, ...rest)];
  if (rest.length === 0) {
    const isListWithoutBrackets = !FREE_TEXT_FIELDS.includes(key) && /^["'][^,]*, *["']/.test(value);
    candidates.push(withValue(isListWithoutBrackets ? `[${value}]` : quotedAsMeant(value)));
  } else if (FREE_TEXT_FIELDS.includes(key)) candidates.push(withValue(...asBlockScalar(value, rest)));
  else {
    candidates.push(withValue(value, ...rest.map(mendNestedLine)));
    if (/^[[{]/.test(value)) candidates.push(withValue(value, ...rest.map((text) => `  ${text}`)));
  }
  return candidates.find((lines) => isOneEntry(lines.join('\n')));
}

function isOneEntry(yaml: string): boolean {
  const parsed = parseYaml(yaml);
  return !isYamlError(parsed) && parsed.entries?.length === 1;
}

/** Undefined unless the result is valid YAML. */
export function mendYaml(head: string, yaml: Range): Edit[] | undefined {
  const lines = linesIn(head, yaml).map((line) => ({ ...line, text: textIn(head, line) }));
  if (lines.length > MOST_LINES) return undefined;
  const edits: Edit[] = [];
  for (const entry of splitEntries(lines)) {
    const texts = entry.map(({ text }) => text);
    const first = texts[0] as string;
    // An alias cannot resolve in an entry taken alone, which says nothing against the entry.
    const usesAlias = /^[\w<-]+: +\*([\w-]+)\s*$/.exec(first)?.[1];
    if (texts.every(isComment) || (usesAlias && head.includes(`&${usesAlias}`))) continue;
    if (!first.startsWith(' ') && parsesAsMap(texts.join('\n'))) continue;
    const mended = mendEntry(texts);
    if (!mended) return undefined;
    const range = { start: (entry[0] as Line).start, end: (entry.at(-1) as Line).end };
    edits.push(replace(range, mended.join(lineEndingOf(head))));
  }
  const result = applyEdits(head.slice(0, yaml.end), edits).slice(yaml.start);
  return edits.length > 0 && parsesAsMap(result) ? edits : undefined;
}
