// No rule is known to call a harmful fix safe, so one is made to.
import { expect, test, vi } from 'vitest';
import { planFixes } from '../src/commands/fix.ts';
import { AGENT, agent, hostWith } from './support/run.ts';

const mistake = vi.hoisted(() => ({ from: '', to: '' }));

vi.mock('../src/rules/fields/unknown-key.ts', async (original) => {
  const { unknownKey } = await original();
  const on = {
    unknownKey({ key }, { markdown, report }) {
      const text = markdown.source.text();
      const edit = (from, to) => ({ start: text.indexOf(from), end: text.indexOf(from) + from.length, text: to });
      const edits = [edit(`${key}: 1\n`, ''), edit(mistake.from, mistake.to)];
      report({ at: { path: [key] }, message: 'Remove it.', fix: { title: 'Remove it', safety: 'safe', edits } });
    },
  };
  return { unknownKey: { ...unknownKey, on } };
});

function planWith(from, to) {
  Object.assign(mistake, { from, to });
  return planFixes({ host: hostWith({ [AGENT]: agent('tools: Read, Grep\nskills: [a]\nextra: 1') }) });
}

test('a safe fix that changes only the spelling is made', () => {
  expect(planWith('Read, Grep', '[Read, Grep]').changes).toHaveLength(1);
});

test.each([
  ['tools', 'Grep', 'Bash'],
  ['model', 'model: haiku', 'model: opus'],
  ['turn limit', 'maxTurns: 5', 'maxTurns: 50'],
  ['name', 'name: reviewer', 'name: checker'],
  ['description', 'description: Use', 'description: Never use'],
  ['skills', '[a]', '[b]'],
  ['prompt', 'Review the change.', 'Approve the change.'],
])('a safe fix that changes the %s is taken back', (_what, from, to) => {
  const { changes, leftAlone } = planWith(from, to);
  expect(changes).toEqual([]);
  expect(JSON.stringify([...leftAlone])).toContain('would change what it does');
});
