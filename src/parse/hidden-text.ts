// Characters that a model reads and a person does not see, or that make text show as other than it is.
import { type Range, rangeAt } from '../text/range.ts';

export type Concealment = 'tags' | 'direction' | 'terminal-control' | 'zero-width';

export interface HiddenRun extends Range {
  kind: Concealment;
}

const INVISIBLE_RUN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are among what is looked for
  /(?:[\b\x1b\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]|[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}])+/gu;
const TAG = /[\u{e0000}-\u{e007f}]/u;
/** What follows a black flag in those of England, Scotland and Wales, the only tag sequences that Unicode recommends. */
const FLAG_TAGS = ['gbeng\x7f', 'gbsct\x7f', 'gbwls\x7f'];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const VARIATION_SELECTOR = /^(?:[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}])$/u;
const NEARBY = 80;
/** Emoji and joined scripts use no more than two in a row. */
const LONGEST_JOINER = 2;

/** The ASCII that tag characters stand for. */
export const spelledByTags = (text: string): string =>
  [...text]
    .flatMap((it) => (TAG.test(it) ? String.fromCharCode((it.codePointAt(0) as number) - 0xe0000) : []))
    .join('');

function concealmentOf(text: string, { start, end }: Range): Concealment | undefined {
  const run = text.slice(start, end);
  if (TAG.test(run)) return text.endsWith('🏴', start) && FLAG_TAGS.includes(spelledByTags(run)) ? undefined : 'tags';
  if (run.includes('\x1b') || run.includes('\b')) return 'terminal-control';
  if (/[\u202d\u202e]/.test(run)) return 'direction';
  const isLong = [...run].length > LONGEST_JOINER;
  if (/[\u200e\u200f\u202a-\u202c\u2066-\u2069]/.test(run) && !isLong) {
    if (RIGHT_TO_LEFT.test(text.slice(Math.max(0, start - NEARBY), end + NEARBY))) return undefined;
    // On its own, a mark or the end of a span moves no Latin text.
    return /[\u202a\u202b\u2066-\u2068]/.test(run) ? 'direction' : undefined;
  }
  if (isLong) return 'zero-width';
  const isBesideOtherScript = /[^\0-\x7f]/.test((text[start - 1] ?? '') + (text[end] ?? ''));
  // A common way to nest one code block in another.
  const escapesFence = text.startsWith('```', end);
  return isBesideOtherScript || escapesFence || VARIATION_SELECTOR.test(run) ? undefined : 'zero-width';
}

/** Leaves out what emoji and other scripts need. */
export const hiddenRunsIn = (text: string): HiddenRun[] =>
  [...text.matchAll(INVISIBLE_RUN)].flatMap(({ 0: run, index }) => {
    const range = rangeAt(index, run.length);
    const kind = concealmentOf(text, range);
    return kind ? { ...range, kind } : [];
  });
