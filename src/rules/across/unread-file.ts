import { describeSkip } from '../../runtime/load/skip.ts';
import { LIMITS } from '../../spec/limits.ts';
import { count } from '../../text/words.ts';
import type { TreeOutcomes } from '../outcomes/tree.ts';
import type { Rule } from '../rule.ts';
import { agentWith } from '../support/examples.ts';
import { wholeFile } from '../support/sites.ts';

function messageFor({ cause, detail = '' }: TreeOutcomes['strayFile'], show: (path: string) => string): string {
  switch (cause) {
    case 'extension':
      return 'Claude Code reads only files that end in `.md`, so this one never loads. Make it Markdown with a YAML header, named `.md`.';
    case 'folder':
      return `Claude Code does not look for agents in this folder. Move the file to ${show(detail)}/.`;
    case 'dangling':
      return 'The link leads nowhere, so nothing loads from it. Correct or remove it.';
    case 'special':
      return 'This is not a regular file, so it cannot be an agent. Remove it.';
    case 'plugin-link':
      return "Claude Code does not follow links inside a plugin's agents folder. Put the file itself here, or list it in the manifest.";
    case 'unlistable':
      return `The folder cannot be read (${detail}), so no agent in it loads. Check its permissions.`;
    case 'too-many':
      return `The folder holds more than ${count(LIMITS.treeEntries, 'entry', 'entries')}, links followed, and the rest were not checked. Look for a link to a large folder.`;
  }
}

export const unreadFile: Rule = {
  id: 'unread-file',
  severity: 'warning',
  summary: 'Claude Code will never read this file as an agent',
  explanation:
    'Agents are `*.md` files under `.claude/agents/`. `.claude/agent/`, `.MD`, `.markdown`, `.yaml` and dangling links are passed over without a word. A file under `node_modules` there keeps its name but loses its tools and prompt.',
  example: { bad: { '.claude/agent/reviewer.md': agentWith('tools: Read') }, good: 'tools: Read' },
  on: {
    strayFile(stray, { show, report }) {
      report({ ...wholeFile(stray.path), message: messageFor(stray, show) });
    },
    untrustedNamesake(cause, { report }) {
      report({
        at: { path: [] },
        message: `Claude Code skips this agent: ${describeSkip(cause)}. Rename it, or trust the folder.`,
      });
    },
    hollow(_definition, { report }) {
      report({
        at: { path: [] },
        message:
          'The file is under `node_modules`, so Claude Code starts the agent with no tools and no prompt. Move it out.',
      });
    },
  },
};
