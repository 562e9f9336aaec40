import { lineAt, type Range, textIn } from '../text/range.ts';

/** Where the cursor is in a header, worked out from indentation, since a header being typed seldom parses. */
export interface Cursor {
  /** The keys above it, outermost first. */
  parents: string[];
  /** The key on its line, if that has its colon. */
  key?: string;
  isInValue: boolean;
  isListItem: boolean;
  /** The word being typed or pointed at. */
  word: Range;
}

const LINE = /^([ \t]*(?:- +)*)(?:([\w.-]+):(?: |$))?/;

export function cursorAt(text: string, offset: number): Cursor | undefined {
  const line = lineAt(text, offset);
  const above = text.slice(0, line.start).split(/\r?\n/).slice(0, -1);
  if (!/^\ufeff?---\s*$/.test(above[0] ?? '') || above.slice(1).some((it) => it.startsWith('---'))) return undefined;
  const content = textIn(text, line);
  if (/^\s*#|^---/.test(content)) return undefined;

  const [, lead = '', key] = LINE.exec(content) ?? [];
  const parents: string[] = [];
  let depth = lead.length;
  for (const earlier of above.slice(1).reverse()) {
    const [, earlierLead = '', earlierKey] = LINE.exec(earlier) ?? [];
    if (!earlierKey || earlierLead.length >= depth) continue;
    parents.unshift(earlierKey);
    depth = earlierLead.length;
  }
  const column = offset - line.start;
  const isInValue = key !== undefined && column > lead.length + key.length;
  const isWordCharacter = (character = '') => (isInValue || !key ? /[\w.:*-]/ : /[\w.-]/).test(character);
  const word = { start: offset, end: offset };
  while (
    word.start > line.start + lead.length &&
    isWordCharacter(text[word.start - 1]) &&
    !(isInValue && word.start === line.start + lead.length + (key?.length ?? 0) + 1)
  )
    word.start--;
  while (word.end < line.end && isWordCharacter(text[word.end])) word.end++;
  return { parents, key, isInValue, isListItem: lead.includes('-'), word };
}
