// Nearly every header is a few keys with plain values, lists or blocks of text. This reads those in a
// fraction of the time that js-yaml takes to warm up, and declines anything else; it never decides that YAML is
// invalid. A property test holds it to the same values and positions as the full parser.
import { recordOf, type YamlEntry, type YamlNode } from './node.js';

/** Short enough, and with the indentation bounded below, to be within every limit. */
const LONGEST = 16_384;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are left to the full parser
const UNUSUAL = /[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|\r(?!\n)/;
const BLANK_LINES = /(?: *(?:#.*)?\r?\n)*/y;
/** The indentation, then a key that is text or a dash, then the spaces before a value. */
const LEAD = /( {0,32})(?:(?!(?:[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE):)([A-Za-z_][\w-]{0,99}):|-)(?: +|(?=\r?\n))/y;
const REST_OF_LINE = /((?:.*[^ \r\n])?) *\r?\n/y;
const BLOCK_LINES = /( +)\S.*\r?\n(?:\1.*\r?\n|\r?\n)*/y;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/;
const MAY_NOT_BE_TEXT =
  /^(?:(?!\d+\.\d+\.)[+.\d][\da-fA-FoxOX.+-]*|\+?\.[IiNn]\w\w|~|[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE)$/;
const WRAPPED_LINE = /( +)([^\s#].*[^ \r\n]|[^\s#]) *\r?\n/y;
const QUOTED = /^(?:"(?:[^"\\]|\\["\\n])*"|'[^']*')$/;
const FLOW_ITEM = / *("[^"\\]*"|'[^']*'|[\w./-]+) *(?:,|(\]$))/y;

const DECLINED = Symbol('declined');

function scalarValue(written: string): unknown {
  if (written[0] === '"' || written[0] === "'") {
    if (!QUOTED.test(written)) throw DECLINED;
    return written[0] === '"' && written.includes('\\') ? JSON.parse(written) : written.slice(1, -1);
  }
  if (NOT_PLAIN.test(written)) throw DECLINED;
  if (!MAY_NOT_BE_TEXT.test(written)) return written;
  if (/^(?:true|false|0|[1-9]\d{0,9})$/.test(written)) return JSON.parse(written);
  throw DECLINED;
}

class Reader {
  #at = 0;
  /** The start of the next line that says something; null at the end. */
  #lead: RegExpExecArray | null = null;

  constructor(
    private readonly text: string,
    private readonly toFile: (offset: number) => number,
  ) {}

  document(): YamlNode {
    this.#advance();
    if (!this.#lead) throw DECLINED;
    const root = this.#collection();
    if (this.#lead) throw DECLINED;
    return root;
  }

  #take(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.text);
    if (!match) throw DECLINED;
    this.#at = pattern.lastIndex;
    return match;
  }

  #advance(): void {
    BLANK_LINES.lastIndex = this.#at;
    BLANK_LINES.test(this.text);
    this.#at = BLANK_LINES.lastIndex;
    this.#lead = this.#at === this.text.length ? null : this.#take(LEAD);
  }

  #node(value: unknown, style: YamlNode['style'], start: number, end: number): YamlNode {
    return { value, style, start: this.toFile(start), end: this.toFile(end), entries: undefined, items: undefined };
  }

  #scalar(written: string, start: number): YamlNode {
    const style = written[0] === '"' || written[0] === "'" ? 'quoted' : 'plain';
    return this.#node(scalarValue(written), style, start, start + written.length);
  }

  #collection(): YamlNode {
    const first = this.#lead as RegExpExecArray;
    const indent = (first[1] as string).length;
    const isMap = first[2] !== undefined;
    const node = this.#node(null, 'collection', first.index + indent, 0);
    const entries: YamlEntry[] = [];
    const items: YamlNode[] = [];
    for (let lead = this.#lead; lead?.[1]?.length === indent && (lead[2] !== undefined) === isMap; lead = this.#lead) {
      const name = lead[2];
      const keyStart = lead.index + indent;
      const keyEnd = name === undefined ? undefined : keyStart + name.length;
      const key = keyEnd === undefined ? undefined : this.#node(name, 'plain', keyStart, keyEnd);
      const value = this.#value(indent, keyEnd);
      if (key) entries.push({ name: name as string, key, node: value });
      else items.push(value);
      node.end = value.end;
    }
    node.value = isMap ? recordOf(entries) : items.map((item) => item.value);
    if (isMap) node.entries = entries;
    else node.items = items;
    return node;
  }

  /** `keyEnd` is undefined for an item of a list. */
  #value(indent: number, keyEnd: number | undefined): YamlNode {
    const start = this.#at;
    const written = this.#take(REST_OF_LINE)[1] as string;
    if (written !== '') {
      const first = written[0];
      const node =
        first === '|' || first === '>'
          ? this.#block(written, indent)
          : first === '['
            ? this.#flowList(written, start)
            : this.#wrapped(written, start, indent);
      this.#advance();
      return node;
    }
    if (keyEnd === undefined) throw DECLINED;
    this.#advance();
    const depth = this.#lead?.[1]?.length ?? -1;
    const isNested = depth > indent || (depth === indent && this.#lead?.[2] === undefined);
    return isNested ? this.#collection() : this.#node(null, 'plain', keyEnd, keyEnd);
  }

  /** A scalar with the more deeply indented lines that continue it, as formatters leave a long description. */
  #wrapped(firstLine: string, start: number, indent: number): YamlNode {
    let written = firstLine;
    let end = start + firstLine.length;
    while (this.text[this.#at + indent] === ' ') {
      WRAPPED_LINE.lastIndex = this.#at;
      const [line, margin = '', words = ''] = WRAPPED_LINE.exec(this.text) ?? [];
      if (!line || margin.length <= indent) break;
      if (written.endsWith('\\')) throw DECLINED;
      written += ` ${words}`;
      end = this.#at + margin.length + words.length;
      this.#at += line.length;
    }
    const node = this.#scalar(written, start);
    node.end = this.toFile(end);
    return node;
  }

  #flowList(written: string, start: number): YamlNode {
    const node = this.#node(null, 'collection', start, start + written.length);
    const items: YamlNode[] = [];
    FLOW_ITEM.lastIndex = 1;
    for (let isClosed = written === '[]'; !isClosed; ) {
      const match = FLOW_ITEM.exec(written);
      if (!match) throw DECLINED;
      items.push(this.#scalar(match[1] as string, start + written.indexOf(match[1] as string, match.index)));
      isClosed = match[2] !== undefined;
    }
    node.items = items;
    node.value = items.map((item) => item.value);
    return node;
  }

  #block(indicator: string, indent: number): YamlNode {
    const start = this.#at;
    const [block, margin = ''] = this.#take(BLOCK_LINES);
    const lines = block
      .replace(/\r/g, '')
      .split('\n')
      .map((line) => line.slice(margin.length));
    while (lines.at(-1) === '') lines.pop();
    const folds = indicator[0] === '>';
    const hasOddLine = lines.some((line) => line[0] === ' ' && (folds || line.trim() === ''));
    // A line of spaces shorter than the margin, or a comment, may or may not end the block.
    const mayGoOn = /^(?: +\r?\n| *#)/.test(this.text.slice(this.#at, this.#at + margin.length + 2));
    if (!/^[|>]-?$/.test(indicator) || margin.length <= indent || hasOddLine || mayGoOn) throw DECLINED;
    const literal = lines.join('\n');
    const value = folds ? literal.replace(/\n(\n*)/g, (_, blanks) => blanks || ' ') : literal;
    return this.#node(indicator.length === 1 ? `${value}\n` : value, 'block', start, start + block.trimEnd().length);
  }
}

export function parseSimpleYaml(text: string, toFile: (offset: number) => number): YamlNode | undefined {
  if (text.length > LONGEST || UNUSUAL.test(text)) return undefined;
  try {
    return new Reader(text, toFile).document();
  } catch (signal) {
    if (signal !== DECLINED) throw signal;
    return undefined;
  }
}
