import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceInEntry, unsafeFix } from '../support/edits.ts';

export const ineffectiveDenial: Rule = {
  id: 'ineffective-denial',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'An entry in `disallowedTools` denies nothing',
  explanation:
    'Names must be exact, and a lone `*` voids the whole list. A misspelling is an error, since the agent keeps the tool that was meant; other entries are milder.',
  example: { bad: 'disallowedTools: write, edit', good: 'disallowedTools: Write, Edit' },
  on: {
    voidedDenials({ wildcard, hasOthers }, { report }) {
      report({
        at: wildcard.place,
        severity: hasOthers ? undefined : 'warning',
        message:
          '`*` makes Claude Code ignore all of `disallowedTools`, so nothing is denied. For no tools, write `tools: []`.',
      });
    },
    patternDenial({ text, place }, { report }) {
      report({
        at: place,
        severity: 'warning',
        message: `Wildcards do not work in \`disallowedTools\`, so ${code(text)} denies nothing. Name each tool.`,
      });
    },
    retiredDenial({ entry: { name, place }, successor }, { tools, report }) {
      const stillWrites = name === 'MultiEdit' && tools.granted.includes(successor);
      report({
        at: place,
        severity: stillWrites ? 'warning' : 'info',
        message: `${code(name)} is retired, so denying it does nothing. ${stillWrites ? `Deny ${code(successor)} instead` : 'Remove it'}.`,
      });
    },
    misspeltDenial({ entry, meant }, context) {
      context.report({
        at: entry.place,
        message: `${code(entry.typedName)} is not a tool, so it denies nothing. Write ${code(meant)}.`,
        fix: unsafeFix(`Change to ${code(meant)}`, replaceInEntry(context, entry, entry.typedName, meant)),
      });
    },
    unknownDenial({ text, place }, { report }) {
      report({
        at: place,
        severity: 'warning',
        message: `${code(text)} is not a known tool, so it denies nothing. Remove it, or list it under \`known.tools\`.`,
      });
    },
  },
};
