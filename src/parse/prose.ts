import type { Nodes } from 'mdast';
import { library } from '../lazy/load.js';
import { LIMITS } from '../spec/limits.js';
import { contains, lastAtOrBefore, lineAt, lineStartAt, nextLineAt, type Range } from '../text/range.js';
import { remember } from '../text/values.js';
import type { MarkdownDocument } from './document.js';
import { nextMatch, type Search } from './outline.js';

/** What Markdown makes of the text at an offset. */
export type Markup = 'text' | 'link';

/** Where all that comes before an offset in its paragraph is this simple, remark need not be asked. */
const LEADS_PLAINLY_TO: Record<Markup, RegExp> = {
  text: /^[^`<\\[]*$/,
  link: /^(?:[^`<\\[]|\[[^`<\\[\]]*\])*\[[^`<\\[\]]*$/,
};
const CODE_SPAN = /(?<![`\\])`[^`]+`(?!`)/g;
const INDENTED = /^(?:[-*+>\d.) ]* {4}|\s*\t)/;

const CODE_FENCE = /(`{3,}|~{3,})(.*)/g;
const BEFORE_FENCE = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?$/;
/** remark's time grows steeply with nesting, and no real sentence starts or nests like this. */
const PATHOLOGICAL = /^(?:[ \t]*(?:[-*+>]|\d{1,9}[.)])){12}|(?:[[*_<(!]\s?){24}/m;

function fencedBlocks(text: string, bodyStart: number): Range[] {
  const blocks: Range[] = [];
  let open: { start: number; fence: string } | undefined;
  CODE_FENCE.lastIndex = bodyStart;
  for (let match = CODE_FENCE.exec(text); match; match = CODE_FENCE.exec(text)) {
    const [line, fence = '', info = ''] = match;
    const start = lineStartAt(text, match.index);
    if (!BEFORE_FENCE.test(text.slice(start, match.index))) continue;
    if (!open) {
      if (!info.includes('`')) open = { start, fence };
    } else if (fence.startsWith(open.fence) && info.trim() === '') {
      blocks.push({ start: open.start, end: match.index + line.length });
      open = undefined;
    }
  }
  return open ? [...blocks, { start: open.start, end: text.length }] : blocks;
}

function markupAt(node: Nodes, offset: number): Markup | undefined {
  if (node.type === 'link' || node.type === 'image' || node.type === 'definition') return 'link';
  if (node.type === 'text') return 'text';
  const inner = ('children' in node ? node.children : []).find(({ position }) =>
    contains({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 }, offset),
  );
  return inner ? markupAt(inner, offset) : undefined;
}

/**
 * Tells prose from code in a prompt. remark takes about as long on one whole prompt as everything else
 * takes on a hundred files, so it is shown only the paragraph around an offset that is in doubt.
 */
export class Prose {
  readonly text: string;
  readonly bodyStart: number;
  private slices?: Map<number, Nodes | undefined>;
  private fenced?: { blocks: Range[]; starts: number[] };

  constructor(document?: MarkdownDocument) {
    this.text = document?.source.text() ?? '';
    this.bodyStart = document?.bodyStart ?? 0;
  }

  /** A search's matches in the body, in order. */
  matches({ pattern, clues }: Search): RegExpExecArray[] {
    const { text } = this;
    const found: RegExpExecArray[] = [];
    for (const clue of clues) {
      for (
        let at = nextMatch(text, this.bodyStart, pattern, clue);
        at >= 0;
        at = nextMatch(text, at + 1, pattern, clue)
      ) {
        pattern.lastIndex = at;
        found.push(pattern.exec(text) as RegExpExecArray);
      }
    }
    return found.sort((a, b) => a.index - b.index);
  }

  /** Whether Markdown makes of the text at `offset` what it looks like, rather than code, HTML or an escape. */
  is(markup: Markup, offset: number): boolean {
    if (this.isFenced(offset)) return false;
    const { start, end } = this.sliceAround(offset);
    const before = this.text.slice(start, offset);
    if (LEADS_PLAINLY_TO[markup].test(before.replace(CODE_SPAN, 'code')) && !INDENTED.test(before)) return true;
    this.slices ??= new Map();
    if (this.slices.size === LIMITS.markdownSlices) return false;
    const tree = remember(this.slices, start, () => {
      const slice = this.text.slice(start, end);
      return PATHOLOGICAL.test(slice) ? undefined : library('markdown').markdown.parse(slice);
    });
    return tree !== undefined && markupAt(tree, offset - start) === markup;
  }

  isFenced(offset: number): boolean {
    if (!this.fenced) {
      const found = fencedBlocks(this.text, this.bodyStart);
      this.fenced = { blocks: found, starts: found.map(({ start }) => start) };
    }
    const { blocks, starts } = this.fenced;
    const block = blocks[lastAtOrBefore(starts, offset)];
    return block !== undefined && contains(block, offset);
  }

  /** The paragraph or list item around an offset. */
  private sliceAround(offset: number): Range {
    // Only so much is looked at, or a very long line would be scanned for each place in it.
    const floor = Math.max(this.bodyStart, offset - LIMITS.markdownSlice / 2);
    const text = this.text.slice(floor, offset + LIMITS.markdownSlice / 2);
    const lineFrom = (start: number) => text.slice(start, lineAt(text, start).end);
    const isBreak = (start: number) => lineFrom(start).trim() === '' || this.isFenced(floor + start);
    const startsBlock = (start: number) => /^\s*(?:[-*+#|]|\d+[.)])/.test(lineFrom(start));

    let start = lineStartAt(text, offset - floor);
    while (start > 0 && !startsBlock(start) && !isBreak(lineStartAt(text, start - 1))) {
      start = lineStartAt(text, start - 1);
    }
    let end = nextLineAt(text, offset - floor);
    while (end < text.length && !startsBlock(end) && !isBreak(end)) end = nextLineAt(text, end);
    // Cut out of its list, a nested item's indentation would make it a code block.
    if (startsBlock(start)) start += lineFrom(start).search(/\S/);
    return { start: floor + start, end: floor + end };
  }
}
