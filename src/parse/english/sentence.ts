// Just enough English to tell what a prompt says to its agent from what it forbids, quotes or says of others.

const LONGEST_SENTENCE = 200;
const LONGEST_LIST = 2000;

const NEGATION = /\b(?:not|never|no|nor|cannot|avoid|without|unavailable|forbidden|prohibited)\b|n['’]t\b|❌/i;
const WRAP = /(?<=[\w,`])\r?\n[ \t]*(?=[a-z])/g;
const LIST_ITEM = /^\s*(?:[-*+•]|\d+[.)])\s/;

export const isNegated = (text: string): boolean => NEGATION.test(text);

/** From the start of its sentence or line up to an offset. */
export function sentenceBefore(text: string, offset: number): string {
  const recent = text.slice(Math.max(0, offset - LONGEST_SENTENCE), offset);
  return recent
    .slice(recent.lastIndexOf('\n') + 1)
    .split(/[.;!?]\** /)
    .at(-1) as string;
}

/** The same, with the line above where the sentence was wrapped from it. */
export function unwrappedSentenceBefore(text: string, offset: number): string {
  const recent = text.slice(Math.max(0, offset - LONGEST_SENTENCE), offset + 1).replace(WRAP, ' ');
  return sentenceBefore(recent, recent.length - 1);
}

/** From an offset to the end of its sentence or line. */
export const sentenceFrom = (text: string, offset: number): string =>
  text.slice(offset, offset + LONGEST_SENTENCE).split(/[.;!?]\**(?:\s|$)|\n/, 1)[0] as string;

/** The lines that say what the one at an offset is: its heading, and whatever ends in a colon to open its list. */
export function introductionsOf(text: string, bodyStart: number, offset: number): string[] {
  const [own = '', ...above] = text
    .slice(Math.max(bodyStart, offset - LONGEST_LIST), offset)
    .split('\n')
    .reverse();
  const indentOf = (line: string) => line.search(/\S|$/);
  const heading = above.find((line) => /^#+ /.test(line));
  const leadIn = above.find(
    (line) => line.trim() !== '' && (indentOf(line) < indentOf(own) || !(LIST_ITEM.test(line) || indentOf(line) > 0)),
  );
  const opensList = LIST_ITEM.test(own) && leadIn !== undefined && /[:*>]\s*$/.test(leadIn);
  return [heading ?? '', opensList ? sentenceBefore(leadIn, leadIn.length) : ''];
}
