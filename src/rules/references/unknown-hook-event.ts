import { meantBy } from '../../spec/validate.ts';
import { code, didYouMean } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { renameKey, unsafeFix } from '../support/edits.ts';
import { placeOf } from '../support/issues.ts';

const hookOn = (event: string) =>
  `hooks:\n  ${event}:\n    - hooks:\n        - type: command\n          command: npm test`;

export const unknownHookEvent: Rule = {
  id: 'unknown-hook-event',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'A key under `hooks` is not an event',
  explanation:
    'Events are case-sensitive, and Claude Code never runs hooks under one that it does not know. List an event from a newer release under `known.hookEvents`.',
  example: { bad: hookOn('stop'), good: hookOn('Stop') },
  on: {
    unknownHookEvent({ issue, event }, context) {
      const meant = meantBy(issue);
      const isFree = meant && !(meant in (context.definition.fields.hooks as object));
      context.report({
        at: placeOf(issue),
        message: `${code(event)} is not a hook event, so Claude Code never runs this.${didYouMean(meant) || ' Use an event such as `PreToolUse`, `PostToolUse` or `Stop`.'}`,
        fix: isFree ? unsafeFix(`Rename to ${code(meant)}`, renameKey(context, issue.path, meant)) : undefined,
      });
    },
  },
};
