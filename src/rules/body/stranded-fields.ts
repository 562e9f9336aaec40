import { code, list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { withPrompt } from '../support/examples.ts';

export const strandedFields: Rule = {
  id: 'stranded-fields',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'Header fields stand in the prompt',
  explanation:
    'Only the first `---` block is a header. A second block, or fields after the closing line, are prompt text. It is an error when a restriction on tools is lost, and otherwise a warning. The first kilobyte of the prompt is searched, outside code blocks.',
  example: { bad: withPrompt('tools: Read\n\nReview the change.', ''), good: withPrompt('Review the change.') },
  on: {
    strandedFields({ at, fields, edits }, { definition, report }) {
      const lost = fields.filter((field) => !(field in definition.fields));
      const widens = lost.includes('tools') || lost.includes('disallowedTools');
      report({
        at,
        severity: widens ? undefined : 'warning',
        message: `${list(fields.map(code))} ${fields.length > 1 ? 'are' : 'is'} below the header, where Claude Code takes it for prompt text${lost.includes('tools') ? ', so the agent gets every tool' : ''}. Move it into the header.`,
        fix: lost.length === fields.length ? unsafeFix('Move into the header', edits) : undefined,
      });
    },
  },
};
