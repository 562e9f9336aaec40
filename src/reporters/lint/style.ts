import type { Severity } from '../../rules/report.ts';
import type { Screen } from '../layout.ts';

export const SEVERITY_WIDTH = 'warning '.length;

export const toneOf = ({ colours }: Screen, severity: Severity) =>
  ({ error: colours.red, warning: colours.yellow, info: colours.cyan })[severity];
