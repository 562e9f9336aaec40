import { asBuffer, decode, type ReadFailure } from '../host/host.ts';
import { LIMITS } from '../spec/limits.ts';
import { lineAt, type Range, rangeAt } from '../text/range.ts';
import { isRecord, rememberingLast, type ValuePath } from '../text/values.ts';
import { Outline } from './outline.ts';
import { findWord, type Locatable, type Place } from './place.ts';
import { type Repair, readYaml } from './repair.ts';
import { Source } from './source.ts';
import { isYamlError, type YamlEntry, type YamlNode } from './yaml/node.ts';

/** Why Claude Code reads no fields from a file. */
export type HeaderFault =
  | { kind: 'unreadable'; detail: string }
  | { kind: 'limit'; reason: string; offset: number }
  | { kind: 'utf-16' | 'bare-cr' | 'absent' | 'unclosed' | 'not-a-map' }
  | { kind: 'syntax'; reason: string; offset: number; blockedByCrlf: boolean };

export interface Header {
  yaml: Range;
  /** The three dashes at which Claude Code ends the header. */
  closing: Range;
  /** The size of the file up to the end of that line. */
  headBytes: number;
  root?: YamlNode;
  repair?: Repair;
}

const FENCE = '---';
const FENCE_BYTES = Buffer.from(FENCE);
const OPENING = /^---\s*\n/;
const LINE_FEED = 0x0a;

const outlineOf = rememberingLast(({ header, source, bodyStart }: MarkdownDocument) => {
  const { head, bytes } = source;
  return new Outline(source, header ? header.headBytes - Buffer.byteLength(head.slice(bodyStart)) : bytes.length);
});

/** A Markdown file with a YAML header, split and read as Claude Code does it. */
export class MarkdownDocument implements Locatable {
  readonly source: Source;
  readonly header?: Header;
  readonly fault?: HeaderFault;
  readonly fields: Record<string, unknown>;

  constructor(source: Source, header?: Header, fault?: HeaderFault) {
    this.source = source;
    this.header = header;
    this.fault = fault;
    this.fields = isRecord(header?.root?.value) ? header.root.value : {};
  }

  get bodyStart(): number {
    return this.header?.closing.end ?? 0;
  }

  /** The same file, turned away for being past a limit. */
  refused(reason: string): MarkdownDocument {
    const header = this.header && { ...this.header, root: undefined, repair: undefined };
    return new MarkdownDocument(this.source, header, { kind: 'limit', reason, offset: 0 });
  }

  body(): string {
    return this.source.text().slice(this.bodyStart).trim();
  }

  outline(): Outline {
    return outlineOf(this);
  }

  /** The entry or item at a path; `exact` is false when only a prefix of the path is written out. */
  find(path: ValuePath): { node?: YamlNode; entry?: YamlEntry; exact: boolean } {
    let node = this.header?.root;
    let entry: YamlEntry | undefined;
    for (const step of path) {
      const nextEntry = node?.entries?.findLast(({ name }) => name === step);
      const next = typeof step === 'number' ? node?.items?.[step] : nextEntry?.node;
      if (!next) return { node, entry, exact: false };
      node = next;
      entry = nextEntry;
    }
    return { node, entry, exact: node !== undefined };
  }

  locate(place: Place): Range {
    const { node, entry, exact } = this.find(place.path);
    if (!node || node === this.header?.root)
      return this.header ? rangeAt(0, FENCE.length) : lineAt(this.source.head, 0);
    const pointsAtKey = place.part === 'key' || !exact || node.start === node.end;
    const { start, end } = entry && pointsAtKey ? entry.key : (findWord(this.source.head, node, place) ?? node);
    return { start, end };
  }
}

/** The length in bytes of the text up to the end of the line that closes the header, if the file has one. */
function headLength(bytes: Buffer): number {
  const opening = bytes[0] === 0xef ? 3 : 0;
  const closing = bytes[opening] === FENCE.charCodeAt(0) ? bytes.indexOf(FENCE_BYTES, opening + FENCE.length) : -1;
  return closing < 0 ? bytes.length : bytes.indexOf(LINE_FEED, closing) + 1 || bytes.length;
}

function faultWithoutOpening(bytes: Uint8Array, head: string): HeaderFault {
  const hasUtf16Mark = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  if (hasUtf16Mark || /^\0?-\0-\0-/.test(head)) return { kind: 'utf-16' };
  return { kind: /^---[ \t]*\r/.test(head) ? 'bare-cr' : 'absent' };
}

export function unreadableDocument(path: string, { failure, detail }: ReadFailure): MarkdownDocument {
  const fault: HeaderFault =
    failure === 'too-large'
      ? { kind: 'limit', reason: 'The file is larger than 1 MiB, so Claude Code skips it', offset: 0 }
      : { kind: 'unreadable', detail };
  return new MarkdownDocument(new Source(path, '', Buffer.alloc(0), failure === 'outside'), undefined, fault);
}

export function parseDocument(path: string, bytes: Uint8Array, leadsOut = false): MarkdownDocument {
  const buffer = asBuffer(bytes);
  const headBytes = headLength(buffer);
  const head = decode(buffer, headBytes);
  const source = new Source(path, head, buffer, leadsOut);

  const start = OPENING.exec(head)?.[0].length;
  if (start === undefined) return new MarkdownDocument(source, undefined, faultWithoutOpening(bytes, head));
  const end = head.indexOf(FENCE, start);
  if (end < 0) return new MarkdownDocument(source, undefined, { kind: 'unclosed' });

  const header: Header = {
    yaml: { start, end },
    closing: rangeAt(end, FENCE.length),
    headBytes,
    root: undefined,
    repair: undefined,
  };
  if (end - start > LIMITS.headerCharacters) {
    return new MarkdownDocument(source, header).refused(
      `The header is longer than ${LIMITS.headerCharacters} characters`,
    );
  }
  const { result, repair, blockedByCrlf = false } = readYaml(head, header.yaml);
  header.repair = repair;
  if (isYamlError(result)) {
    const offset = Math.min(result.offset, end);
    const fault: HeaderFault =
      result.error === 'limit'
        ? { kind: 'limit', reason: `The header ${result.reason}`, offset }
        : { kind: 'syntax', reason: result.reason, offset, blockedByCrlf };
    return new MarkdownDocument(source, header, fault);
  }
  header.root = result;
  const isMap = result.value === null || isRecord(result.value);
  return new MarkdownDocument(source, header, isMap ? undefined : { kind: 'not-a-map' });
}
