import type { Diagnostic } from '../../engine/diagnostic.ts';
import { RULES_BY_ID } from '../../rules/index.ts';
import type { Severity } from '../../rules/report.ts';
import { printable } from '../../text/printable.ts';
import { groupBy } from '../../text/values.ts';
import { markdownCode, markdownMessage, markdownTable, markdownText } from '../markdown.ts';
import { fromRoot, type LintOutput, summaryLine } from './context.ts';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };
/** A step's summary may hold 1 MiB. */
const MOST_SUMMARY_ROWS = 300;

const escapeData = (text: string): string =>
  printable(text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A'));
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** GitHub shows only ten annotations of each level for a step, so the worst and rarest come first. */
function worstFirst(diagnostics: Diagnostic[]): Diagnostic[] {
  const rank = ({ severity, ruleId }: Diagnostic) =>
    Object.keys(COMMANDS).indexOf(severity) * 2 + (RULES_BY_ID.get(ruleId)?.folds ? 1 : 0);
  return [...groupBy(diagnostics, rank)].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}

export function github(output: LintOutput): string {
  const annotations = worstFirst(output.report.diagnostics).map(
    ({ severity, file, line, endLine, column, endColumn, ruleId, message }) => {
      // GitHub takes columns only within one line.
      const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
      return `::${COMMANDS[severity]} file=${escapeProperty(fromRoot(output, file))},line=${line},endLine=${endLine}${columns},title=${ruleId}::${escapeData(message)}\n`;
    },
  );
  // The runner also reads its older `##[command]` form anywhere in a line that is not already a command.
  return `${annotations.join('')}${summaryLine(output.report).replaceAll('##[', '## [')}\n`;
}

export function jobSummary(output: LintOutput): string {
  const diagnostics = worstFirst(output.report.diagnostics);
  const rows = diagnostics
    .slice(0, MOST_SUMMARY_ROWS)
    .map(({ severity, file, line, ruleId, message }) => [
      severity,
      markdownCode(`${fromRoot(output, file)}:${line}`),
      markdownMessage(message),
      ruleId,
    ]);
  const table = rows.length > 0 ? `\n${markdownTable(['Severity', 'Place', 'Finding', 'Rule'], rows)}` : '';
  const more = diagnostics.length > rows.length ? `\nThe log has ${diagnostics.length - rows.length} more.\n` : '';
  return `### agentlint\n\n${markdownText(summaryLine(output.report))}\n${table}${more}\n`;
}
