import type { Definition } from '../../runtime/load/definition.ts';
import { code } from '../../text/words.ts';
import type { Site } from '../report.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith, fileWith } from '../support/examples.ts';
import { fewOthers } from '../support/sites.ts';

const beside = (description: string) => ({
  [AGENT]: agentWith('tools: Read'),
  '.claude/agents/tester.md': fileWith(`name: tester\ndescription: ${description}`),
});

const descriptionOf = ({ document }: Definition): Site => ({
  in: document,
  at: { path: ['description'], part: 'key' },
});

export const duplicateDescription: Rule = {
  id: 'duplicate-description',
  severity: 'info',
  summary: 'Two agents that load together have the same description',
  explanation:
    'Claude chooses an agent by its description, so it has only the names to tell these apart. Usually one file began as a copy of the other. Case and spacing make no difference. The finding is on the last of them, and links the others.',
  example: { bad: beside('Use after a change, to review it.'), good: beside('Use after a change, to test it.') },
  on: {
    sharedDescription({ definition, alike }, { report }) {
      const { others, names } = fewOthers(alike, definition, ({ id }) => code(id));
      report({
        ...descriptionOf(definition),
        subject: definition.id,
        message: `This is also the description of ${names}, so Claude has only the names to choose by. Say when to use this agent in particular.`,
        related: others.map((other) => ({ ...descriptionOf(other), message: 'The same description.' })),
      });
    },
  },
};
