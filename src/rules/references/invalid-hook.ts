import { describeIssue, meantBy, type SchemaIssue } from '../../spec/validate.ts';
import { insert } from '../../text/edit.ts';
import { lineEndingOf, lineStartAt } from '../../text/range.ts';
import { isRecord, isString, showPath } from '../../text/values.ts';
import { code, didYouMean } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';
import type { Fix } from '../report.ts';
import type { Rule } from '../rule.ts';
import { removeWithLine, replaceValue, unsafeFix } from '../support/edits.ts';
import { placeOf } from '../support/issues.ts';

const SHAPE = 'The shape is `Event: [{matcher: …, hooks: [{type: command, command: …}]}]`.';

function fixFor(context: AgentContext, { path, kind, value }: SchemaIssue): Fix | undefined {
  const { head, markdown } = context;
  const { entry, node } = markdown?.find(path) ?? {};
  if (!node) return undefined;
  if (
    path.length === 1 &&
    entry &&
    (value === 'none' || value === false || (Array.isArray(value) && value.length === 0))
  ) {
    return unsafeFix('Remove the empty `hooks`', removeWithLine(head, { start: entry.key.start, end: node.end }));
  }
  const first = node.entries?.[0]?.key;
  if (kind === 'missing' && path.at(-1) === 'type' && first && isRecord(node.value) && 'command' in node.value) {
    const indent = ' '.repeat(first.start - lineStartAt(head, first.start));
    return unsafeFix(
      'Add `type: command`',
      insert(first.start, `type: command${head[node.start] === '{' ? ', ' : lineEndingOf(head) + indent}`),
    );
  }
  const isQuotedNumber = path.at(-1) === 'timeout' && isString(value) && /^[1-9]\d*$/.test(value);
  return isQuotedNumber ? unsafeFix('Remove the quotes', replaceValue(context, path, value)) : undefined;
}

export const invalidHook: Rule = {
  id: 'invalid-hook',
  severity: 'error',
  fixes: 'unsafe',
  summary: '`hooks`, or an entry in it, has the wrong shape',
  explanation:
    'Claude Code will not run an agent without a hook that may be guarding it. It skips the whole agent when `hooks` is not a map (even `hooks: []`), when a `PreToolUse` or `PermissionRequest` entry is malformed, or when one stands outside its place. Any other malformed entry is only dropped, which is a warning.',
  example: {
    bad: 'hooks: []',
    good: 'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: exit 2',
  },
  on: {
    strayGuard(stray, { report }) {
      report({
        at: { path: stray, part: 'key' },
        message: `${code(showPath(stray))} looks like a guard hook in the wrong place, so Claude Code skips the agent. Put events directly under \`hooks\`. ${SHAPE}`,
      });
    },
    malformedHook({ issue, isFatal }, context) {
      const advice = issue.path.length <= 4 ? ` ${SHAPE}` : didYouMean(meantBy(issue));
      context.report({
        at: placeOf(issue),
        subject: showPath(issue.path),
        severity: isFatal ? undefined : 'warning',
        message: `${describeIssue(issue)}, so Claude Code ${isFatal ? 'skips the whole agent' : 'ignores it'}.${advice}`,
        fix: fixFor(context, issue),
      });
    },
  },
};
