import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const literalSecret: Rule = {
  id: 'literal-secret',
  severity: 'warning',
  summary: 'A server, hook or prompt holds what looks like a credential',
  explanation:
    'Agent files are committed and shared. Hooks and local servers inherit the environment, and .mcp.json expands `${NAME}`, so the value can live there. In a prompt or description, only known forms of token and private keys are reported. agentlint never prints the value.',
  example: {
    bad: 'mcpServers:\n  - db:\n      command: db-mcp\n      env:\n        DB_TOKEN: made-up-4f9a2c71',
    good: 'mcpServers:\n  - db:\n      command: db-mcp',
  },
  on: {
    secretInCommand({ field, at }, { report }) {
      report({
        at,
        subject: field,
        message: `This looks like a literal secret in ${code(field)}, readable by anyone who has the file. Keep it in the environment, which hooks and local servers inherit, and replace it if it was ever committed.`,
      });
    },
    tokenInText({ field, at }, { report }) {
      report({
        at,
        subject: field ?? 'prompt',
        message: `This looks like a literal secret in ${field ? code(field) : 'the prompt'}, which Claude Code sends to the model. Name an environment variable instead, and replace it if it was ever committed.`,
      });
    },
  },
};
