import { describeIssue, meantBy, type SchemaIssue } from '../../spec/validate.ts';
import { isRecord, isString, kindOf } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceValue, unsafeFix } from '../support/edits.ts';
import { commentAdvice, placeOf } from '../support/issues.ts';
import { scalar } from '../support/yaml-text.ts';

const WHEN_IGNORED: Record<string, string> = {
  tools: 'gives the agent no tools',
  disallowedTools: 'denies nothing',
  maxTurns: 'sets no turn limit',
  model: "uses the parent's model",
  permissionMode: "uses the parent's mode",
  memory: 'gives the agent no memory',
  isolation: 'runs the agent in the main checkout',
};

/** What a value that is not among the allowed ones plainly means. */
function meantValue(issue: SchemaIssue): string | undefined {
  const { path, value, allowed } = issue;
  const [field] = path;
  const single = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (allowed.includes('true') && isString(value))
    return /^(?:yes|on)$/i.test(value) ? 'true' : /^(?:no|off)$/i.test(value) ? 'false' : meantBy(issue);
  if (value === true) return field === 'isolation' ? 'worktree' : undefined;
  if (field === 'model') return isString(single) && single.trim() ? scalar(single) : undefined;
  if (isRecord(value) && (field === 'tools' || field === 'disallowedTools')) {
    const names = Object.keys(value).filter((name) => value[name] === true);
    return names.length > 0 ? scalar(names.join(', ')) : undefined;
  }
  return meantBy({ ...issue, value: single });
}

export const invalidValue: Rule = {
  id: 'invalid-value',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'A field has a value that Claude Code does not accept',
  explanation:
    'Claude Code ignores the field and loads the agent anyway, so a limit that the file appears to set is not there. An empty value, an unknown `color`, and a value that Claude Code reads leniently, such as `maxTurns: 3 turns`, are milder.',
  example: { bad: 'permissionMode: Plan', good: 'permissionMode: plan' },
  on: {
    invalidValue(issue, context) {
      const field = String(issue.path[0]);
      const readAs = field === 'maxTurns' || field === 'effort' ? context.definition.options[field] : undefined;
      const meant = readAs === undefined ? meantValue(issue) : String(readAs);
      const outcome =
        readAs !== undefined
          ? `reads it as ${code(String(readAs))}`
          : issue.path.length > 1
            ? 'ignores it'
            : (WHEN_IGNORED[field] ?? 'ignores it');
      const isMild = readAs !== undefined || field === 'color' || kindOf(issue.value) === 'empty';
      const worksAsWritten = readAs !== undefined && String(issue.value).toLowerCase() === String(readAs);
      context.report({
        at: placeOf(issue),
        severity: worksAsWritten ? 'info' : isMild ? 'warning' : undefined,
        message: `${describeIssue(issue)}${commentAdvice(context, issue.path)}, so Claude Code ${outcome}.${meant ? ` Write ${code(meant)}.` : ''}`,
        fix:
          meant === undefined
            ? undefined
            : unsafeFix(`Change to ${code(meant)}`, replaceValue(context, issue.path, meant)),
      });
    },
  },
};
