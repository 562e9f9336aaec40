import { agentsNamedBy } from '../../runtime/load/tool-list.js';
import { code, didYouMean } from '../../text/words.js';
import type { Rule } from '../rule.js';

export const unknownAgent: Rule = {
  id: 'unknown-agent',
  severity: 'warning',
  summary: '`Agent(…)` names an agent that does not load',
  explanation:
    "Under `claude --agent`, only the agents in the parentheses can be spawned, so one that does not exist leaves a gap. A plugin's agent needs its full id.",
  example: { bad: 'tools: Read, Agent(Explorer)', good: 'tools: Read, Agent(Explore)' },
  when: ['reworded-tool'],
  checkAgent({ agent, definition, report }) {
    const { session, tree } = agent;
    for (const entry of definition.options.tools ?? []) {
      for (const id of agentsNamedBy(entry)) {
        const withPlugin = `${tree.plugin?.name}:${id}`;
        if (
          tree.byId().has(id) ||
          id === 'fork' ||
          id === '*' ||
          session.agentIds().has(id) ||
          session.mayBeInUnseenPlugin(id)
        )
          continue;
        const suggestion = tree.byId().has(withPlugin) ? withPlugin : session.closestAgent(id);
        report({
          at: entry.place,
          subject: id,
          message: `No agent ${code(id)} loads here, so it cannot be spawned.${didYouMean(suggestion) || ' Remove it, or list it under `known.agents`.'}`,
        });
      }
    }
  },
};
