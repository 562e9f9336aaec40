import type { Foreign } from '../../runtime/foreign/foreign.ts';
import { withinReach } from '../../runtime/resolve/tools.ts';
import { capitalised, code, list } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { changeFields } from '../support/field-edits.ts';

/** Undefined when Claude Code only ignores some keys. */
function harmOf({ definition, tools: resolved }: AgentContext, { tools, changes }: Foreign): string | undefined {
  if (definition.skipped) return 'skips it';
  if (resolved.isRefused) return 'knows none of its tools, and refuses to launch it';
  if (tools?.restricts && definition.options.inheritsTools) return 'ignores its limits, and gives it every tool';
  if (!changes.some(({ key }) => key === 'tools')) return undefined;
  const held = withinReach(resolved)
    .filter(({ entry }) => entry)
    .map(({ tool }) => code(tool));
  return definition.options.inheritsTools
    ? 'gives it every tool'
    : `gives it ${held.length > 0 ? `only ${list(held)}` : 'no tools'}`;
}

function adviceOn({ changes }: Foreign): string {
  const written = changes.flatMap(({ key, newKey, value }) =>
    newKey
      ? `${code(newKey)} for ${code(key)}`
      : value
        ? `\`${key}\` as ${Array.isArray(value) ? list(value.map(code)) || '`[]`' : code(String(value))}`
        : [],
  );
  const removed = changes.filter(({ newKey, value }) => !newKey && !value).map(({ key }) => code(key));
  const steps = [
    ...(written.length > 0 ? [`write ${written.join('; ')}`] : []),
    ...(removed.length > 0 ? [`remove ${list(removed)}`] : []),
  ];
  return capitalised(steps.join('; '));
}

export const foreignAgent: Rule = {
  id: 'foreign-agent',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'The file was written for Copilot, OpenCode, Gemini CLI or Cursor',
  explanation:
    "Their agent files look like Claude Code's, but name other tools and limit access by other keys. The fix writes Claude Code's tools, model and keys in their place. It leaves out a tool whose only counterpart could do more, such as `runTests`, for which there is only `Bash`. It is a warning when no tool is affected.",
  example: { bad: 'tools: read, edit, search, shell', good: 'tools: Read, Edit, Write, Grep, Glob, Bash' },
  on: {
    foreignFile(foreign, context) {
      const { format, sign, tools, changes } = foreign;
      const harm = harmOf(context, foreign);
      const lost = tools?.lost.length ? ` It has nothing as narrow as ${list(tools.lost.map(code), 'or')}.` : '';
      context.report({
        at: { path: [sign], part: 'key' },
        severity: harm ? undefined : 'warning',
        message: `This file was written for ${format.title}. Claude Code ${harm ?? "ignores that program's keys"}.${lost} ${adviceOn(foreign)}.`,
        fix: unsafeFix('Rewrite the header for Claude Code', changeFields(context, changes)),
      });
    },
  },
};
