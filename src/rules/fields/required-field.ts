import { bareName } from '../../runtime/context/names.ts';
import { isFatalIssue } from '../../runtime/load/definition.ts';
import { isString, kindOf } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { addField, unsafeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';
import { commentAdvice, placeOf, quoteAsText } from '../support/issues.ts';
import { conventionalName } from '../support/names.ts';
import { scalar } from '../support/yaml-text.ts';

export const requiredField: Rule = {
  id: 'required-field',
  severity: 'error',
  fixes: 'unsafe',
  summary: '`name` is missing, or `description` is missing, empty or not text',
  explanation:
    'Claude Code skips such an agent. In a plugin it loads, named after its file or described only as "Agent from … plugin", which gives Claude no reason to choose it; that is a warning.',
  example: { bad: wholeHeader('description: Use after a change, to review it.'), good: 'tools: Read' },
  on: {
    noName(_issue, context) {
      const { definition, inPlugin, report } = context;
      const name = inPlugin ? bareName(definition.id) : conventionalName(definition.id);
      report({
        at: { path: [] },
        subject: 'name',
        severity: inPlugin ? 'warning' : undefined,
        message: `There is no \`name\`, so Claude Code ${inPlugin ? 'names the agent after its file' : 'skips the agent'}. Add ${code(`name: ${name}`)}.`,
        fix: unsafeFix(
          'Name it after the file',
          name === '' ? undefined : addField(context, `name: ${scalar(name)}`, 'first'),
        ),
      });
    },
    faultyDescription(issue, context) {
      const { definition, inPlugin, report } = context;
      const loads = inPlugin || !isFatalIssue(issue);
      const fault =
        issue.kind === 'missing'
          ? 'There is no `description`'
          : `\`description\` is ${isString(issue.value) ? 'empty' : kindOf(issue.value)}${commentAdvice(context, issue.path)}`;
      const outcome = inPlugin
        ? `describes it as ${code(definition.description)}`
        : loads
          ? 'cannot tell when to use the agent'
          : 'skips the agent';
      report({
        at: placeOf(issue),
        subject: 'description',
        severity: loads ? 'warning' : undefined,
        message: `${fault}, so Claude Code ${outcome}. Say in plain text when to use it.`,
        fix: unsafeFix(
          'Quote the value',
          issue.kind === 'invalid' && !isString(issue.value) ? quoteAsText(context, 'description') : undefined,
        ),
      });
    },
  },
};
