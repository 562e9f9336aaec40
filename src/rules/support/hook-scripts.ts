import type { FaultyScript } from '../outcomes/scripts.ts';
import type { Report, Site } from '../report.ts';
import { AGENT, agentWith } from './examples.ts';

export const hookFails = ({ hook }: FaultyScript): string =>
  `the hook fails${hook.definition.onFailure === 'block' ? '' : ' and blocks nothing'}`;

/** A handler for a script's outcome, which serves wherever the hook is declared. */
export const reportingScript =
  (describe: (outcome: FaultyScript) => Pick<Report, 'message' | 'severity'>) =>
  (outcome: FaultyScript, { report }: { report(report: Report & Site): void }): void =>
    report({ ...outcome.site, subject: outcome.script.path, ...describe(outcome) });

export const IN_PROJECT = 'sh "$CLAUDE_PROJECT_DIR"/scripts/check.sh';

/** An example whose `Stop` hook runs a command, with or without scripts/check.sh. */
export const running = (command: string, script?: string): Record<string, string> => ({
  [AGENT]: agentWith(`hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}`),
  ...(script && { 'scripts/check.sh': script }),
});
