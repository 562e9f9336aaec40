import { reasonFor } from '../../runtime/resolve/reasons.ts';
import { code, list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceValue, unsafeFix } from '../support/edits.ts';

/** Causes that hold on every machine and in every kind of launch. */
const CERTAIN = ['unknown', 'retired', 'main-only', 'malformed-mcp', 'denied', 'denied-in-settings'];

/** `tools: all` and `tools: none` mean something, but not to Claude Code. */
function meantValue(written: string): string | undefined {
  if (/^(?:all|all tools|inherit|everything)$/i.test(written)) return '"*"';
  return /^none$/i.test(written) ? '[]' : undefined;
}

export const noUsableTools: Rule = {
  id: 'no-usable-tools',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'Nothing in `tools` resolves, so the agent cannot launch',
  explanation:
    'Claude Code lists the agent, then refuses every call to it. `all`, `inherit` and `none` are not special: leave `tools` out for every tool, and write `[]` for none. It is a warning when the agent could launch elsewhere, such as in the foreground or where an MCP server is configured.',
  example: { bad: 'tools: all', good: 'tools: Read, Grep' },
  on: {
    noUsableTools(listed, context) {
      const isCertain = listed.every(({ outcome }) => CERTAIN.includes(outcome));
      const meant = meantValue(listed.map(({ tool }) => tool).join(' '));
      const reasons = list(
        listed.map((decision) => `${code(decision.entry.text)} (${reasonFor(context.agent, decision)})`),
      );
      context.report({
        at: { path: ['tools'] },
        severity: isCertain ? undefined : 'warning',
        message: `Claude Code refuses to launch the agent${isCertain ? '' : ' here'}, because none of its tools resolves: ${reasons}. ${meant ? `Write ${code(meant)}` : 'List at least one that does, such as `Read`'}.`,
        fix: meant ? unsafeFix(`Change to ${code(meant)}`, replaceValue(context, ['tools'], meant)) : undefined,
      });
    },
  },
};
