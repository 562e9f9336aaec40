import { isWildcard, type ToolEntry } from '../../runtime/load/tool-list.js';
import { RETIRED_TOOLS, TOOLS } from '../../spec/tools.js';
import { code } from '../../text/words.js';
import type { AgentContext } from '../context.js';
import type { Report, Rule } from '../rule.js';
import { replaceInEntry, unsafeFix } from '../support/edits.js';
import { isDamagedByRepair } from '../support/issues.js';
import { correctTool, isMcpLike } from '../support/tool-names.js';

function checkDenial(context: AgentContext, entry: ToolEntry): Omit<Report, 'at'> | undefined {
  const { name, typedName, text } = entry;
  if (TOOLS.has(name) || context.known.tools.includes(name) || isMcpLike(name)) return undefined;
  if (name.includes('*')) {
    return {
      severity: 'warning',
      message: `Wildcards do not work in \`disallowedTools\`, so ${code(text)} denies nothing. Name each tool.`,
    };
  }
  const successor = RETIRED_TOOLS.get(name);
  if (successor) {
    const stillWrites = name === 'MultiEdit' && context.tools.granted.includes(successor);
    return {
      severity: stillWrites ? 'warning' : 'info',
      message: `${code(name)} is retired, so denying it does nothing. ${stillWrites ? `Deny ${code(successor)} instead` : 'Remove it'}.`,
    };
  }
  const meant = correctTool(typedName);
  if (!meant)
    return {
      severity: 'warning',
      message: `${code(text)} is not a known tool, so it denies nothing. Remove it, or list it under \`known.tools\`.`,
    };
  return {
    message: `${code(typedName)} is not a tool, so it denies nothing. Write ${code(meant)}.`,
    fix: unsafeFix(`Change to ${code(meant)}`, replaceInEntry(context, entry, typedName, meant)),
  };
}

export const ineffectiveDenial: Rule = {
  id: 'ineffective-denial',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'An entry in `disallowedTools` denies nothing',
  explanation:
    'Names must be exact, and a lone `*` voids the whole list. A misspelling is an error, since the agent keeps the tool that was meant; other entries are milder.',
  example: { bad: 'disallowedTools: write, edit', good: 'disallowedTools: Write, Edit' },
  when: ['disallowedTools'],
  checkAgent(context) {
    const { disallowedTools } = context.definition.options;
    if (disallowedTools.length === 0 || isDamagedByRepair(context, 'disallowedTools')) return;
    const wildcard = disallowedTools.find(isWildcard);
    if (wildcard) {
      context.report({
        at: wildcard.place,
        severity: disallowedTools.length > 1 ? undefined : 'warning',
        message:
          '`*` makes Claude Code ignore all of `disallowedTools`, so nothing is denied. For no tools, write `tools: []`.',
      });
      return;
    }
    for (const entry of disallowedTools) {
      const finding = checkDenial(context, entry);
      if (finding) context.report({ at: entry.place, ...finding });
    }
  },
};
