import {
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
  YAMLException,
} from 'js-yaml';
import { LIMITS } from '../spec/limits.js';
import { applyEdits, type Edit, insert, offsetsBefore } from '../text/edit.js';
import { lineStartAt, type Range } from '../text/range.js';
import { asList, isRecord } from '../text/values.js';

export interface YamlNode extends Range {
  value: unknown;
  style: 'plain' | 'quoted' | 'block' | 'alias' | 'collection';
  /** A `!tag` or `&anchor` in front of the value. */
  prefix?: Range;
  entries?: YamlEntry[];
  items?: YamlNode[];
  /** What it amounts to with aliases written out. */
  size: { values: number; characters: number; depth: number };
}

export interface YamlEntry {
  name: string;
  key: YamlNode;
  node: YamlNode;
}

export interface YamlError {
  error: 'syntax' | 'limit';
  reason: string;
  offset: number;
}

export const isYamlError = (result: YamlNode | YamlError): result is YamlError => 'error' in result;

// Claude Code's parser takes control characters, and a comma that starts a value, as text; js-yaml refuses them.
// biome-ignore lint/suspicious/noControlCharactersInRegex: see above
const TEXT_TO_CLAUDE_CODE = /[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]|,(?<=\n[\w-]{1,40}: ,)/g;
const MOST_OUTDENTED_BRACKETS = 50;
const TOO_DEEP = `is nested more than ${LIMITS.nesting} levels deep`;

/**
 * Builds values and positions in one pass over js-yaml's events, with Claude Code's semantics:
 * the last of a repeated key wins, merge keys work, and a tag only turns a scalar into text.
 */
class Composer {
  #next = 1;
  #lastEnd = 0;
  readonly #anchors = new Map<string, YamlNode | 'open'>();

  constructor(
    private readonly text: string,
    private readonly events: Event[],
    private readonly toFile: (offset: number) => number,
  ) {}

  document(): YamlNode {
    if (this.events.length === 0) return this.#leaf(null, 'plain', 0, 0);
    const root = this.#node();
    if (this.#next + 1 < this.events.length) throw this.#error('syntax', 'a second YAML document starts here');
    return root;
  }

  #error(error: YamlError['error'], reason: string): YamlError {
    return { error, reason, offset: this.toFile(this.#lastEnd) };
  }

  #leaf(value: unknown, style: YamlNode['style'], start: number, end: number): YamlNode {
    this.#lastEnd = end;
    const size = { values: 1, characters: end - start, depth: 0 };
    return { value, style, start: this.toFile(start), end: this.toFile(end), size };
  }

  #node(): YamlNode {
    const event = this.events[this.#next++] as Exclude<Event, { type: typeof EVENT_ID.POP | typeof EVENT_ID.DOCUMENT }>;
    const anchor = event.anchorStart < 0 ? undefined : this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const alias = this.#leaf(null, 'alias', event.anchorStart - 1, event.anchorEnd);
      const target = this.#anchors.get(anchor as string);
      if (!target) throw this.#error('syntax', 'a value that starts with `*` is read as an alias');
      if (target === 'open') throw this.#error('limit', 'has an alias that contains itself');
      return { ...alias, value: target.value, size: target.size };
    }
    if (anchor !== undefined) this.#anchors.set(anchor, 'open');
    const node = event.type === EVENT_ID.SCALAR ? this.#scalar(event) : this.#collection(event);
    if (anchor !== undefined) this.#anchors.set(anchor, node);
    if (event.tagStart >= 0) node.prefix = { start: this.toFile(event.tagStart), end: this.toFile(event.tagEnd) };
    else if (anchor) node.prefix = { start: this.toFile(event.anchorStart - 1), end: this.toFile(event.anchorEnd) };
    return node;
  }

