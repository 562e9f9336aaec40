import { settingIn } from '../../runtime/resolve/reasons.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withSettings } from '../support/examples.ts';
import { nameOf, settingSite } from '../support/sites.ts';

export const deniedAgent: Rule = {
  id: 'denied-agent',
  severity: 'warning',
  summary: 'Settings keep Claude from launching this agent',
  explanation:
    'With `Agent(name)` or `Agent` in `permissions.deny`, the file loads but the Agent tool refuses it. So it does when sessions start as an agent whose `tools` leave this one out. A skill with `context: fork`, and `claude --agent`, still run it.',
  example: { bad: withSettings('{ "permissions": { "deny": ["Agent(reviewer)"] } }'), good: 'tools: Read' },
  on: {
    deniedAgent(rule, { agent, definition, report }) {
      report({
        ...nameOf(definition),
        message: `${settingIn(agent.session, rule)} denies ${rule.specifier ? 'this agent' : 'every agent'} to the Agent tool, so only a forking skill or \`claude --agent\` can run it. Remove the rule, or the agent.`,
        related: [settingSite(rule, 'Denied here.')],
      });
    },
    unlistedByMainAgent(main, { definition, report }) {
      report({
        ...nameOf(definition),
        message: `Sessions start as ${code(main.id)}, whose \`tools\` do not let it launch this agent. Add ${code(`Agent(${definition.id})`)} there.`,
        related: [{ in: main.document, at: { path: ['tools'] }, message: "The main agent's tools." }],
      });
    },
  },
};
