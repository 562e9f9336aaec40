/** Offsets in UTF-16 code units, into text without its byte-order mark. The end is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** 1-based. */
export interface Position {
  line: number;
  column: number;
}

export const contains = (range: Range, offset: number): boolean => range.start <= offset && offset < range.end;

export const rangeAt = (start: number, length: number): Range => ({ start, end: start + length });

export const textIn = (text: string, range: Range): string => text.slice(range.start, range.end);

export const lineStartAt = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** The offset just past the line break that ends the line at `offset`. */
export const nextLineAt = (text: string, offset: number): number => text.indexOf('\n', offset) + 1 || text.length;

/** The line around `offset`, without its line break. */
export function lineAt(text: string, offset: number): Range {
  const start = lineStartAt(text, offset);
  let end = text.indexOf('\n', offset);
  if (end < 0) end = text.length;
  return { start, end: end > start && text[end - 1] === '\r' ? end - 1 : end };
}

export function linesIn(text: string, within: Range): Range[] {
  const lines: Range[] = [];
  for (let offset = within.start; offset < within.end; offset = nextLineAt(text, offset)) {
    const { start, end } = lineAt(text, offset);
    lines.push({ start, end: Math.min(end, within.end) });
  }
  return lines;
}

export const lineEndingOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** The index of the last of the ascending `offsets` that is at or before `offset`, or -1. */
export function lastAtOrBefore(offsets: readonly number[], offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] as number) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Lines are counted only as far as they are asked about, and most findings are on the first few. */
export function positionsIn(text: string): (offset: number) => Position {
  const lineStarts = [0];
  let nextBreak = text.indexOf('\n');
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = text.indexOf('\n', nextBreak + 1))
      lineStarts.push(nextBreak + 1);
    const index = lastAtOrBefore(lineStarts, offset);
    return { line: index + 1, column: offset - (lineStarts[index] as number) + 1 };
  };
}
