import { HOOK_EVENTS } from '../../spec/fields.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { placeOf } from '../support/issues.ts';

const ADVICE = new Map([
  ['prompt', 'The prompt is the text below the header.'],
  ['systemPrompt', 'The prompt is the text below the header.'],
  ['disabled', 'To switch an agent off, deny `Agent(name)` in settings.'],
  ['enabled', 'To switch an agent off, deny `Agent(name)` in settings.'],
  ['cacheTtl', 'Put it under `experimental`.'],
  ['when_to_use', 'Put this in `description`.'],
]);

export const unknownKey: Rule = {
  id: 'unknown-key',
  severity: 'warning',
  summary: 'A key means nothing to Claude Code',
  explanation:
    'Claude Code ignores it, and Claude never sees it. If another program reads the key, list it under `known.keys` in the configuration.',
  example: { bad: 'temperature: 0.2', good: 'effort: low' },
  on: {
    unknownKey({ issue, key }, { report }) {
      const advice = HOOK_EVENTS.includes(key)
        ? 'Put it under `hooks`.'
        : (ADVICE.get(key) ?? 'Remove it, or list it under `known.keys`.');
      report({ at: placeOf(issue), message: `Claude Code ignores ${code(key)}. ${advice}` });
    },
  },
};
