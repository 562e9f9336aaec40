import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';
import { fewOthers, nameOf } from '../support/sites.ts';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  summary: 'Two files in one agents folder or plugin have the same name',
  explanation:
    'Only one loads, and which depends on the order in which the files are read. Subfolders do not keep names apart, except in a plugin. Every file involved is reported, so checking any one of them finds the clash. In a collection that people pick from, it is a warning.',
  example: {
    bad: { [AGENT]: agentWith('tools: Read'), '.claude/agents/old/reviewer.md': agentWith('tools: Bash') },
    good: 'tools: Read',
  },
  on: {
    duplicateName(namesakes, { agent, definition, show, report }) {
      const { others, names } = fewOthers(namesakes, definition, ({ path }) => show(path));
      const { isLoose } = agent.tree;
      report({
        ...nameOf(definition),
        subject: definition.id,
        severity: isLoose ? 'warning' : undefined,
        message: `${code(definition.id)} is also the name in ${names}. ${isLoose ? 'Whoever installs both gets only one of them. Rename one, unless they are alternatives' : 'Claude Code loads only one of them, by read order. Rename or remove the others'}.`,
        related: others.map((other) => ({ ...nameOf(other), message: 'The same name.' })),
      });
    },
  },
};
