import type { ToolEntry } from '../../runtime/load/tool-list.js';
import { TOOLS } from '../../spec/tools.js';
import { groupBy } from '../../text/values.js';
import { code, count } from '../../text/words.js';
import type { Rule } from '../rule.js';

const narrows = ({ specifier }: ToolEntry): boolean => Boolean(specifier) && specifier !== '*';

export const ineffectiveSpecifier: Rule = {
  id: 'ineffective-specifier',
  severity: 'warning',
  summary: 'A specifier such as `Bash(git diff:*)` does not narrow the tool',
  explanation:
    'In an agent, Claude Code reads only the name before the parenthesis: `tools` grants the whole tool, and `disallowedTools` removes the whole tool. Permission rules in settings and `PreToolUse` hooks can narrow one. `Agent(a, b)` in `tools` applies when the agent runs with `claude --agent`, and is not reported.',
  example: { bad: 'tools: Read, Bash(git diff:*)', good: 'tools: Read, Grep' },
  when: ['reworded-tool', 'disallowedTools'],
  checkAgent(context) {
    const { tools = [], disallowedTools } = context.definition.options;
    const narrowed = tools.filter(
      (entry) => narrows(entry) && entry.name !== 'Agent' && context.tools.granted.includes(entry.name),
    );
    for (const [name, [first, ...others]] of groupBy(narrowed, (entry) => entry.name)) {
      const alike = others.length > 0 ? ` and ${count(others.length, 'entry', 'entries')} like it grant` : ' grants';
      context.report({
        at: (first as ToolEntry).place,
        message: `${code((first as ToolEntry).text)}${alike} all of ${name}: Claude Code ignores the parentheses. Narrow it with permission rules in settings or a \`PreToolUse\` hook.`,
      });
    }
    for (const entry of disallowedTools) {
      if (!narrows(entry) || !TOOLS.has(entry.name)) continue;
      context.report({
        at: entry.place,
        message: `${code(entry.text)} removes all of ${entry.name}: Claude Code ignores the parentheses. To deny only this use, move the rule to \`permissions.deny\` in settings.`,
      });
    }
  },
};
