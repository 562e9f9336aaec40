import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';

const repositoryWith = (files: string[]) => ({
  [AGENT]: agentWith('tools: Read'),
  'agentlint.json': JSON.stringify({ overrides: [{ files, policy: { denyAccess: ['shell'] } }] }),
});

/** The engine raises this rule's findings, since rules do not see the configuration. */
export const unusedOverride: Rule = {
  id: 'unused-override',
  severity: 'warning',
  summary: 'An override in the configuration matches no agent',
  explanation:
    'Its rules and policy apply to nothing, usually because an agent was moved or renamed, or the glob has a slip. Only a run over the whole repository reports it.',
  example: { bad: repositoryWith(['agents/reviewer.md']), good: repositoryWith(['.claude/agents/reviewer.md']) },
};
