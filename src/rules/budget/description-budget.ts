import type { Definition } from '../../runtime/load/definition.ts';
import { DESCRIPTION_TOKEN_BUDGET } from '../../spec/release.ts';
import { estimateTokens } from '../../text/tokens.ts';
import { count } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { wholeHeader } from '../support/examples.ts';

const described = (description: string) => wholeHeader(`name: reviewer\ndescription: ${description}`);

export const descriptionBudget: Rule = {
  id: 'description-budget',
  severity: 'warning',
  options: { tokens: DESCRIPTION_TOKEN_BUDGET },
  summary: 'The descriptions together pass 15,000 tokens',
  explanation:
    'Every description is in the main conversation from its first turn, and past this total Claude Code warns at start-up. The count is an estimate, and the finding is put on the longest description.',
  example: {
    bad: described('Use after any change to any file, however small, to look it over with great care.'),
    good: described('Use after a change.'),
    config: { rules: { 'description-budget': ['warning', { tokens: 10 }] } },
  },
  on: {
    roster(agents, { tree, report, optionsFor }) {
      let total = 0;
      let longest: Definition | undefined;
      for (const agent of agents) {
        total += estimateTokens(agent.description);
        const isOurs = agent.scope !== 'managed' && (agent.scope !== 'user' || tree.scope === 'user');
        if (isOurs && agent.description.length > (longest?.description.length ?? 0)) longest = agent;
      }
      if (!longest || !tree.byId().get(longest.id)?.includes(longest)) return;
      const budget = optionsFor(longest.path).tokens as number;
      if (total <= budget) return;
      report({
        in: longest.document,
        at: { path: ['description'], part: 'key' },
        message: `The descriptions of ${count(agents.length, 'agent')} come to about ${count(total, 'token')}, over the budget of ${count(budget, 'token')}, and every session pays for them. This is the longest; move detail into the prompts.`,
      });
    },
  },
};
