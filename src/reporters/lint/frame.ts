import type { Finding } from '../../engine/finding.ts';
import { maskedThrough, WITHHELD } from '../../engine/masking.ts';
import { printable } from '../../text/printable.ts';
import { lineAt } from '../../text/range.ts';
import { shorten } from '../../text/words.ts';
import { type Screen, widthOf } from '../layout.ts';

const USUAL_WIDTH = 100;

const shown = (text: string): string => printable(text.replaceAll('\t', '  '));

/** The first line of a finding, with the range marked under it. Secrets are masked; JSON files are not shown at all. */
export function codeFrame(
  { source, range }: Finding,
  lineNumber: number,
  indent: number,
  { colours, width }: Screen,
): string {
  if (!source.path.endsWith('.md') || range.start === range.end) return '';
  if (source.leadsOut) return `${colours.dim(`${' '.repeat(indent)}${lineNumber} │ ${WITHHELD}`)}\n`;
  const text = maskedThrough(source, range);
  const line = lineAt(text, range.start);
  const piece = (start: number, end: number) => text.slice(start, Math.min(end, line.end));
  if (piece(line.start, line.start + 80).includes('\0')) return '';

  const gutter = `${' '.repeat(indent)}${lineNumber} │ `;
  const room = Math.max(20, Math.min(width, USUAL_WIDTH) - gutter.length);
  const lead = shown(piece(line.start, range.start));
  const before = lead.length > room / 2 ? `…${lead.slice(-Math.floor(room / 3))}` : lead;
  const left = room - widthOf(before);
  const rest = shorten(shown(piece(range.start, range.start + left + 1)), left);
  const marked = Math.min(widthOf(rest), widthOf(shown(piece(range.start, Math.min(range.end, range.start + left)))));
  const marks = ' '.repeat(widthOf(before)) + colours.red('^'.repeat(Math.max(1, marked)));
  return `${colours.dim(gutter)}${before}${rest}\n${colours.dim(gutter.replace(/\d/g, ' '))}${marks}\n`;
}
