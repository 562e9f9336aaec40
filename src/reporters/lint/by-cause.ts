// Many findings on one screen: each message once, with where it is. Only what is shown is placed or wrapped.
import { spanMaker } from '../../engine/diagnostic.ts';
import type { Finding } from '../../engine/finding.ts';
import { printable } from '../../text/printable.ts';
import { type Group, groupBy } from '../../text/values.ts';
import { count, figure } from '../../text/words.ts';
import { hanging, type Screen } from '../layout.ts';
import { codeFrame } from './frame.ts';
import { ruleTable } from './rule-table.ts';
import { toneOf } from './style.ts';

/** Findings of one rule and level that say the same. */
type Cause = Group<Finding>;

interface Density {
  places: number;
  isFramed?: boolean;
  isSpaced: boolean;
}

const INDENT = 2;
const LEVELS = ['error', 'warning', 'info'];
const LINES_FOR_AN_ERROR = 5;
const MOST_CAUSES_OF_A_RULE = 3;
/** From roomy to tight. */
const DENSITIES: Group<Density> = [
  { places: 3, isSpaced: true },
  { places: 2, isSpaced: true },
  { places: 1, isSpaced: true },
  { places: 1, isSpaced: false },
];

export const linesIn = (text: string): number => text.split('\n').length - 1;
const largestFirst = (a: unknown[], b: unknown[]): number => b.length - a.length;

/** By level, and within one the rules that fire on nearly every file last. */
function rankedRules(findings: Finding[]): Group<Finding>[] {
  const rank = ([{ severity, rule }]: Group<Finding>) => LEVELS.indexOf(severity) * 2 + (rule.folds ? 1 : 0);
  return [...groupBy(findings, ({ rule }) => rule).values()]
    .flatMap((ofRule) => [...groupBy(ofRule, ({ severity }) => severity).values()])
    .sort((a, b) => rank(a) - rank(b) || largestFirst(a, b));
}

const causesAmong = (findings: Finding[]): Cause[] =>
  [...groupBy(findings, ({ report }) => report.message).values()].sort(largestFirst);

function causeWriter(cwd: string, screen: Screen): (cause: Cause, density: Density) => string {
  const spanOf = spanMaker(cwd);
  const margin = ' '.repeat(INDENT);
  return (cause, { places, isFramed, isSpaced }) => {
    const [{ severity, rule, report }] = cause;
    const label = cause.length > 1 ? `${severity} ×${figure(cause.length)}` : severity;
    const tag = `[${rule.id}]`;
    const message = hanging(`${label} ${report.message} ${tag}`, INDENT, screen.width).slice(label.length, -tag.length);
    const shown = cause.slice(0, places).map((finding, index) => {
      const { file, line, column } = spanOf(finding);
      const more = index === places - 1 && cause.length > places ? ` and ${figure(cause.length - places)} more` : '';
      const frame = isFramed && index === 0 ? codeFrame(finding, line, 2 * INDENT, screen) : '';
      return `${margin}${screen.colours.underline(printable(`${file}:${line}:${column}`))}${more}\n${frame}`;
    });
    return `${toneOf(screen, severity)(label)}${message}${screen.colours.dim(tag)}\n${shown.join('')}${isSpaced ? '\n' : ''}`;
  };
}

type Writer = ReturnType<typeof causeWriter>;

/** Each rule's commonest cause comes before any rule's second. */
function causesThatFit(
  rules: Cause[][],
  room: number,
  write: Writer,
): { text: string; left: number; hasEveryRule: boolean } {
  const firsts = rules.flatMap((causes) => causes.slice(0, 1));
  const fits = (density: Density) => linesIn(firsts.map((cause) => write(cause, density)).join('')) <= room;
  const density = DENSITIES.find(fits) ?? (DENSITIES.at(-1) as Density);
  const texts = new Map<Cause, string>();
  let free = density.isSpaced ? room : room - 1;
  const rounds = rules.length === 1 ? room : density.isSpaced ? MOST_CAUSES_OF_A_RULE : 1;
  const inTurn = Array.from({ length: rounds }, (_, round) =>
    rules.flatMap((causes) => causes.slice(round, round + 1)),
  );
  for (const cause of inTurn.flat()) {
    const text = write(cause, density);
    free -= linesIn(text);
    if (free < 0) break;
    texts.set(cause, text);
  }
  const all = rules.flat();
  const text = all.map((cause) => texts.get(cause) ?? '').join('');
  const left = all.reduce((sum, cause) => sum + (texts.has(cause) ? 0 : cause.length), 0);
  return {
    text: text && !density.isSpaced ? `${text}\n` : text,
    left,
    hasEveryRule: firsts.every((cause) => texts.has(cause)),
  };
}

/** Errors in full, then the other causes, then a table by rule: in `room` lines, and a few more for each error. */
export function byCause(findings: Finding[], mendable: Finding[], room: number, cwd: string, screen: Screen): string {
  const write = causeWriter(cwd, screen);
  const rules = rankedRules(findings);
  const byIsError = groupBy(rules, ([{ severity }]) => severity === 'error');
  const [errorRules = [], otherRules = []] = [byIsError.get(true), byIsError.get(false)];
  const table = `${ruleTable(rules, mendable, screen)}\n`;
  const hint = (left: number) => {
    const onlyCounted = left > 0 ? `${count(left, 'finding is', 'findings are')} only in the table. ` : '';
    const text = `${onlyCounted}For more, add --all or --only RULE.`;
    return otherRules.length > 0 ? `${screen.colours.dim(hanging(text, 0, screen.width))}\n` : '';
  };

  const errorRoom = LINES_FOR_AN_ERROR * errorRules.reduce((sum, { length }) => sum + length, 0);
  const free = room + errorRoom - linesIn(table + hint(findings.length));
  const [errorCauses, otherCauses] = [errorRules.flatMap(causesAmong), otherRules.map(causesAmong)];
  const laidOut = (isFramed: boolean) => {
    const errors = errorCauses
      .map((cause) => write(cause, { places: cause.length, isFramed, isSpaced: true }))
      .join('');
    const spare = free - linesIn(errors);
    // However much room the errors leave, the rest stays one screen.
    const others = causesThatFit(otherCauses, Math.min(room, spare), write);
    return { text: errors + others.text + table + hint(others.left), fits: spare >= 0 && others.hasEveryRule };
  };
  // Every error and every place of it is shown, whatever room that takes. Only the code frames give way.
  const framed = laidOut(true);
  return framed.fits || errorCauses.length === 0 ? framed.text : laidOut(false).text;
}
