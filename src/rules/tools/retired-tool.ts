import { denialInFile, effectiveDenials } from '../../runtime/resolve/denials.ts';
import { RETIRED_TOOLS } from '../../spec/tools.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { removeEntry, replaceInEntry, safeFix, unsafeFix } from '../support/edits.ts';

export const retiredTool: Rule = {
  id: 'retired-tool',
  severity: 'warning',
  fixes: 'safe',
  summary: 'An entry in `tools` names a tool that Claude Code no longer has',
  explanation:
    'It grants nothing, not even the tool that replaced it. Where the agent has that tool, the safe fix removes the entry. Otherwise the unsafe fix writes that tool in its place.',
  example: { bad: 'tools: Read, Edit, MultiEdit', good: 'tools: Read, Edit' },
  on: {
    retiredTool(entry, context) {
      const successor = RETIRED_TOOLS.get(entry.name) as string;
      const { tools: listed = [] } = context.definition.options;
      const verdict = context.tools.decisions.find(({ tool }) => tool === successor);
      const isThere = listed.some(({ name }) => name === successor) || verdict?.outcome === 'granted';
      const retired = `${code(entry.name)} is retired, so Claude Code drops it`;
      if (isThere || denialInFile(effectiveDenials(context.definition.options), successor)) {
        const hasOthers = listed.some(({ name }) => !RETIRED_TOOLS.has(name));
        context.report({
          at: entry.place,
          message: `${retired}. Remove it; ${code(successor)} does its job.`,
          fix: isThere && hasOthers ? safeFix(`Remove ${code(entry.name)}`, removeEntry(context, entry)) : undefined,
        });
        return;
      }
      // Two entries may have one successor, which is written once.
      const isFirst = listed.find(({ name }) => RETIRED_TOOLS.get(name) === successor) === entry;
      context.report({
        at: entry.place,
        message: `${retired}, and the agent lacks ${code(successor)}, which does its job. Write that instead.`,
        fix: isFirst
          ? unsafeFix(`Change to ${code(successor)}`, replaceInEntry(context, entry, entry.typedName, successor))
          : undefined,
      });
    },
  },
};
