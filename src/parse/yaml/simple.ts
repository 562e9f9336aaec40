// Nearly every header is a few keys with plain values, lists or blocks of text. This reads those in a
// fraction of the time that js-yaml takes to warm up, and declines anything else; it never decides that YAML is
// invalid. A property test holds it to the same values and positions as the full parser.
import { recordOf, type YamlEntry, type YamlNode } from './node.ts';

/** Short enough, and with the indentation bounded below, to be within every limit. */
const LONGEST = 16_384;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are left to the full parser
const UNUSUAL = /[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|\r(?!\n)/;
/** Blank lines, then the end, or a line: its indentation, a key that is text or a dash, spaces, and the value. */
const LINE =
  /((?: *(?:#.*)?\r?\n)*)(?:$|( {0,32})(?:(?!(?:[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE):)([A-Za-z_][\w-]{0,99}):|-)( +(?! )|(?=\r?\n))((?:.*[^ \r\n])?) *\r?\n)/y;
const BLOCK_LINES = /( +)\S.*\r?\n(?:\1.*\r?\n|\r?\n)*/y;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/;
const MAY_NOT_BE_TEXT =
  /^(?:(?!\d+\.\d+\.)[+.\d][\da-fA-FoxOX.+-]*|\+?\.[IiNn]\w\w|~|[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE)$/;
const WRAPPED_LINE = /( +)([^\s#].*[^ \r\n]|[^\s#]) *\r?\n/y;
const QUOTED = /^(?:"(?:[^"\\]|\\["\\n])*"|'[^']*')$/;
const FLOW_ITEM = / *("[^"\\]*"|'[^']*'|[\w./-]+) *(?:,|(\]$))/y;

const DECLINED = Symbol('declined');

function quotedValue(written: string): string {
  if (!QUOTED.test(written)) throw DECLINED;
  return written[0] === '"' && written.includes('\\') ? JSON.parse(written) : written.slice(1, -1);
}

function plainValue(written: string): unknown {
  if (NOT_PLAIN.test(written)) throw DECLINED;
  if (!MAY_NOT_BE_TEXT.test(written)) return written;
  if (/^(?:true|false|0|[1-9]\d{0,9})$/.test(written)) return JSON.parse(written);
  throw DECLINED;
}

interface Line {
  /** -1 at the end of the text. */
  indent: number;
  /** Undefined for an item of a list. */
  key: string | undefined;
  /** Of the key or the dash. */
  start: number;
  written: string;
  valueStart: number;
}

const END: Line = { indent: -1, key: undefined, start: 0, written: '', valueStart: 0 };

class Reader {
  private readonly text: string;
  private readonly base: number;
  /** Just past `line`, and any lines that continue its value. */
  private at = 0;
  private line = END;

  constructor(text: string, base: number) {
    this.text = text;
    this.base = base;
  }

  document(): YamlNode {
    this.advance();
    if (this.line === END) throw DECLINED;
    const root = this.collection();
    if (this.line !== END) throw DECLINED;
    return root;
  }

  private take(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (!match) throw DECLINED;
    this.at = pattern.lastIndex;
    return match;
  }

  private advance(): void {
    const { 1: blanks = '', 2: margin, 3: key, 4: gap = '', 5: written = '', index } = this.take(LINE);
    if (margin === undefined) this.line = END;
    else {
      const start = index + blanks.length + margin.length;
      this.line = {
        indent: margin.length,
        key,
        start,
        written,
        valueStart: start + (key?.length ?? 0) + 1 + gap.length,
      };
    }
  }

  private node(value: unknown, style: YamlNode['style'], start: number, end: number): YamlNode {
    return { value, style, start: this.base + start, end: this.base + end, entries: undefined, items: undefined };
  }

  private scalar(written: string, start: number, end: number): YamlNode {
    const isQuoted = written[0] === '"' || written[0] === "'";
    return this.node(isQuoted ? quotedValue(written) : plainValue(written), isQuoted ? 'quoted' : 'plain', start, end);
  }

  private collection(): YamlNode {
    const { indent, key: firstKey, start } = this.line;
    const isMap = firstKey !== undefined;
    const node = this.node(null, 'collection', start, start);
    const entries: YamlEntry[] = [];
    const items: YamlNode[] = [];
    for (let { line } = this; line.indent === indent && (line.key !== undefined) === isMap; line = this.line) {
      const name = line.key;
      const value = this.value(line);
      if (name === undefined) items.push(value);
      else entries.push({ name, key: this.node(name, 'plain', line.start, line.start + name.length), node: value });
      node.end = value.end;
    }
    node.value = isMap ? recordOf(entries) : items.map((item) => item.value);
    if (isMap) node.entries = entries;
    else node.items = items;
    return node;
  }

  private value({ indent, key, start, written, valueStart }: Line): YamlNode {
    if (written !== '') {
      const first = written[0];
      const node =
        first === '|' || first === '>'
          ? this.block(written, indent)
          : first === '['
            ? this.flowList(written, valueStart)
            : this.wrapped(written, valueStart, indent);
      this.advance();
      return node;
    }
    if (key === undefined) throw DECLINED;
    this.advance();
    const isNested = this.line.indent > indent || (this.line.indent === indent && this.line.key === undefined);
    return isNested ? this.collection() : this.node(null, 'plain', start + key.length, start + key.length);
  }

  /** A scalar with the more deeply indented lines that continue it, as formatters leave a long description. */
  private wrapped(firstLine: string, start: number, indent: number): YamlNode {
    let written = firstLine;
    let end = start + firstLine.length;
    while (this.text[this.at + indent] === ' ') {
      WRAPPED_LINE.lastIndex = this.at;
      const { 0: line, 1: margin = '', 2: words = '' } = WRAPPED_LINE.exec(this.text) ?? [];
      if (!line || margin.length <= indent) break;
      if (written.endsWith('\\')) throw DECLINED;
      written += ` ${words}`;
      end = this.at + margin.length + words.length;
      this.at += line.length;
    }
    return this.scalar(written, start, end);
  }

  private flowList(written: string, start: number): YamlNode {
    const node = this.node(null, 'collection', start, start + written.length);
    const items: YamlNode[] = [];
    FLOW_ITEM.lastIndex = 1;
    for (let isClosed = written === '[]'; !isClosed;) {
      const match = FLOW_ITEM.exec(written);
      if (!match) throw DECLINED;
      const item = match[1] as string;
      const itemStart = start + written.indexOf(item, match.index);
      items.push(this.scalar(item, itemStart, itemStart + item.length));
      isClosed = match[2] !== undefined;
    }
    node.items = items;
    node.value = items.map((item) => item.value);
    return node;
  }

  private block(indicator: string, indent: number): YamlNode {
    const start = this.at;
    const { 0: block, 1: margin = '' } = this.take(BLOCK_LINES);
    const lines = block
      .replace(/\r/g, '')
      .split('\n')
      .map((line) => line.slice(margin.length));
    while (lines.at(-1) === '') lines.pop();
    const folds = indicator[0] === '>';
    const hasOddLine = lines.some((line) => line[0] === ' ' && (folds || line.trim() === ''));
    // A line of spaces shorter than the margin, or a comment, may or may not end the block.
    const mayGoOn = /^(?: +\r?\n| *#)/.test(this.text.slice(this.at, this.at + margin.length + 2));
    if (!/^[|>]-?$/.test(indicator) || margin.length <= indent || hasOddLine || mayGoOn) throw DECLINED;
    const literal = lines.join('\n');
    const value = folds ? literal.replace(/\n(\n*)/g, (_, blanks) => blanks || ' ') : literal;
    return this.node(indicator.length === 1 ? `${value}\n` : value, 'block', start, start + block.trimEnd().length);
  }
}

/** `base` is where `text` starts in its file. */
export function parseSimpleYaml(text: string, base: number): YamlNode | undefined {
  if (text.length > LONGEST || UNUSUAL.test(text)) return undefined;
  try {
    return new Reader(text, base).document();
  } catch (signal) {
    if (signal !== DECLINED) throw signal;
    return undefined;
  }
}
