import { createHash } from 'node:crypto';
import type { Severity } from '../../rules/report.ts';
import { printableJson } from '../../text/printable.ts';
import { fromRoot, type LintOutput } from './context.ts';

const SEVERITIES: Record<Severity, string> = { error: 'major', warning: 'minor', info: 'info' };

/** GitLab's Code Quality report. It compares branches by fingerprint, so that leaves out the line. */
export function gitlab(output: LintOutput): string {
  const seen = new Map<string, number>();
  const issues = output.report.diagnostics.map(({ ruleId, severity, message, file, line, endLine }) => {
    const path = fromRoot(output, file);
    const identity = JSON.stringify([path, ruleId, message]);
    const occurrence = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, occurrence);
    return {
      description: message,
      check_name: ruleId,
      fingerprint: createHash('sha256')
        .update(identity + occurrence)
        .digest('hex'),
      severity: SEVERITIES[severity],
      location: { path, lines: { begin: line, end: endLine } },
    };
  });
  return printableJson(issues);
}
