import { code } from '../../text/words.ts';
import type { FaultyScript } from '../outcomes/scripts.ts';
import type { Report } from '../report.ts';
import type { Rule } from '../rule.ts';
import { hookFails, IN_PROJECT, reportingScript, running } from '../support/hook-scripts.ts';

const under = (folder: string, { script }: FaultyScript): string =>
  code(`"${folder}"/${script.path.replace(/^\.\//, '')}`);

function describe(outcome: FaultyScript): Pick<Report, 'message' | 'severity'> {
  const script = code(outcome.script.path);
  if (outcome.fault === 'relative') {
    return {
      severity: 'info',
      message: `${script} is looked for in the working directory, so after a \`cd\` ${hookFails(outcome)}. Write ${under('$CLAUDE_PROJECT_DIR', outcome)}.`,
    };
  }
  return {
    message: outcome.inPlugin
      ? `${script} is looked for in the user's working directory, and not in the plugin, so ${hookFails(outcome)}. Write ${under('$CLAUDE_PLUGIN_ROOT', outcome)}.`
      : `${script} is looked for where Claude Code starts, and is not in this folder, so ${hookFails(outcome)}. Start Claude Code in the script's project, or write ${under('$(git rev-parse --show-toplevel)', outcome)}.`,
  };
}

export const relativeHookScript: Rule = {
  id: 'relative-hook-script',
  severity: 'warning',
  summary: "A hook's script is found only from one working directory",
  explanation:
    "Hooks run in the session's working directory, and `$CLAUDE_PROJECT_DIR` is the folder that it started in. This is a warning where the script is not found from here, or is a plugin's own; otherwise it is advice.",
  example: { bad: running('sh scripts/check.sh', 'npm test\n'), good: running(IN_PROJECT, 'npm test\n') },
  on: { unanchoredScript: reportingScript(describe) },
};
