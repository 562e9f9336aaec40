import { lastAtOrBefore, textIn } from '../text/range.ts';
import { remember } from '../text/values.ts';
import type { MarkdownDocument } from './document.ts';
import { type Passage, passageFrom } from './markdown/passages.ts';
import { type Markup, PlainStart } from './markdown/plain.ts';
import { BoundedRemark, markupAt } from './markdown/remark.ts';
import { matchesIn, type Search } from './search.ts';

const OPENS_WITH_TAG = /^\s*<[\w-]+>\r?\n/;
/** A fence, comment or example has begun, or a code span is open on the last line. */
const MAY_BE_QUOTED = /```|~~~|<!--|<(?:example|pre|code)|\n[^`\n]*(?:`[^`\n]*`[^`\n]*)*`[^`\n]*$/i;

/**
 * Tells prose from code in a prompt. remark takes about as long on one whole prompt as everything else
 * takes on a hundred files, so it is shown only the passage around an offset that is in doubt.
 */
export class Prose {
  readonly text: string;
  readonly bodyStart: number;
  private readonly remark = new BoundedRemark();
  /** As far as any offset has been asked about. */
  private readonly passages: Passage[] = [];
  private readonly starts: number[] = [];
  private readonly plainStarts = new Map<Passage, PlainStart>();

  constructor(document?: MarkdownDocument) {
    this.text = document?.source.text() ?? '';
    this.bodyStart = document?.bodyStart ?? 0;
  }

  /** A search's matches in the body, in order. */
  matches(search: Search): RegExpExecArray[] {
    return matchesIn(this.text, this.bodyStart, search);
  }

  /** Whether Markdown makes of the text at `offset` what it looks like, rather than code, HTML or an escape. */
  is(markup: Markup, offset: number): boolean {
    const passage = this.passageAt(offset);
    if (!passage || passage.isOpaque) return false;
    const plain = remember(this.plainStarts, passage, () => new PlainStart(textIn(this.text, passage)));
    const within = offset - passage.start;
    if (plain.covers(within)) return plain.markupAt(within) === markup;
    if (!('tree' in passage)) passage.tree = this.remark.parse(textIn(this.text, passage));
    return markupAt(passage.tree, within) === markup;
  }

  /** Whether the words at `offset` are addressed to the agent: text, or what stands between tags such as `<rules>`. */
  isSaid(offset: number): boolean {
    const before = this.text.slice(this.passageAt(offset)?.start, offset);
    const isTagged = OPENS_WITH_TAG.test(before) && !MAY_BE_QUOTED.test(before);
    return isTagged || this.is('text', offset);
  }

  private passageAt(offset: number): Passage | undefined {
    const { passages, starts, text } = this;
    for (let start = passages.at(-1)?.end ?? this.bodyStart; start <= offset && start < text.length;) {
      const passage = passageFrom(text, start, this.remark);
      passages.push(passage);
      starts.push(start);
      start = passage.end;
    }
    return passages[lastAtOrBefore(starts, offset)];
  }
}
