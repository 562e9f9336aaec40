import { decode } from '../host/host.ts';
import { type Position, positionsIn, type Range } from '../text/range.ts';

/** Findings come file by file, so keeping the last text spares both decoding it for each and holding every file's. */
let latest: { source: Source; text: string } | undefined;
let latestUndecoded: typeof latest;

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
    if (latest?.source !== this) latest = { source: this, text: decode(this.bytes) };
    return latest.text;
  }

  /** One character for each byte, which takes no decoding and serves to look for ASCII. */
  undecoded(): string {
    if (latestUndecoded?.source !== this) latestUndecoded = { source: this, text: this.bytes.toString('latin1') };
    return latestUndecoded.text;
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
