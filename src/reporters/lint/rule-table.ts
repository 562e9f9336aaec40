import type { Finding } from '../../engine/finding.ts';
import { type Group, groupBy } from '../../text/values.ts';
import { figure } from '../../text/words.ts';
import type { Screen } from '../layout.ts';
import { SEVERITY_WIDTH, toneOf } from './style.ts';

/** A row for each group, which is one rule's findings at one level. */
export function ruleTable(groups: Group<Finding>[], mendable: Finding[], screen: Screen): string {
  const ruleWidth = Math.max(...groups.map(([{ rule }]) => rule.id.length));
  const row = (level: string, rule: string, findings: string, files: string, fixes: string) =>
    `${level}${rule.padEnd(ruleWidth)}${findings.padStart(10)}${files.padStart(8)}  ${fixes}`.trimEnd();
  const mends = new Set(mendable);
  const rows = groups.map((findings) => {
    const [{ severity, rule }] = findings;
    const mended = groupBy(
      findings.filter((it) => mends.has(it)),
      ({ report }) => report.fix?.safety,
    );
    return row(
      toneOf(screen, severity)(severity.padEnd(SEVERITY_WIDTH)),
      rule.id,
      figure(findings.length),
      figure(new Set(findings.map(({ source }) => source.path)).size),
      [...mended].map(([safety, { length }]) => `${figure(length)} ${safety}`).join(', '),
    );
  });
  const head = row('Level'.padEnd(SEVERITY_WIDTH), 'Rule', 'Findings', 'Files', mends.size > 0 ? 'Fixes' : '');
  return `${[screen.colours.bold(head), ...rows].join('\n')}\n`;
}
