import type { ParseError } from 'jsonc-parser';
import { asBuffer, decode } from '../host/host.ts';
import { library } from '../lazy/load.ts';
import { LIMITS } from '../spec/limits.ts';
import { type Range, rangeAt } from '../text/range.ts';
import { isString, once } from '../text/values.ts';
import type { Locatable, Place } from './place.ts';
import { Source } from './source.ts';

/** Strict JSON, as Claude Code reads it. Positions are worked out only when a finding needs one. */
export class JsonDocument implements Locatable {
  readonly source: Source;
  /** Undefined when the text is not JSON. */
  readonly value: unknown;
  /** It is JSON, but nested past the limit. */
  readonly isTooDeep: boolean = false;

  private readonly syntax = once(() => {
    const errors: ParseError[] = [];
    try {
      return { errors, tree: library('json').parseTree(this.source.head, errors, { disallowComments: true }) };
    } catch {
      // Nested past the call stack.
      return { errors, tree: undefined };
    }
  });

  /** Given a file's bytes, an edit to it keeps its byte-order mark. */
  constructor(path: string, content: string | Uint8Array) {
    this.source = isString(content)
      ? Source.ofText(path, content)
      : new Source(path, decode(content), asBuffer(content));
    try {
      const value = JSON.parse(this.source.head);
      this.isTooDeep = isDeeperThan(value, LIMITS.nesting);
      if (!this.isTooDeep) this.value = value;
    } catch {
      // `syntaxError` says why. The engine's own message would quote the text, secrets and all.
    }
  }

  syntaxError(): { reason: string; range: Range } {
    const [first] = this.syntax().errors;
    if (!first) return { reason: `nested more than ${LIMITS.nesting} levels deep`, range: rangeAt(0, 1) };
    const name = library('json').printParseErrorCode(first.error);
    const before = this.source.head.slice(0, first.offset).trimEnd();
    const isTrailingComma = before.endsWith(',') && /[\]}]/.test(this.source.head[first.offset] ?? '');
    if (isTrailingComma) return { reason: 'trailing comma', range: rangeAt(before.length - 1, 1) };
    const reason = name === 'InvalidCommentToken' ? 'comments are not allowed' : name.replace(/\B[A-Z]/g, ' $&');
    const isUtf16 = this.source.head.slice(0, 4).includes('\0');
    return {
      reason: isUtf16 ? 'saved as UTF-16, not UTF-8' : reason.toLowerCase(),
      range: rangeAt(first.offset, first.length),
    };
  }

  locate({ path, part }: Place): Range {
    const { tree } = this.syntax();
    for (let length = path.length; tree && length > 0; length--) {
      const node = library('json').findNodeAtLocation(tree, path.slice(0, length));
      if (!node) continue;
      const pointsAtKey = (part === 'key' || length < path.length) && node.parent?.type === 'property';
      const { offset, length: size } = (pointsAtKey && node.parent?.children?.[0]) || node;
      return rangeAt(offset, size);
    }
    return rangeAt(tree?.offset ?? 0, tree ? 1 : 0);
  }
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}
