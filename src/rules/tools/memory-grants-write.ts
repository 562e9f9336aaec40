import { list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const memoryGrantsWrite: Rule = {
  id: 'memory-grants-write',
  severity: 'warning',
  summary: '`memory` lets a read-only agent write',
  explanation:
    'So that the agent can keep notes, Claude Code adds Read, Write and Edit to its tools, and they are not confined to the memory folder. Writes there are approved; any other asks, or not, as the permission mode and rules say.',
  example: { bad: 'tools: Read, Grep\nmemory: project', good: 'tools: Read, Grep, Write, Edit\nmemory: project' },
  on: {
    writesThroughMemory(tools, { report }) {
      report({
        at: { path: ['memory'] },
        message: `\`memory\` adds ${list(tools)}, although \`tools\` lists nothing that writes, and only permissions keep the agent to its memory folder. List them if that is meant, or remove \`memory\`.`,
      });
    },
  },
};
