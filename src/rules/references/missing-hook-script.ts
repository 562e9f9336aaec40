import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { hookFails, IN_PROJECT, reportingScript, running } from '../support/hook-scripts.ts';

export const missingHookScript: Rule = {
  id: 'missing-hook-script',
  severity: 'warning',
  summary: 'A hook runs a script that is not in the project or plugin',
  explanation:
    "A hook that cannot start does not block anything, so a missing guard fails open. A relative path, or one under `$CLAUDE_PROJECT_DIR` or `$CLAUDE_PLUGIN_ROOT`, is checked, as the command or as what an interpreter runs. So are the subagent and worktree hooks of a project's settings and of plugins.",
  example: { bad: running(IN_PROJECT), good: running(IN_PROJECT, 'npm test\n') },
  on: {
    missingScript: reportingScript((outcome) => ({
      message:
        outcome.fault === 'no-plugin'
          ? `\`CLAUDE_PLUGIN_ROOT\` is set only for a plugin's own hooks, so ${hookFails(outcome)}. Start the path with \`$CLAUDE_PROJECT_DIR\`.`
          : `${code(outcome.script.path)} does not exist, so ${hookFails(outcome)}. Add the script, or correct the path.`,
    })),
  },
};
