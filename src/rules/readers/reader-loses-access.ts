import { accessWords, whyLost } from '../../runtime/readers/reasons.ts';
import type { AgentContext } from '../context.ts';
import type { DifferingView } from '../outcomes/readers.ts';
import type { Fix } from '../report.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { changeFields } from '../support/field-edits.ts';
import { byReaders } from '../support/readers.ts';

function remedy(context: AgentContext, views: DifferingView[]): { advice: string; fix?: Fix } {
  const entries = context.definition.options.tools?.map(({ text }) => text) ?? [];
  const dropped = views.flatMap(({ grant }) => grant.dropped);
  if (dropped.length === 0) return { advice: 'Make `readonly` and `tools` agree.' };
  if (dropped.some((entry) => /^\w+ +\w/.test(entry))) {
    const fix = unsafeFix('Put commas between the tools', changeFields(context, [{ key: 'tools', value: entries }]));
    return { advice: 'Put commas between the tools.', fix };
  }
  if (dropped.some((entry) => /^(?!Agent|Task)\w+\(/.test(entry)))
    return { advice: 'Name each tool without parentheses.' };
  return { advice: "If it needs that there, keep a version of the agent in that program's own folder." };
}

export const readerLosesAccess: Rule = {
  id: 'reader-loses-access',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'In another program, the agent lacks a kind of access that it has in Claude Code',
  explanation:
    'Copilot CLI and VS Code split `tools` only at commas, and drop an entry with parentheses. VS Code also drops MCP tools. The agent still launches, and cannot do its job.',
  example: { bad: 'tools: Read Grep', good: 'tools: Read, Grep', config: { readers: ['copilot'] } },
  on: {
    losesInReaders(views, context) {
      const clauses = byReaders(
        views,
        ({ grant, difference }, names) =>
          `${accessWords(difference.lost, 'or')} in ${names}, where ${whyLost(grant, difference.lost)}`,
      );
      const { advice, fix } = remedy(context, views);
      context.report({
        at: { path: ['tools'] },
        message: `Unlike in Claude Code, the agent cannot ${clauses.join(', nor ')}. ${advice}`,
        fix,
      });
    },
  },
};
