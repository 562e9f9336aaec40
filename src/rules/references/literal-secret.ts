import { textIn } from '../../text/range.js';
import { findSecrets } from '../../text/secrets.js';
import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';

export const literalSecret: Rule = {
  id: 'literal-secret',
  severity: 'warning',
  summary: 'An inline server or hook holds what looks like a credential',
  explanation:
    'Agent files are committed and shared. Hooks and local servers inherit the environment, and .mcp.json expands `${NAME}`, so the value can live there. agentlint never prints it.',
  example: {
    bad: 'mcpServers:\n  - db:\n      command: db-mcp\n      env:\n        DB_TOKEN: made-up-4f9a2c71',
    good: 'mcpServers:\n  - db:\n      command: db-mcp',
  },
  when: ['hooks', 'mcpServers'],
  checkAgent({ definition, head, report }) {
    for (const field of ['mcpServers', 'hooks']) {
      if (!definition.fields[field]) continue;
      const range = definition.document.locate({ path: [field] });
      for (const { start, end } of findSecrets(textIn(head, range))) {
        const at = { start: range.start + start, end: range.start + end };
        report({
          at,
          subject: field,
          message: `This looks like a literal secret in ${code(field)}, readable by anyone who has the file. Keep it in the environment, which hooks and local servers inherit, and replace it if it was ever committed.`,
        });
      }
    }
  },
};
