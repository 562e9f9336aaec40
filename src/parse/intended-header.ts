// The header as its author sees it, for files where Claude Code reads another or none.
import { library } from '../lazy/load.ts';
import { FIELD_NAMES } from '../spec/fields.ts';
import { lineAt, linesIn, nextLineAt, type Range, textIn } from '../text/range.ts';
import type { MarkdownDocument } from './document.ts';

const SEARCHED_CHARACTERS = 8192;
const NEARBY_LINES = 12;
const DASHES = /^\s*(?:-{3,}|[–—]+-*)(?:[a-z]+|\s*#.*)?\s*$/;
const CODE_FENCE = /^\s*(?:```|~~~)/;

/** The field that a line sets at the left margin, if any. */
export function fieldOnLine(line: string): string | undefined {
  const key = /^([A-Za-z]+):(?:\s|$)/.exec(line)?.[1];
  return key !== undefined && FIELD_NAMES.includes(key) ? key : undefined;
}

/** Whether a header, valid or not, sets enough of an agent's fields to have been meant as one. */
export function hasAgentFields(head: string): boolean {
  const has = (keys: string) => new RegExp(`(?:^|[{,])[ \\t]*["']?(?:${keys})["']?[:：]`, 'im').test(head);
  const marks = [has('name'), has('description'), has('tools|disallowedTools|model|maxTurns|permissionMode')];
  return marks.filter(Boolean).length >= 2;
}

export interface MisplacedHeader {
  /** The line meant to open the header; undefined when the fields simply begin. */
  opening?: Range;
  firstField: Range;
  /** The opening line of a code block around the header. */
  codeFence?: Range;
}

/** Finds `name:` and `description:` lines that were meant as a header, in a file that does not start with one. */
export function findMisplacedHeader(text: string): MisplacedHeader | undefined {
  const lines = linesIn(text, { start: 0, end: Math.min(text.length, SEARCHED_CHARACTERS) }).filter(
    (line) => textIn(text, line).trim() !== '',
  );
  const texts = lines.map((line) => textIn(text, line));
  const [first, second] = lines;
  if (first && second && DASHES.test(texts[0] as string) && /\w["']?:/.test(texts[1] as string)) {
    return { opening: first, firstField: second };
  }
  const start = texts.findIndex((line) => fieldOnLine(line));
  if (start < 0) return undefined;

  const hasOpening = DASHES.test(texts[start - 1] ?? '');
  const codeFences = lines.slice(0, start).filter((line) => CODE_FENCE.test(textIn(text, line)));
  const codeFence = codeFences.length % 2 === 1 ? codeFences.at(-1) : undefined;
  // A code block further down is an example in a document, not a header.
  const top = /^#+ /.test(texts[0] as string) ? second : first;
  if (codeFence ? codeFence !== top : !hasOpening && start > 1) return undefined;
  const length = codeFence ? texts.slice(start).findIndex((line) => CODE_FENCE.test(line)) : NEARBY_LINES;
  const fields = texts.slice(start, length < 0 ? undefined : start + length).map(fieldOnLine);
  if (!fields.includes('name') || !fields.includes('description')) return undefined;
  return { opening: hasOpening ? lines[start - 1] : undefined, firstField: lines[start] as Range, codeFence };
}

const ignoringData = { parse: () => ({}) };

/** Where the header ends for gray-matter, GitHub and most editors: at dashes that start a line. */
function conventionalEnd(text: string): number | undefined {
  // The text starts with a bare fence, so no language is named. Passing options also turns gray-matter's cache off.
  const { matter } = library('front-matter').matter(text, {
    engines: { yaml: ignoringData, javascript: ignoringData },
  });
  const end = '---'.length + matter.length + 1;
  return end < text.length ? end : undefined;
}

/** The header text that Claude Code takes for prompt, because three dashes come before the closing line. */
export function findLostHeader({ source, header }: MarkdownDocument): Range | undefined {
  if (!header || source.head[header.closing.start - 1] === '\n') return undefined;
  const text = source.text();
  const end = conventionalEnd(text);
  if (end === undefined) return undefined;
  const restOfLine = text.slice(header.closing.end, lineAt(text, header.closing.end).end);
  const following = text.slice(nextLineAt(text, header.closing.end), end);
  const continues = following === '' || /^(?:\r?\n)*(?:[ \t]+\S|[\w-]+:(?:\s|$))/.test(following);
  return continues || /[^\s-]/.test(restOfLine) ? { start: header.closing.end, end } : undefined;
}
