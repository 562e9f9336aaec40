import type { Place } from '../../parse/place.ts';
import type { Setting } from '../../runtime/context/settings.ts';
import { barReason, serverBarReason, settingIn } from '../../runtime/resolve/reasons.ts';
import { code } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith, SETTINGS } from '../support/examples.ts';
import { settingSite } from '../support/sites.ts';

const GUARD = 'hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: exit 2';

function reportVoided({ agent, report }: AgentContext, at: Place, by: Setting, consequence: string): void {
  report({ at, message: `${settingIn(agent.session, by)} ${consequence}`, related: [settingSite(by)] });
}

export const voidedBySettings: Rule = {
  id: 'voided-by-settings',
  severity: 'warning',
  summary: 'A setting voids what the agent asks for',
  explanation:
    "Settings, an organisation's above all, can switch off hooks, replace a model, cap effort, shut out MCP servers, and allow agents or skills only from plugins. Claude Code then runs the agent without that part, and says nothing.",
  example: {
    bad: { [AGENT]: agentWith(GUARD), [SETTINGS]: '{ "disableAllHooks": true }' },
    good: GUARD,
  },
  on: {
    barredAgent(by, context) {
      reportVoided(
        context,
        { path: ['name'] },
        by,
        'allows agents only from plugins, so this one does not load. Ship it in a plugin.',
      );
    },
    hooksOff(by, context) {
      const consequence =
        'keeps these hooks from running, so they guard nothing. Limit the agent with `tools` instead.';
      reportVoided(context, { path: ['hooks'], part: 'key' }, by, consequence);
    },
    modelReplaced({ requested, by }, context) {
      const consequence = `lacks ${code(requested)}, so the agent runs on ${code(context.launch.model.id)}. Choose a model from that list.`;
      reportVoided(context, { path: ['model'] }, by, consequence);
    },
    effortCapped(by, context) {
      reportVoided(
        context,
        { path: ['effort'] },
        by,
        `caps effort at ${code(String(by.value))}. Ask for no more than that.`,
      );
    },
    barredSkill({ entry, by }, context) {
      reportVoided(
        context,
        entry.place,
        by,
        `allows skills only from plugins, so ${code(entry.text)} is not preloaded. Ship it in a plugin.`,
      );
    },
    barredServer({ at, name, bar }, { agent, report }) {
      report({
        at,
        message: `The agent does not get the MCP server ${code(name)}: ${serverBarReason(agent.session, bar)}. Remove the entry, or have the server allowed.`,
        related: bar.kind === 'setting' ? [settingSite(bar.setting)] : undefined,
      });
    },
    modeBarred(bar, { agent, launch, report }) {
      report({
        at: { path: ['permissionMode'] },
        message: `The agent runs in ${code(launch.mode.mode)} mode, not this one, because ${barReason(agent.session, bar)}. Remove the field.`,
      });
    },
  },
};
