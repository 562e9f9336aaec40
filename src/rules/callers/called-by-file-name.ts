import type { Rule } from '../rule.ts';
import { missReport } from '../support/references.ts';

const project = (name: string) => ({
  '.claude/agents/review.md':
    '---\nname: critic\ndescription: Use after a change.\nmodel: haiku\nmaxTurns: 5\n---\nReview the change.\n',
  'CLAUDE.md': `Before a commit, use the ${name} agent.\n`,
});

export const calledByFileName: Rule = {
  id: 'called-by-file-name',
  severity: 'warning',
  summary: "Prose calls an agent by its file's name, and its `name` differs",
  explanation:
    'Claude sees each agent\'s `name`, and never its file. Told to "use the review agent" when that agent is named `critic`, it has to guess.',
  example: { bad: project('review'), good: project('critic') },
  fixes: 'unsafe',
  on: {
    missedInProse(reference, context) {
      context.report(missReport(reference, context, 'Claude has to guess which agent is meant'));
    },
  },
};
