import { parseMcpName } from '../../runtime/context/servers.js';
import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { replaceInEntry, unsafeFix } from '../support/edits.js';
import { isMcpLike } from '../support/tool-names.js';

function adviceOn(name: string, field: string): { advice: string; meant?: string } | undefined {
  const mcp = parseMcpName(name);
  if (!mcp) return isMcpLike(name) ? { advice: 'The form is `mcp__server__tool`, with double underscores' } : undefined;
  if (mcp.server === '*' && mcp.tool === undefined)
    return field === 'tools' ? { advice: 'Name each server, as `mcp__server`' } : undefined;
  if (mcp.server.includes('*') || mcp.tool?.includes('*') || mcp.tool === '') {
    return { advice: 'The only wildcard is `mcp__server__*`; otherwise name each tool' };
  }
  const meant = name.replace(/[^\w*-]/g, '_');
  return meant === name ? undefined : { advice: `Write ${code(meant)}`, meant };
}

export const invalidMcpTool: Rule = {
  id: 'invalid-mcp-tool',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'An MCP entry is in a form that matches no tool',
  explanation:
    "`mcp__server`, `mcp__server__*` and `mcp__server__tool` work, and `mcp__*` works in `disallowedTools`. Characters other than letters, digits, `_` and `-` in a server's name become `_`.",
  example: { bad: 'tools: Read, mcp__my.docs__search', good: 'tools: Read, mcp__my_docs__search' },
  when: ['doubtful-tools', 'disallowedTools'],
  checkAgent(context) {
    for (const field of ['tools', 'disallowedTools'] as const) {
      for (const entry of context.definition.options[field] ?? []) {
        const fault = adviceOn(entry.name, field);
        if (!fault || context.known.tools.includes(entry.name)) continue;
        context.report({
          at: entry.place,
          message: `${code(entry.text)} matches no MCP tool, so it ${field === 'tools' ? 'grants' : 'denies'} nothing. ${fault.advice}.`,
          fix: fault.meant
            ? unsafeFix(`Change to ${code(fault.meant)}`, replaceInEntry(context, entry, entry.typedName, fault.meant))
            : undefined,
        });
      }
    }
  },
};
