import type { Reference } from '../../runtime/references/reference.ts';
import type { Rule } from '../rule.ts';
import { missReport, pluginWith } from '../support/references.ts';

const command = (id: string) => pluginWith('commands/check.md', `Call the Agent tool with subagent_type="${id}".\n`);

/** The call fails as it stands, and only its own plugin's agent can be meant. A safe fix leaves agents' prompts alone. */
function isSafeToMend({ outcome, caller }: Reference): boolean {
  if (outcome.kind !== 'near-miss' || outcome.slip === 'typo' || caller.kind === 'agent') return false;
  return caller.tree?.scope === 'plugin' && outcome.candidates[0]?.claim?.tree === caller.tree;
}

export const callUnknownAgent: Rule = {
  id: 'call-unknown-agent',
  severity: 'warning',
  summary: '`subagent_type` or an `@agent-` mention names an agent that does not load',
  explanation:
    "`subagent_type` ignores case, spaces, `-` and `_`, and a mention must be exact. Both need a plugin's prefix, even inside that plugin. Calls in code blocks count; placeholders and made-up examples do not. The fix is safe only where a plugin's skill or command names an agent of the same plugin.",
  example: { bad: command('helper'), good: command('kit:helper') },
  fixes: 'safe',
  on: {
    missedCall(reference, context) {
      const consequence =
        reference.kind === 'call' ? 'the call fails with "not found"' : 'the mention attaches no agent';
      context.report(missReport(reference, context, consequence, isSafeToMend(reference) ? 'safe' : 'unsafe'));
    },
  },
};
