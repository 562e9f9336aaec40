import { decode } from '../host/host.ts';
import { type Position, positionsIn, type Range } from '../text/range.ts';
import { rememberingLast } from '../text/values.ts';

const decoded = rememberingLast((bytes: Buffer) => decode(bytes));
const asLatin1 = rememberingLast((bytes: Buffer) => bytes.toString('latin1'));

/** A file that findings can point into. Most findings lie in its head, so the rest is decoded only on demand. */
export class Source {
  /** Absolute, or a label such as `<--agents>` for text that came from a flag. */
  readonly path: string;
  /** A prefix of the text. */
  readonly head: string;
  readonly bytes: Buffer;
  /** It is really outside the repository, so its text is neither shown nor changed. */
  readonly leadsOut: boolean;
  private positionsInHead?: (offset: number) => Position = undefined;

  constructor(path: string, head: string, bytes: Buffer, leadsOut = false) {
    this.path = path;
    this.head = head;
    this.bytes = bytes;
    this.leadsOut = leadsOut;
  }

  static ofText(path: string, text: string): Source {
    return new Source(path, text, Buffer.from(text));
  }

  text(): string {
    return decoded(this.bytes);
  }

  /** One character for each byte, which takes no decoding and serves to look for ASCII. */
  undecoded(): string {
    return asLatin1(this.bytes);
  }

  /** New text for this file, with its byte-order mark if it had one. */
  encode(text: string): Buffer {
    const [first, second, third] = this.bytes;
    return Buffer.from(first === 0xef && second === 0xbb && third === 0xbf ? `\ufeff${text}` : text);
  }

  /** A prefix of the text that holds `range`. */
  textThrough(range: Range): string {
    return range.end <= this.head.length ? this.head : this.text();
  }

  /** Positions for offsets up to `end`. */
  positions(end: number): (offset: number) => Position {
    if (end > this.head.length) return positionsIn(this.text());
    this.positionsInHead ??= positionsIn(this.head);
    return this.positionsInHead;
  }
}
