import { code, count } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const ineffectiveSpecifier: Rule = {
  id: 'ineffective-specifier',
  severity: 'warning',
  summary: 'A specifier such as `Bash(git diff:*)` does not narrow the tool',
  explanation:
    'In an agent, Claude Code reads only the name before the parenthesis: `tools` grants the whole tool, and `disallowedTools` removes the whole tool. Permission rules in settings and `PreToolUse` hooks can narrow one. `Agent(a, b)` in `tools` applies only when the agent runs with `claude --agent`, so it is not reported for the `agent` of settings, or for one with an `initialPrompt`.',
  example: { bad: 'tools: Read, Bash(git diff:*)', good: 'tools: Read, Grep' },
  on: {
    narrowedGrant({ name, entries: [first, ...others] }, { report }) {
      const alike = others.length > 0 ? ` and ${count(others.length, 'entry', 'entries')} like it grant` : ' grants';
      report({
        at: first.place,
        message: `${code(first.text)}${alike} all of ${name}: Claude Code ignores the parentheses. Narrow it with permission rules in settings or a \`PreToolUse\` hook.`,
      });
    },
    spawnListInSubagent(entry, { report }) {
      report({
        at: entry.place,
        message: `${code(entry.text)} limits nothing unless this runs as the main agent: as a subagent it can launch any agent, with any tools. Remove it, or deny agents in settings.`,
      });
    },
    narrowedDenial(entry, { report }) {
      report({
        at: entry.place,
        message: `${code(entry.text)} removes all of ${entry.name}: Claude Code ignores the parentheses. To deny only this use, move the rule to \`permissions.deny\` in settings.`,
      });
    },
  },
};
