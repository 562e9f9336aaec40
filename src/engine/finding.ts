import type { ActiveRule } from '../config/config.ts';
import type { Locatable } from '../parse/place.ts';
import type { Source } from '../parse/source.ts';
import type { Report, Severity, Site } from '../rules/report.ts';
import type { Rule } from '../rules/rule.ts';
import type { Range } from '../text/range.ts';
import { maskedReport } from './masking.ts';

export interface Location {
  source: Source;
  range: Range;
}

/** A rule's report, placed in its file and given its severity. */
export interface Finding extends Location {
  rule: Rule;
  severity: Severity;
  report: Report;
}

export function locate({ in: document, at }: Site): Location {
  return { source: document.source, range: 'path' in at ? document.locate(at) : { start: at.start, end: at.end } };
}

/** The severity before any configuration. */
export const levelOf = (rule: Rule, report: Report): Severity =>
  report.severity ?? (rule.severity === 'off' ? 'info' : rule.severity);

export function toFinding({ rule, severity }: ActiveRule, report: Report, document: Locatable): Finding {
  const { source, range } = locate({ in: report.in ?? document, at: report.at });
  // What works as written stays advice, however strict the rule's configuration.
  return {
    rule,
    report: maskedReport(report, source),
    source,
    range,
    severity: report.severity === 'info' ? 'info' : (severity ?? levelOf(rule, report)),
  };
}
