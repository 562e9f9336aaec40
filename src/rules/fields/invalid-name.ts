import { asText } from '../../parse/yaml/node.ts';
import { isRecord, isString, kindOf } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceValue, unsafeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';
import { commentAdvice, placeOf } from '../support/issues.ts';
import { conventionalName } from '../support/names.ts';
import { scalar } from '../support/yaml-text.ts';

function faultOf(name: unknown): string {
  if (!isString(name) || name === '') return `is ${kindOf(name)}`;
  if (name.startsWith('-')) return 'starts with `-`';
  return name.normalize('NFKC').includes(':')
    ? 'has a colon, which is reserved for plugin ids'
    : 'is longer than 256 characters';
}

export const invalidName: Rule = {
  id: 'invalid-name',
  severity: 'error',
  fixes: 'unsafe',
  summary: '`name` is not text, has a colon or a leading dash, or is too long',
  explanation:
    "Claude Code skips such an agent. In a plugin it loads, under an id that is easily mistaken for another plugin's or a subfolder's; that is a warning.",
  example: {
    bad: wholeHeader('name: team:reviewer\ndescription: Use after a change.'),
    good: wholeHeader('name: team-reviewer\ndescription: Use after a change.'),
  },
  on: {
    invalidName(issue, context) {
      const { definition, inPlugin } = context;
      const better = conventionalName(isRecord(issue.value) ? '' : asText(issue.value ?? ''));
      const isUsable = better !== '' && better.length <= 256;
      context.report({
        at: placeOf(issue),
        severity: inPlugin ? 'warning' : undefined,
        message: `\`name\` ${faultOf(issue.value)}${commentAdvice(context, issue.path)}, so Claude Code ${inPlugin ? `calls the agent ${code(definition.id)}` : 'skips the agent'}. Write ${isUsable ? code(scalar(better)) : 'a few lowercase words joined by hyphens'}.`,
        fix: unsafeFix('Rename the agent', isUsable ? replaceValue(context, ['name'], scalar(better)) : undefined),
      });
    },
  },
};
