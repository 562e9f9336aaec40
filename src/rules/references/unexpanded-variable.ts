import { isRecord, isString } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const unexpandedVariable: Rule = {
  id: 'unexpanded-variable',
  severity: 'info',
  summary: "An inline server's `env` refers to a variable",
  explanation:
    'Claude Code expands `${NAME}` in .mcp.json, but not in a server inside an agent: the server gets those very characters. A local server inherits the environment anyway.',
  example: {
    bad: 'mcpServers:\n  - db:\n      command: db-mcp\n      env:\n        DB_TOKEN: ${DB_TOKEN}',
    good: 'mcpServers:\n  - db:\n      command: db-mcp',
  },
  on: {
    inlineServer({ name, inline, path }, { report }) {
      for (const [key, value] of Object.entries(isRecord(inline.env) ? inline.env : {})) {
        const variable = isString(value) && /\$\{\w+/.exec(value)?.[0];
        if (!variable) continue;
        report({
          at: { path: [...path, name, 'env', key], part: 'key' },
          message: `Claude Code does not expand ${code(`${variable}}`)} in an inline server. Leave it out, since the server inherits the environment, or define the server in .mcp.json.`,
        });
      }
    },
  },
};
