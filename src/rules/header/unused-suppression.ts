import type { Rule } from '../rule.ts';

/** The engine raises this rule's findings, since only it knows what each comment silenced. */
export const unusedSuppression: Rule = {
  id: 'unused-suppression',
  severity: 'warning',
  isMandatory: true,
  summary: 'An `agentlint-disable` comment silences nothing',
  explanation:
    "It names an unknown rule, or one that no longer fires, or it trails a value. A comment must have a line of its own: Claude Code's repair would make a trailing one part of the value.",
  example: {
    bad: '# agentlint-disable-next-line unknown-key\ntools: Read',
    good: '# agentlint-disable-next-line unknown-key -- read by our docs site\ncategory: review',
  },
};
