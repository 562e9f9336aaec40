import type { UnloadedNotes } from '../../runtime/resolve/unloaded-notes.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';

const withNotes = (memory: string) => ({
  [AGENT]: agentWith(`memory: ${memory}`),
  '.claude/agent-memory/reviewer/MEMORY.md': '- A note.\n',
});

function adviceFor({ cause, scope }: UnloadedNotes): string {
  if (cause === 'start') return 'Start Claude Code in the folder that has them';
  return cause === 'name' ? 'Move them there' : `Move them there, or write \`memory: ${scope}\``;
}

export const unloadedMemory: Rule = {
  id: 'unloaded-memory',
  severity: 'warning',
  summary: 'Notes are left in a memory folder that the agent does not load',
  explanation:
    "The folder follows the agent's name, its plugin's name, the `memory` scope and the folder that Claude Code starts in. When one of them changes, the agent starts without its notes, and nothing says so.",
  example: { bad: withNotes('local'), good: withNotes('project') },
  on: {
    unloadedNotes(notes, { launch: { memory }, show, report }) {
      report({
        at: { path: [memory ? 'memory' : 'name'] },
        message: memory
          ? `The notes in ${show(notes.file)} are not loaded, since this agent's memory is in ${show(memory.folder)}. ${adviceFor(notes)}.`
          : `The notes in ${show(notes.file)} are not loaded, since the agent has no \`memory\`. Add \`memory: ${notes.scope}\`, or remove them.`,
      });
    },
  },
};
