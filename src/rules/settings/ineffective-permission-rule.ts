import type { RuleFault } from '../../runtime/context/permission-rules.ts';
import { settingIn } from '../../runtime/resolve/reasons.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { withSettings } from '../support/examples.ts';
import { settingSite } from '../support/sites.ts';

const ADVICE: Record<Exclude<RuleFault['kind'], 'path-on-other-tool'>, string> = {
  'allow-wildcard': 'an `allow` rule takes no wildcard for its tool or server. Name each one',
  'no-domain': 'WebFetch is matched by host. Write `WebFetch(domain:example.com)`',
  'takes-no-specifier': 'this tool takes nothing in parentheses. Write its name alone',
};

export const ineffectivePermissionRule: Rule = {
  id: 'ineffective-permission-rule',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'A permission rule matches no call',
  explanation:
    "Only `Edit(…)` and `Read(…)` take a path, and they bind the other file tools too: a denial of `Write(secrets/**)` protects nothing. Nor does `allow` take `*` for a tool or server, `WebFetch` a bare host, or `WebSearch` and MCP tools anything in parentheses. Under `allowManagedPermissionRulesOnly`, none of a project's rules count.",
  example: {
    bad: withSettings('{ "permissions": { "deny": ["Write(secrets/**)"] } }'),
    good: withSettings('{ "permissions": { "deny": ["Edit(secrets/**)"] } }'),
  },
  on: {
    idleRule({ rule, fault, isCovered }, { file, report }) {
      const at = { path: rule.path };
      const lead = `${code(rule.text)} matches no call`;
      if (fault.kind !== 'path-on-other-tool') return report({ at, message: `${lead}: ${ADVICE[fault.kind]}.` });
      const meant = `${fault.instead}(${rule.specifier})`;
      if (isCovered)
        return report({ at, severity: 'info', message: `${lead}, and ${code(meant)} does its job. Remove it.` });
      report({
        at,
        message: `${lead}: only \`${fault.instead}\` rules take a path, and they bind ${rule.name} too. Write ${code(meant)}.`,
        fix: unsafeFix(`Change to ${code(meant)}`, { ...file.document.locate(at), text: JSON.stringify(meant) }),
      });
    },
    rulesVoided(by, { session, report }) {
      report({
        at: { path: ['permissions'], part: 'key' },
        message: `${settingIn(session, by)} voids every rule in this file, its denials too. Have them added to the managed settings.`,
        related: [settingSite(by)],
      });
    },
  },
};
