import { promptTargetExists } from '../../runtime/resolve/files.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withPrompt } from '../support/examples.ts';

export const unexpandedImport: Rule = {
  id: 'unexpanded-import',
  severity: 'warning',
  summary: 'The prompt imports a file with `@`',
  explanation:
    'That works in CLAUDE.md and in commands. In an agent the text stays as written and the file is not loaded. Each file is reported once, and code is not searched.',
  example: { bad: withPrompt('Follow @docs/style.md'), good: withPrompt('Read docs/style.md first, and follow it.') },
  on: {
    fileImport({ text, target, at }, { agent, report }) {
      const missing = promptTargetExists(agent, target) === false ? ', and there is no such file' : '';
      report({
        at,
        message: `Claude Code does not expand ${code(text)} in an agent${missing}. Tell the agent to read the file, or preload it as a skill.`,
      });
    },
  },
};
