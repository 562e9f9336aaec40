import { relativeTo } from '../host/paths.ts';
import type { Source } from '../parse/source.ts';
import type { Fix, Severity } from '../rules/report.ts';
import type { Position } from '../text/range.ts';
import { type Finding, type Location, locate } from './finding.ts';

/** Positions are 1-based, columns count UTF-16 code units, and the end is exclusive. */
export interface Span {
  /** Relative to the working directory, with forward slashes. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Diagnostic extends Span {
  ruleId: string;
  severity: Severity;
  message: string;
  fix?: Pick<Fix, 'title' | 'safety'>;
  related?: (Span & { message: string })[];
}

/** The one place where offsets become lines and columns. */
export function spanMaker(cwd: string): (location: Location) => Span {
  let last: { source: Source; file: string; reach: number; positionAt(offset: number): Position } | undefined;
  return ({ source, range }) => {
    if (last?.source !== source || range.end > last.reach) {
      const reach = range.end > source.head.length ? Number.POSITIVE_INFINITY : source.head.length;
      last = { source, reach, file: relativeTo(cwd, source.path), positionAt: source.positions(range.end) };
    }
    const start = last.positionAt(range.start);
    const end = last.positionAt(range.end);
    return { file: last.file, line: start.line, column: start.column, endLine: end.line, endColumn: end.column };
  };
}

export function toDiagnostics(findings: Finding[], cwd: string): Diagnostic[] {
  const [spanOf, relatedSpanOf] = [spanMaker(cwd), spanMaker(cwd)];
  return findings.map((finding) => {
    const { message, fix, related } = finding.report;
    const { file, line, column, endLine, endColumn } = spanOf(finding);
    const diagnostic: Diagnostic = {
      ruleId: finding.rule.id,
      severity: finding.severity,
      message,
      file,
      line,
      column,
      endLine,
      endColumn,
    };
    if (fix) diagnostic.fix = { title: fix.title, safety: fix.safety };
    if (related?.length)
      diagnostic.related = related.map((site) => ({ ...relatedSpanOf(locate(site)), message: site.message }));
    return diagnostic;
  });
}
