import type { Scope } from '../../runtime/world.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';
import { nameOf } from '../support/sites.ts';

const WHOSE: Record<Scope, string> = {
  managed: 'the managed agent',
  flag: 'the agent from',
  project: 'the project agent',
  'add-dir': "the added folder's agent",
  user: 'the personal agent',
  plugin: 'the plugin agent',
  'built-in': 'built-in',
};

export const shadowedAgent: Rule = {
  id: 'shadowed-agent',
  severity: 'warning',
  summary: 'An agent of the same name exists in another scope',
  explanation:
    "Only the highest loads: managed, then `--agents`, the nearest project folder, `--add-dir`, and personal agents. The finding is on the project's file and links the other. Sibling packages and plugins never clash.",
  example: {
    bad: { [AGENT]: agentWith('tools: Read'), '~/.claude/agents/reviewer.md': agentWith('tools: Bash') },
    good: 'tools: Read',
  },
  on: {
    shadowing({ rivals, other, wins }, { agent, definition, show, report }) {
      const { cwd, machine } = agent.session;
      const where = cwd === machine.host.cwd ? '' : `started in ${show(cwd)}/, `;
      const that = `${WHOSE[other.scope]} ${show(other.path)}`;
      report({
        ...nameOf(definition),
        subject: `${definition.id} ${other.scope}`,
        message: `${code(definition.id)} is also the name of ${that}; ${where}${wins ? 'this file wins, and that one' : 'that one wins, and this file'} is not used. Rename one, unless the override is meant.`,
        related: rivals
          .filter((rival) => rival !== definition)
          .map((rival) => ({
            ...nameOf(rival),
            message: rival === rivals[0] ? 'This one wins.' : 'This one is shadowed.',
          })),
      });
    },
  },
};
