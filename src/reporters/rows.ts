import { isString } from '../text/values.ts';
import { hanging, type Screen } from './layout.ts';

/** A row with no lines is left out. */
export type Row = [label: string, lines: (string | false | null | undefined)[]];

const LABEL_WIDTH = 13;
const USUAL_WIDTH = 100;

/** Labelled rows, as a dry-run shows them. The one labelled `alarming` is red. */
export function rowsAsText(rows: Row[], { colours, width }: Screen, alarming?: string): string[] {
  return rows.flatMap(([label, lines]) =>
    lines.filter(isString).map((line, index) => {
      const text = hanging(line, LABEL_WIDTH, Math.min(width, USUAL_WIDTH));
      return (
        colours.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH)) + (label === alarming ? colours.red(text) : text)
      );
    }),
  );
}
