import { accessWords } from '../../runtime/readers/reasons.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';
import { byReaders } from '../support/readers.ts';

export const readerReplacesAgent: Rule = {
  id: 'reader-replaces-agent',
  severity: 'warning',
  summary: 'Another program runs a different file under this name',
  explanation:
    "`.github/agents` wins a name or a file name in Copilot CLI, and `.cursor/agents` wins a name in Cursor. A change to Claude Code's file then does nothing there. A link to the file, or an exact copy, is not reported.",
  example: {
    bad: { [AGENT]: agentWith('tools: Read'), '.github/agents/reviewer.agent.md': agentWith('tools: [execute]') },
    good: { [AGENT]: agentWith('tools: Read') },
    config: { readers: ['copilot'] },
  },
  on: {
    replacedInReaders(views, { report, show }) {
      const clauses = byReaders(views, ({ standing, difference }, names) => {
        const gained = difference?.gained.map(({ access }) => access) ?? [];
        const more = gained.length > 0 ? `, which can also ${accessWords(gained)}` : '';
        return `in ${names} by ${show(standing.by.document.source.path)}${more}`;
      });
      report({
        at: { path: ['name'] },
        message: `The agent is replaced ${clauses.join(', and ')}. Remove or rename one, unless both are meant.`,
      });
    },
  },
};
