import { DEFAULT_AGENT } from '../../spec/built-in-agents.ts';
import type { Rule } from '../rule.ts';
import { missReport } from '../support/references.ts';

const skill = (agent: string) => ({
  '.claude/skills/survey/SKILL.md': `---\ndescription: Surveys the code.\ncontext: fork\nagent: ${agent}\n---\nList the modules.\n`,
});

export const forkUnknownAgent: Rule = {
  id: 'fork-unknown-agent',
  severity: 'error',
  summary: 'A forking skill names an agent that does not load',
  explanation:
    "With `context: fork`, the `agent` of a skill or command must be an exact id: the same case, and with its plugin's prefix even inside that plugin. Otherwise Claude Code runs `general-purpose`, which has every tool. A near miss is an error; a name that may exist out of sight is a warning.",
  example: { bad: skill('explore'), good: skill('Explore') },
  fixes: 'unsafe',
  on: {
    missedFork(reference, context) {
      const severity = reference.outcome.kind === 'near-miss' ? undefined : 'warning';
      context.report({
        severity,
        ...missReport(reference, context, `the skill runs in \`${DEFAULT_AGENT}\`, with every tool`),
      });
    },
  },
};
