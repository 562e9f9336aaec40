import { parentModeReason } from '../../runtime/resolve/reasons.ts';
import { ACCESS_WORDS } from '../../spec/tools.ts';
import { capitalised, list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const overriddenPermissionMode: Rule = {
  id: 'overridden-permission-mode',
  severity: 'warning',
  summary: 'The agent relies on a permission mode that the session overrides',
  explanation:
    'A terminal starts in `auto`, and under a parent in `auto` or `acceptEdits` Claude Code ignores `permissionMode`. A `plan` or `dontAsk` agent then uses the tools that it holds without asking. Only `tools`, `disallowedTools`, permission rules and hooks hold in every mode.',
  example: { bad: 'tools: Read, Write\npermissionMode: plan', good: 'tools: Read\npermissionMode: plan' },
  on: {
    modeOverridden({ asked, access }, { agent, launch, report }) {
      const why = capitalised(parentModeReason(agent.session, launch.mode.parent) ?? '');
      report({
        at: { path: ['permissionMode'] },
        message: `${why}, which overrides \`${asked}\`, so the agent can ${list(access.map((kind) => ACCESS_WORDS[kind]))} unasked. To hold it back, take those tools away.`,
      });
    },
  },
};
