// Cuts Markdown into passages that mean the same alone as in their document, so that remark need read only the one
// that matters. Nothing here decides a doubtful case: that is left to remark, and a property test holds the two equal.
import type { Root } from 'mdast';
import { lineAt, type Range } from '../../text/range.ts';
import { type BoundedRemark, childAt } from './remark.ts';

export interface Passage extends Range {
  /** It is code, or is past what remark may be asked. */
  isOpaque?: true;
  /** With offsets from `start`. */
  tree?: Root;
}

/** Where a block starts afresh, unless code or HTML is still open. HTML that opens with a tag ends at a blank line. */
const AFTER_BLANK_LINE = /\n[ \t]*\r?\n(?=[^ \t\r\n])/g;
const BLOCK_START = new RegExp(`${AFTER_BLANK_LINE.source}|\\n(?=\`{3,}[^\`\\n]*\\n|[-*+] \\S|#{1,6} )`, 'g');

const TAG_LINE = /^[ \t>*+\d.)-]*</m;
const MAY_STAY_OPEN = /^[ \t>*+\d.)-]*(?:```|~~~|<(?:[!?]|pre|script|style|textarea))/im;

/** Three backticks, and the next three, evenly indented: this is closed wherever it stands. */
const EVEN_FENCES = /^( {0,3})```[^`\r\n]*\r?\n(?:(?:\1(?![ \t]*```).*)?\r?\n)*\1```[ \t]*(?:\r?\n|(?![\s\S]))/gm;

/** At the top level, a fence runs to the first line that has as many backticks and nothing else. */
const TOP_FENCE = /(`{3,})[^`\r\n]*\r?\n(?:.*\r?\n)*? {0,3}\1`*[ \t]*(?:\r?\n|(?![\s\S]))/y;

/** A comment that is a whole line leaves nothing open. */
const COMMENT_LINES = /^<!--.*-->[ \t]*$/gm;

function next(boundary: RegExp, text: string, from: number): number {
  boundary.lastIndex = from;
  return boundary.test(text) ? boundary.lastIndex : text.length;
}

/** Shows remark more and more, until the line after the passage is not swallowed by code or HTML. */
function settledByRemark(text: string, { start, end }: Range, remark: BoundedRemark): Passage {
  for (; ; end = next(AFTER_BLANK_LINE, text, start + Math.ceil((end - start) * 1.5))) {
    const tree = remark.parse(text.slice(start, lineAt(text, end).end));
    if (!tree) return { start, end: text.length, isOpaque: true };
    const last = childAt(tree, end - start);
    const isOpen = (last?.type === 'code' || last?.type === 'html') && last.position?.start.offset !== end - start;
    if (!isOpen) return { start, end, tree };
  }
}

/** The passage that begins at `start`, which is the start of the Markdown or the end of another passage. */
export function passageFrom(text: string, start: number, remark: BoundedRemark): Passage {
  TOP_FENCE.lastIndex = start;
  if (TOP_FENCE.test(text)) return { start, end: TOP_FENCE.lastIndex, isOpaque: true };
  const blockEnd = next(BLOCK_START, text, start);
  const hasTag = TAG_LINE.test(text.slice(start, blockEnd));
  const end = hasTag ? next(AFTER_BLANK_LINE, text, start) : blockEnd;
  const content = text.slice(start, end);
  const isInDoubt =
    end < text.length &&
    MAY_STAY_OPEN.test(hasTag ? content.replace(COMMENT_LINES, '') : content.replace(EVEN_FENCES, ''));
  return isInDoubt ? settledByRemark(text, { start, end }, remark) : { start, end };
}
