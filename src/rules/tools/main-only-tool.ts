import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const mainOnlyTool: Rule = {
  id: 'main-only-tool',
  severity: 'warning',
  summary: 'A listed tool is never given to subagents',
  explanation:
    'A subagent cannot ask the user a question, enter plan mode, run a workflow or schedule a wake-up. An agent that has an `initialPrompt`, or that settings name as the `agent`, is taken to run as the main agent and is not reported.',
  example: { bad: 'tools: Read, AskUserQuestion', good: 'tools: Read' },
  on: {
    mainOnlyTool(entry, { report }) {
      const unless = entry.name === 'ExitPlanMode' ? ' without `permissionMode: plan`' : '';
      report({
        at: entry.place,
        message: `Claude Code never gives ${code(entry.name)} to a subagent${unless}. Remove it, unless this runs with \`claude --agent\`.`,
      });
    },
  },
};
