import type { Diagnostic } from '../../engine/diagnostic.ts';
import { printable } from '../../text/printable.ts';
import type { LintOutput } from './context.ts';

export const compactLine = ({ file, line, column, severity, message, ruleId }: Diagnostic): string =>
  `${printable(`${file}:${line}:${column}: ${severity}: ${message}`)} [${ruleId}]\n`;

export const compact = ({ report }: LintOutput): string => report.diagnostics.map(compactLine).join('');
