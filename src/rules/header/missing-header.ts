import type { Rule } from '../rule.ts';
import { AGENT } from '../support/examples.ts';

export const missingHeader: Rule = {
  id: 'missing-header',
  severity: 'warning',
  summary: 'Markdown in an agents folder has no agent header',
  explanation:
    'Claude Code takes a file without a `name` for documentation and skips it without a word. Files named like documentation, such as README.md, are not reported.',
  example: { bad: { [AGENT]: '# Reviewer\n\nReview the change.\n' }, good: 'tools: Read' },
  on: {
    skippedDocumentation(markdown, { report }) {
      report({
        at: { path: [] },
        subject: '',
        message: `${markdown.header ? 'The header has no agent fields' : 'The file has no header'}, so Claude Code skips it. To make it an agent, start it with \`name\` and \`description\` between \`---\` lines.`,
      });
    },
  },
};
