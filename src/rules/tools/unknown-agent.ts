import type { Rule } from '../rule.ts';
import { missReport } from '../support/references.ts';

export const unknownAgent: Rule = {
  id: 'unknown-agent',
  severity: 'warning',
  summary: '`Agent(…)` names an agent that does not load',
  explanation:
    "Under `claude --agent`, only the agents in the parentheses can be spawned, so one that does not exist leaves a gap. A plugin's agent needs its full id.",
  example: {
    bad: 'tools: Read, Agent(Explorer)\ninitialPrompt: Start.',
    good: 'tools: Read, Agent(Explore)\ninitialPrompt: Start.',
  },
  fixes: 'unsafe',
  on: {
    missedSpawn(reference, context) {
      context.report(missReport(reference, context, 'it cannot be spawned'));
    },
  },
};