  #scalar(event: ScalarEvent): YamlNode {
    const { valueStart, valueEnd, style } = event;
    if (valueStart < 0) return this.#leaf(event.tagStart < 0 ? null : '', 'plain', this.#lastEnd, this.#lastEnd);
    const text = getScalarValue(this.text, event);
    if (style === SCALAR_STYLE.PLAIN) {
      const value = event.tagStart < 0 ? resolvePlain(text) : text;
      return this.#leaf(value, 'plain', valueStart, valueEnd);
    }
    if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED) {
      return this.#leaf(text, 'quoted', valueStart - 1, valueEnd + 1);
    }
    return this.#leaf(text, 'block', valueStart, valueStart + this.text.slice(valueStart, valueEnd).trimEnd().length);
  }

  #collection(event: MappingEvent | SequenceEvent): YamlNode {
    const node = this.#leaf(null, 'collection', event.start, event.start + 1);
    const children: YamlNode[] = [];
    while (this.events[this.#next]?.type !== EVENT_ID.POP) {
      const next = this.#node();
      children.push(next);
      node.size.values += next.size.values;
      node.size.characters += next.size.characters;
      node.size.depth = Math.max(node.size.depth, next.size.depth + 1);
    }
    this.#next++;
    if (node.size.depth > LIMITS.nesting) throw this.#error('limit', TOO_DEEP);
    if (node.size.values > LIMITS.expandedValues || node.size.characters > LIMITS.expandedCharacters) {
      throw this.#error('limit', `expands to more than ${LIMITS.expandedValues} values or 1 MiB of text`);
    }
    CLOSING_BRACKET.lastIndex = this.#lastEnd;
    if ('[{'.includes(this.text[event.start] as string) && CLOSING_BRACKET.test(this.text)) {
      this.#lastEnd = CLOSING_BRACKET.lastIndex;
    }
    node.end = this.toFile(this.#lastEnd);
    if (event.type === EVENT_ID.SEQUENCE) {
      node.items = children;
      node.value = children.map((item) => item.value);
    } else {
      node.entries = pairUp(children);
      node.value = recordOf(node.entries);
    }
    return node;
  }
}

const CLOSING_BRACKET = /[\s,:]*[\]}]/y;

function resolvePlain(text: string): unknown {
  // The one number form that Claude Code's parser reads beyond YAML 1.2.
  if (text.startsWith('-0x') && /^-0x[\da-f]+$/i.test(text)) return -Number(text.slice(1));
  return CORE_SCHEMA.resolveImplicitScalarTag(text).value;
}

/** What `String` gives, without calling a `toString` key that the file may have supplied. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => (item === null ? '' : asText(item))).join(',');
  return isRecord(value) ? '[object Object]' : String(value);
}

function pairUp(children: YamlNode[]): YamlEntry[] {
  const entries: YamlEntry[] = [];
  for (let index = 0; index < children.length; index += 2) {
    const key = children[index] as YamlNode;
    entries.push({ name: asText(key.value), key, node: children[index + 1] as YamlNode });
  }
  return entries;
}

function recordOf(entries: YamlEntry[]): Record<string, unknown> {
  const record: Record<string, unknown> = {};
  const set = (name: string, value: unknown) => {
    if (name !== '__proto__') record[name] = value;
    else Object.defineProperty(record, name, { value, enumerable: true, configurable: true });
  };
  for (const { name, key, node } of entries) {
    const merged = name === '<<' && key.style === 'plain' ? asList(node.value) : [];
    if (merged.length === 0 || !merged.every(isRecord)) set(name, node.value);
    else {
      for (const [inherited, value] of merged.flatMap(Object.entries)) {
        if (!Object.hasOwn(record, inherited)) set(inherited, value);
      }
    }
  }
  return record;
}

/** `toFile` turns an offset in `text` into one in the file. */
export function parseYaml(text: string, toFile: (offset: number) => number = (offset) => offset): YamlNode | YamlError {
  // Claude Code's parser also lets a closing bracket stand at any indentation, so those are indented for js-yaml.
  const indents: Edit[] = [];
  for (let edited = text, toText = (offset: number) => offset; ; ) {
    try {
      const events = parseEvents(edited.replace(TEXT_TO_CLAUDE_CODE, 'x'), { maxDepth: LIMITS.nesting + 2 });
      return new Composer(edited, events, indents.length > 0 ? (offset) => toFile(toText(offset)) : toFile).document();
    } catch (error) {
      if (!(error instanceof YAMLException)) {
        if (error instanceof Error) throw error;
        return error as YamlError;
      }
      const at = toText(error.mark?.position ?? 0);
      if (error.reason.includes('maxDepth')) return { error: 'limit', reason: TOO_DEEP, offset: toFile(at) };
      const isOutdentedBracket = error.reason === 'deficient indentation' && /[\]}]/.test(text[at] ?? '');
      if (!isOutdentedBracket || indents.length === MOST_OUTDENTED_BRACKETS) {
        return { error: 'syntax', reason: error.reason, offset: toFile(at) };
      }
      indents.push(insert(lineStartAt(text, at), ' '.repeat(LIMITS.nesting)));
      edited = applyEdits(text, indents);
      toText = offsetsBefore(indents);
    }
  }
}
