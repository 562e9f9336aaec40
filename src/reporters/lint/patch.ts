import type { FileChange } from '../../engine/fixer.ts';
import { decode } from '../../host/host.ts';
import { relativeTo } from '../../host/paths.ts';
import { library } from '../../lazy/load.ts';
import { maskerOfQuotes, maskText } from '../../text/mask.ts';
import { printable, printableLines } from '../../text/printable.ts';
import type { Screen } from '../layout.ts';

/** A unified diff of one file, with secrets masked. */
export function patchOf({ path, before, after }: Omit<FileChange, 'mended'>, cwd: string, { colours }: Screen): string {
  const file = printable(relativeTo(cwd, path));
  const old = maskText(decode(before));
  // A fix may move a secret out of the place that marked it as one.
  const now = maskerOfQuotes(decode(before), old)(maskText(decode(after)));
  const lines = printableLines(library('diff').createTwoFilesPatch(`a/${file}`, `b/${file}`, old, now)).split('\n');
  const paint = (line: string) =>
    line.startsWith('+') ? colours.green(line) : line.startsWith('-') ? colours.red(line) : line;
  return lines
    .slice(lines.findIndex((line) => line.startsWith('---')))
    .map(paint)
    .join('\n');
}
