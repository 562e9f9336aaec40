// What is done only for speed must change no result.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { machineFor, readCases } from '../scripts/support/cases.js';
import { lint } from '../src/core/lint.js';
import { RULES } from '../src/rules/index.js';
import { filesOf } from '../src/rules/support/examples.js';
import { printableJson, printableJsonPieces } from '../src/text/printable.js';
import { agentFile, runs } from './support/arbitrary.js';
import { AGENT, hostWith, repository, run } from './support/run.js';

const triggers = vi.hoisted(() => ({ areIgnored: false }));
vi.mock('../src/rules/triggers.js', async (original) => {
  const real = await original();
  return { ...real, maskOf: (when) => real.maskOf(triggers.areIgnored ? undefined : when) };
});

function expectSameWithEveryRule(options) {
  const [usual, thorough] = [false, true].map((areIgnored) => {
    triggers.areIgnored = areIgnored;
    try {
      return lint(options).diagnostics;
    } catch (error) {
      return error.message;
    } finally {
      triggers.areIgnored = false;
    }
  });
  expect(usual).toEqual(thorough);
}

test('a rule that is skipped would have found nothing', () => {
  for (const { host, world } of readCases().map(machineFor)) expectSameWithEveryRule({ host, ...world });
  fc.assert(
    fc.property(agentFile, (text) => expectSameWithEveryRule({ host: hostWith({ [AGENT]: text }) })),
    runs(500),
  );
});

test("the command's bundle, which defers parts of rules, says what the source says", async () => {
  const examples = RULES.flatMap(({ id, example }) =>
    Object.entries(filesOf(example.bad)).map(([file, text]) => [`${id}/${file}`, text]),
  );
  const policy = { denyAccess: ['write'], allowModels: ['haiku'], maxTurns: 3, denyPermissionModes: ['acceptEdits'] };
  const files = { ...Object.fromEntries(examples), 'agentlint.json': JSON.stringify({ extends: 'strict', policy }) };
  const repo = repository(files);
  const found = repo.run(['-f', 'json']).json;
  expect(new Set(found.diagnostics.map(({ ruleId }) => ruleId)).size).toBeGreaterThan(RULES.length - 10);
  expect(found).toEqual((await run({ ...files, '.git/HEAD': '' }, ['-f', 'json'])).json);
  expect(repo.run(['explain', '-f', 'json']).json).toEqual((await run({}, ['explain', '-f', 'json'])).json);
});

test('JSON printed in pieces is the same text as JSON printed whole', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: 'binary' })), (items) => {
      expect([...printableJsonPieces('items', items)].join('')).toBe(printableJson({ items }));
    }),
    runs(200),
  );
});
