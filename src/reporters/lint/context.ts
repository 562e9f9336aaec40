import path from 'node:path';
import type { LintReport, Tally } from '../../engine/analysis.ts';
import { relativeTo } from '../../host/paths.ts';
import { count, figure, list } from '../../text/words.ts';
import { coverageNotes } from '../coverage.ts';
import type { Screen } from '../layout.ts';

export interface LintOutput {
  report: LintReport;
  screen: Screen;
  cwd: string;
  /** What CI formats give paths relative to. */
  root: string;
}

export const fromRoot = ({ cwd, root }: LintOutput, file: string): string =>
  cwd === root ? file : relativeTo(root, path.resolve(cwd, file));

const tallied = ({ errors, warnings, infos }: Tally): string =>
  [errors && count(errors, 'error'), warnings && count(warnings, 'warning'), infos && count(infos, 'note')]
    .filter(Boolean)
    .join(', ');

/** What was checked and found. */
export function verdict({ summary }: LintReport): string {
  const { files, callers, baselined, only } = summary;
  const clear = only ? 'nothing found' : files + callers > 0 ? 'no problems' : 'nothing to report';
  const hidden = baselined > 0 ? ` (${figure(baselined)} in the baseline)` : '';
  const kinds = [(files > 0 || callers === 0) && count(files, 'agent file'), callers > 0 && count(callers, 'caller')];
  const narrowed = only ? ` for ${list(only.rules)} alone` : '';
  const leftOut = only && tallied(only.leftOut);
  const checked = `Checked ${kinds.filter(Boolean).join(' and ')}${narrowed}: ${tallied(summary) || clear}${hidden}.`;
  return leftOut ? `${checked} Left out by --only: ${leftOut}.` : checked;
}

/** The one line that every run ends with. */
export const summaryLine = (report: LintReport): string => [verdict(report), ...coverageNotes(report)].join(' ');
