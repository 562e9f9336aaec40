import type { Analysis } from '../../engine/analysis.ts';
import { count, figure } from '../../text/words.ts';
import { coverageNotes } from '../coverage.ts';
import { hanging, type Screen } from '../layout.ts';
import { byCause, linesIn } from './by-cause.ts';
import { byFile } from './by-file.ts';
import { verdict } from './context.ts';

/** Up to this many findings are shown one by one. */
const FEW = 10;
/** What a folded run may take besides its errors, with a line to spare for `--fix` to say what it did. */
const MOST_LINES = 59;

function mendsLine({ findings, mendable, report }: Analysis): string[] {
  const { fixable, baselined } = report.summary;
  const fresh = baselined > 0 ? new Set(findings) : undefined;
  const hidden = fresh ? mendable.filter((it) => !fresh.has(it)).length : 0;
  if (hidden === mendable.length) return [];
  const mends = [
    fixable.safe > 0 && `--fix mends ${figure(fixable.safe)}`,
    fixable.unsafe > 0 &&
      `--fix --unsafe-fixes mends ${fixable.atMost ? 'up to ' : ''}${figure(fixable.unsafe)}${fixable.safe > 0 ? ' more' : ''}`,
  ].filter(Boolean);
  return [
    `${mends.join('; ')}${hidden > 0 ? `, counting ${figure(hidden)} in the baseline` : ''}. Add --diff to preview.`,
  ];
}

function ending(analysis: Analysis, { colours, width }: Screen): string {
  const { report } = analysis;
  const { errors, warnings, only, staleBaseline } = report.summary;
  const isClear = warnings + (only ? only.leftOut.errors + only.leftOut.warnings : 0) === 0;
  const tone = errors > 0 ? colours.red : isClear ? colours.green : colours.yellow;
  const stale = `${count(staleBaseline, 'baseline entry is', 'baseline entries are')} no longer needed; run \`agentlint baseline --prune\`.`;
  const notes = [coverageNotes(report).join(' '), ...mendsLine(analysis), staleBaseline > 0 ? stale : ''].filter(
    Boolean,
  );
  return [
    colours.bold(tone(hanging(verdict(report), 0, width))),
    ...notes.map((note) => hanging(note, 0, width)),
    '',
  ].join('\n');
}

export interface PrettyOptions {
  /** Show every finding, however many. */
  all?: boolean;
  /** Show only errors. */
  quiet?: boolean;
}

export function pretty(analysis: Analysis, screen: Screen, { all, quiet }: PrettyOptions): string {
  const { cwd } = analysis.workspace.machine.host;
  const findings = quiet ? analysis.findings.filter(({ severity }) => severity === 'error') : analysis.findings;
  const end = ending(analysis, screen);
  const isInOneFile = findings[0]?.source.path === findings.at(-1)?.source.path;
  if (all || findings.length <= FEW || isInOneFile) return byFile(findings, cwd, screen) + end;
  return byCause(findings, analysis.mendable, MOST_LINES - linesIn(end), cwd, screen) + end;
}
