import { MEMORY_LINES_LOADED } from '../../spec/release.ts';
import { count } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';

const withMemory = (notes: string) => ({
  [AGENT]: agentWith('memory: project'),
  '.claude/agent-memory/reviewer/MEMORY.md': notes,
});

export const memoryTooLong: Rule = {
  id: 'memory-too-long',
  severity: 'warning',
  summary: 'MEMORY.md is longer than what is loaded',
  explanation:
    'Only the first 200 lines or 25 KB go into the prompt. The agent does not see later notes unless it reads the file itself.',
  example: { bad: withMemory('- A note.\n'.repeat(201)), good: withMemory('- A note.\n') },
  on: {
    memoryCut(memory, { show, report }) {
      report({
        at: { path: ['memory'] },
        message: `${show(memory.file)} has ${count(memory.lines, 'line')} and ${count(memory.bytes, 'byte')}, but Claude Code loads only the first ${MEMORY_LINES_LOADED} lines or 25 KB. Move detail into other files beside it.`,
      });
    },
  },
};
