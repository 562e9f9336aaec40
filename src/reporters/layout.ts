import { library } from '../lazy/load.ts';
import { printable } from '../text/printable.ts';

/** The SGR codes that switch each style on and off. Colour libraries open stdout as they load, which slows every start. */
const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  underline: [4, 24],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
};

export type Colours = Record<keyof typeof STYLES, (text: string) => string>;

/** How output to a person is laid out. */
export interface Screen {
  colours: Colours;
  /** Infinite when the output is not a terminal and `COLUMNS` is not set. */
  width: number;
}

export function screenOf(isColoured: boolean, width: number): Screen {
  const painters = Object.entries(STYLES).map(([name, [on, off]]) => [
    name,
    (text: string) => (isColoured ? `\x1b[${on}m${text}\x1b[${off}m` : text),
  ]);
  return { colours: Object.fromEntries(painters), width };
}

const NARROWEST = 24;

/** Terminal cells. Below U+0300, and for common punctuation and arrows, that is the length. */
export const widthOf = (text: string): number =>
  /^[ -\u02ff\u2010-\u2027\u2190-\u2193]*$/.test(text) ? text.length : library('width').stringWidth(text);

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** Breaks at spaces; a word longer than a line is left whole, so that paths can still be copied. */
export function wrap(text: string, width: number): string[] {
  const room = Math.max(width, NARROWEST);
  if (text.length * 2 <= room) return [text];
  const lines: string[] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const word of text.split(' ')) {
    const needed = widthOf(word);
    if (used + 1 + needed > room) [lines[lines.length], used] = [word, needed];
    else [lines[lines.length - 1], used] = [`${lines.at(-1)} ${word}`, used + 1 + needed];
  }
  return lines;
}

/** Users' text, made printable and wrapped, with every line after the first indented. */
export const hanging = (text: string, indent: number, width: number): string =>
  wrap(printable(text), width - indent).join(`\n${' '.repeat(indent)}`);
