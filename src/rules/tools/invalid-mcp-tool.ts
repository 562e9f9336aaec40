import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceInEntry, unsafeFix } from '../support/edits.ts';

const ADVICE = {
  separator: 'The form is `mcp__server__tool`, with double underscores',
  'every-server': 'Name each server, as `mcp__server`',
  wildcard: 'The only wildcard is `mcp__server__*`; otherwise name each tool',
};

export const invalidMcpTool: Rule = {
  id: 'invalid-mcp-tool',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'An MCP entry is in a form that matches no tool',
  explanation:
    "`mcp__server`, `mcp__server__*` and `mcp__server__tool` work, and `mcp__*` works in `disallowedTools`. Characters other than letters, digits, `_` and `-` in a server's name become `_`.",
  example: { bad: 'tools: Read, mcp__my.docs__search', good: 'tools: Read, mcp__my_docs__search' },
  on: {
    malformedMcpEntry({ entry, list, fault }, context) {
      const advice = fault.kind === 'characters' ? `Write ${code(fault.meant)}` : ADVICE[fault.kind];
      context.report({
        at: entry.place,
        message: `${code(entry.text)} matches no MCP tool, so it ${list === 'tools' ? 'grants' : 'denies'} nothing. ${advice}.`,
        fix:
          fault.kind === 'characters'
            ? unsafeFix(`Change to ${code(fault.meant)}`, replaceInEntry(context, entry, entry.typedName, fault.meant))
            : undefined,
      });
    },
  },
};
