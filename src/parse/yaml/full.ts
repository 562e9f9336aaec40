import type { Event, EVENT_ID as EventIds, MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml';
import { library } from '../../lazy/load.ts';
import { LIMITS } from '../../spec/limits.ts';
import { applyEdits, type Edit, insert, offsetsBefore } from '../../text/edit.ts';
import { lineStartAt } from '../../text/range.ts';
import { asText, recordOf, type YamlEntry, type YamlError, type YamlNode } from './node.ts';

// Claude Code's parser takes control characters, and a comma that starts a value, as text; js-yaml refuses them.
// biome-ignore lint/suspicious/noControlCharactersInRegex: see above
const TEXT_TO_CLAUDE_CODE = /[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]|,(?<=\n[\w-]{1,40}: ,)/g;
const MOST_OUTDENTED_BRACKETS = 50;
const TOO_DEEP = `is nested more than ${LIMITS.nesting} levels deep`;

interface SizedNode extends YamlNode {
  /** What it amounts to with aliases written out. */
  size: { values: number; characters: number; depth: number };
}

/**
 * Builds values and positions in one pass over js-yaml's events, with Claude Code's semantics:
 * a tag only turns a scalar into text, and aliases are bounded.
 */
class Composer {
  private readonly text: string;
  private readonly events: Event[];
  private readonly toFile: (offset: number) => number;
  private readonly yaml = library('yaml');
  private next = 1;
  private lastEnd = 0;
  private readonly anchors = new Map<string, SizedNode | 'open'>();

  constructor(text: string, events: Event[], toFile: (offset: number) => number) {
    this.text = text;
    this.events = events;
    this.toFile = toFile;
  }

  document(): SizedNode {
    if (this.events.length === 0) return this.leaf(null, 'plain', 0, 0);
    const root = this.node();
    if (this.next + 1 < this.events.length) throw this.error('syntax', 'a second YAML document starts here');
    return root;
  }

  private error(error: YamlError['error'], reason: string): YamlError {
    return { error, reason, offset: this.toFile(this.lastEnd) };
  }

  private leaf(value: unknown, style: YamlNode['style'], start: number, end: number): SizedNode {
    this.lastEnd = end;
    const size = { values: 1, characters: end - start, depth: 0 };
    return { value, style, start: this.toFile(start), end: this.toFile(end), size };
  }

  private node(): SizedNode {
    const event = this.events[this.next++] as Exclude<Event, { type: typeof EventIds.POP | typeof EventIds.DOCUMENT }>;
    const anchor = event.anchorStart < 0 ? undefined : this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === this.yaml.EVENT_ID.ALIAS) {
      const alias = this.leaf(null, 'alias', event.anchorStart - 1, event.anchorEnd);
      const target = this.anchors.get(anchor as string);
      if (!target) throw this.error('syntax', 'a value that starts with `*` is read as an alias');
      if (target === 'open') throw this.error('limit', 'has an alias that contains itself');
      return { ...alias, value: target.value, size: target.size };
    }
    if (anchor !== undefined) this.anchors.set(anchor, 'open');
    const node = event.type === this.yaml.EVENT_ID.SCALAR ? this.scalar(event) : this.collection(event);
    if (anchor !== undefined) this.anchors.set(anchor, node);
    if (event.tagStart >= 0) node.prefix = { start: this.toFile(event.tagStart), end: this.toFile(event.tagEnd) };
    else if (anchor) node.prefix = { start: this.toFile(event.anchorStart - 1), end: this.toFile(event.anchorEnd) };
    return node;
  }

  private scalar(event: ScalarEvent): SizedNode {
    const { valueStart, valueEnd, style } = event;
    if (valueStart < 0) return this.leaf(event.tagStart < 0 ? null : '', 'plain', this.lastEnd, this.lastEnd);
    const text = this.yaml.getScalarValue(this.text, event);
    if (style === this.yaml.SCALAR_STYLE.PLAIN) {
      const value = event.tagStart < 0 ? resolvePlain(text) : text;
      return this.leaf(value, 'plain', valueStart, valueEnd);
    }
    if (style === this.yaml.SCALAR_STYLE.SINGLE_QUOTED || style === this.yaml.SCALAR_STYLE.DOUBLE_QUOTED) {
      return this.leaf(text, 'quoted', valueStart - 1, valueEnd + 1);
    }
    return this.leaf(text, 'block', valueStart, valueStart + this.text.slice(valueStart, valueEnd).trimEnd().length);
  }

  private collection(event: MappingEvent | SequenceEvent): SizedNode {
    const node = this.leaf(null, 'collection', event.start, event.start + 1);
    const children: SizedNode[] = [];
    while (this.events[this.next]?.type !== this.yaml.EVENT_ID.POP) {
      const next = this.node();
      children.push(next);
      node.size.values += next.size.values;
      node.size.characters += next.size.characters;
      node.size.depth = Math.max(node.size.depth, next.size.depth + 1);
    }
    this.next++;
    if (node.size.depth > LIMITS.nesting) throw this.error('limit', TOO_DEEP);
    if (node.size.values > LIMITS.expandedValues || node.size.characters > LIMITS.expandedCharacters) {
      throw this.error('limit', `expands to more than ${LIMITS.expandedValues} values or 1 MiB of text`);
    }
    CLOSING_BRACKET.lastIndex = this.lastEnd;
    if ('[{'.includes(this.text[event.start] as string) && CLOSING_BRACKET.test(this.text)) {
      this.lastEnd = CLOSING_BRACKET.lastIndex;
    }
    node.end = this.toFile(this.lastEnd);
    if (event.type === this.yaml.EVENT_ID.SEQUENCE) {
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
  return library('yaml').CORE_SCHEMA.resolveImplicitScalarTag(text).value;
}

function pairUp(children: YamlNode[]): YamlEntry[] {
  const entries: YamlEntry[] = [];
  for (let index = 0; index < children.length; index += 2) {
    const key = children[index] as YamlNode;
    entries.push({ name: asText(key.value), key, node: children[index + 1] as YamlNode });
  }
  return entries;
}

export function parseFullYaml(text: string, toFile: (offset: number) => number): YamlNode | YamlError {
  const { parseEvents, YAMLException } = library('yaml');
  // Claude Code's parser also lets a closing bracket stand at any indentation, so those are indented for js-yaml.
  const indents: Edit[] = [];
  for (let edited = text, toText = (offset: number) => offset; ;) {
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
