import type { ReferenceKind } from '../../runtime/references/reference.ts';
import type { Rule } from '../rule.ts';
import { withSettings } from '../support/examples.ts';
import { missReport } from '../support/references.ts';

const CONSEQUENCES: Partial<Record<ReferenceKind, string>> = {
  'main-agent': 'sessions do not start as it',
  permission: 'this rule applies to nothing',
  matcher: 'the hook never runs for it',
};

export const settingsUnknownAgent: Rule = {
  id: 'settings-unknown-agent',
  severity: 'warning',
  summary: "Settings or a plugin's hooks name an agent that does not load",
  explanation:
    "The `agent` setting, `Agent(…)` permission rules, and `SubagentStart` and `SubagentStop` matchers use an agent's `name`, not its file name. Rules and matchers need a plugin's prefix, in the plugin's own `hooks/hooks.json` too. They stop applying, silently, when it is renamed or broken.",
  example: { bad: withSettings('{ "agent": "reviwer" }'), good: withSettings('{ "agent": "reviewer" }') },
  fixes: 'unsafe',
  on: {
    missedSetting(reference, context) {
      const { kind, caller, document, range } = reference;
      // Personal settings apply to other projects too.
      if (!('json' in caller) || caller.tree?.scope === 'user') return;
      const report = missReport(reference, context, CONSEQUENCES[kind] as string);
      // A colon would turn a list of names into a pattern, in which commas and spaces part nothing.
      const { head } = document.source;
      const value = head.slice(head.lastIndexOf('"', range().start), head.indexOf('"', range().end));
      context.report(kind === 'matcher' && /[, ]/.test(value) ? { ...report, fix: undefined } : report);
    },
  },
};
