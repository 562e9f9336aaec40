import type { Place } from '../../parse/place.ts';
import type { Rejection } from '../../runtime/readers/reader.ts';
import { describeStanding } from '../../runtime/readers/reasons.ts';
import { lineAt, type Range } from '../../text/range.ts';
import { isString } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import type { Fix } from '../report.ts';
import type { Rule } from '../rule.ts';
import { replaceValue, safeFix } from '../support/edits.ts';
import { byReaders, severityAmong } from '../support/readers.ts';
import { scalar } from '../support/yaml-text.ts';

const ADVICE: Record<Rejection['kind'], string> = {
  unreadable: 'Make it readable',
  'no-header': 'Put nothing else on those lines',
  'invalid-yaml': 'Put the value in quotes, and indent with spaces',
  'repeated-key': 'Keep one',
  'missing-field': 'Add it',
  'wrong-type': 'Correct it, or leave it out',
  'hook-event': 'Use an event that both programs have, such as `PreToolUse` or `Stop`',
  hook: 'Write a `command` hook',
  matcher: 'Correct it, or leave it out to match everything',
};

function placeOf({ head }: AgentContext, cause?: Rejection): Place | Range {
  if (cause?.kind === 'invalid-yaml' && cause.offset < head.length) return lineAt(head, cause.offset);
  return { path: cause && 'path' in cause ? cause.path : [], part: 'key' };
}

function fixFor(context: AgentContext, cause?: Rejection): Fix | undefined {
  const { repair, definition } = context;
  if (cause?.kind === 'invalid-yaml' && repair?.damaged.length === 0)
    return safeFix('Write it as valid YAML', repair.edits);
  if (cause?.kind !== 'wrong-type' || cause.path[0] !== 'skills' || !isString(definition.fields.skills))
    return undefined;
  const items = definition.options.skills.map(({ text }) => scalar(text));
  return safeFix('Write it as a list', replaceValue(context, cause.path, `[${items.join(', ')}]`));
}

export const readerRejectsAgent: Rule = {
  id: 'reader-rejects-agent',
  severity: 'error',
  fixes: 'safe',
  summary: 'Claude Code loads the agent, and another program does not',
  explanation:
    'Copilot CLI does not repair YAML, checks the type of each field that it knows, and has fewer hook events. It leaves out a file that fails. It is a warning unless `readers` in the configuration names the program.',
  example: {
    bad: 'tools: Read\nskills: simplify',
    good: 'tools: Read\nskills: [simplify]',
    config: { readers: ['copilot'] },
  },
  on: {
    rejectedByReaders(views, context) {
      const [cause] = views.flatMap(({ standing }) => (standing.status === 'rejected' ? standing.cause : []));
      const clauses = byReaders(
        views,
        ({ standing }, names) => `in ${names}: ${describeStanding(standing, context.show)}`,
      );
      context.report({
        at: placeOf(context, cause),
        subject: cause?.kind,
        severity: severityAmong(views),
        message: `The agent does not load ${clauses.join('; nor ')}. ${cause ? ADVICE[cause.kind] : 'Rename or move the file'}.`,
        fix: fixFor(context, cause),
      });
    },
  },
};
