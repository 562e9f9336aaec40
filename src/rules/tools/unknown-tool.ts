import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

function adviceOn(name: string): string {
  if (name.includes('*')) return 'Wildcards do not work here; name each tool';
  if (name.includes('(')) return 'Check its parentheses';
  if (/^[a-z][\w.-]*$/.test(name))
    return 'A program is run through `Bash`, and an MCP tool is written `mcp__server__tool`';
  return 'Remove it, or list it under `known.tools` if it exists';
}

export const unknownTool: Rule = {
  id: 'unknown-tool',
  severity: 'warning',
  summary: 'An entry in `tools` names no tool that agentlint knows',
  explanation:
    'Claude Code drops an entry that matches nothing. It is only a warning because a newer release may have the tool; `known.tools` in the configuration teaches new names.',
  example: { bad: 'tools: Read, pytest', good: 'tools: Read, Bash' },
  on: {
    unknownTool(entry, { report }) {
      report({
        at: entry.place,
        message: `${code(entry.text)} is not a known tool, so Claude Code drops it. ${adviceOn(entry.name)}.`,
      });
    },
  },
};
