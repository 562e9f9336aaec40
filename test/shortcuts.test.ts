// What is done only for speed must change no result.

import path from 'node:path';
import * as fc from 'fast-check';
import stringWidth from 'fast-string-width';
import { expect, test } from 'vitest';
import { dryRun } from '../src/commands/dry-run.ts';
import { listedHost } from '../src/host/listed-host.ts';
import { nodeHost } from '../src/host/node-host.ts';
import { ancestorsOf, isInside, resolveFrom } from '../src/host/paths.ts';
import { widthOf } from '../src/reporters/layout.ts';
import { RULES } from '../src/rules/index.ts';
import { filesOf } from '../src/rules/support/examples.ts';
import { maskText } from '../src/text/mask.ts';
import { printableJson, printableJsonPieces } from '../src/text/printable.ts';
import { positionsIn } from '../src/text/range.ts';
import { maskTokens } from '../src/text/secrets.ts';
import { runs } from './support/arbitrary.ts';
import { AGENT, agent, hostWith, repository, run, summaryOf } from './support/run.ts';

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

test('a path is resolved as Node resolves it', () => {
  const relative = fc.array(fc.constantFrom('a', 'b.md', '.', '..', '/', '\\', '-', ' ')).map((it) => it.join(''));
  const folder = fc.constantFrom(path.resolve('/'), path.resolve('/one/two'));
  fc.assert(
    fc.property(folder, relative, (from, to) => {
      expect(resolveFrom(from, to)).toBe(path.resolve(from, to));
    }),
    runs(2000),
  );
});

test('positions are right in whatever order they are asked for', () => {
  const text = 'ab\n\ncd\r\ne\n';
  fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (offsets) => {
      const positionAt = positionsIn(text);
      for (const offset of offsets) {
        const lines = text.slice(0, offset).split('\n');
        expect(positionAt(offset)).toEqual({ line: lines.length, column: lines.at(-1).length + 1 });
      }
    }),
    runs(200),
  );
});

test.each([
  ['sk-0123456789abcdef', '*******************'],
  ['token=a1b2c3', 'token=******'],
  ['token:a1b2c3', 'token:******'],
  ['--token a1b2c3', '--token ******'],
  ['a://b:c@d', 'a://b:*@d'],
])('the short secret in %s is not taken for a plain word', (text, masked) => {
  expect(maskText(text)).toBe(masked);
});

test('JSON printed in pieces is the same text as JSON printed whole', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: 'binary' })), (items) => {
      expect([...printableJsonPieces('items', items)].join('')).toBe(printableJson({ items }));
    }),
    runs(200),
  );
});

test.each([[['--staged']], [['--skip-unrelated', '--', AGENT, 'README.md']]])(
  '%j does the same without the parser',
  (args) => {
    const others = Array.from({ length: 12 }, (_, index) => [
      `.claude/agents/${index}.md`,
      agent('color: teal', `a${index}`),
    ]);
    const repo = repository({ ...Object.fromEntries(others), [AGENT]: agent('tools: Raed'), 'README.md': 'Hello.' });
    repo.git('add', '--all');
    const { status, stdout } = repo.run(args);
    expect([status, stdout]).toEqual([1, repo.run(['--format', 'pretty', ...args]).stdout]);
  },
);

test('an agent gets the same tools among others as it does alone', () => {
  const values = ['true', 'false', '"true"', 'null', '[]', '"*"', 'Read', '[Read]'];
  const headers = ['', ...values.flatMap((value) => [`tools: ${value}`, `disallowedTools: ${value}`])];
  const files = headers.map((lines, index) => [`.claude/agents/a${index}.md`, agent(lines, `a${index}`)]);
  const toolsAmong = (some) =>
    dryRun({ host: hostWith(Object.fromEntries(some)) }).invocations.map(({ agent, tools }) => [agent, tools]);
  expect(Object.fromEntries(toolsAmong(files))).toEqual(Object.fromEntries(files.flatMap((it) => toolsAmong([it]))));
});

const RANDOM = 'Zq7Rt2Vw9Bn4Mc6Ld8Hs3Fy5Pk1Ge0Xu';

test.each([
  ...'sk- sk_live_ rk_test_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb- xoxp- npm_ AIza hf_'
    .split(' ')
    .map((start) => start + RANDOM),
  ...['AKIA', 'ASIA'].map((start) => start + RANDOM.slice(0, 16).toUpperCase()),
  `eyJ${RANDOM}.${RANDOM}.${RANDOM}`,
  `hooks.slack.com/services/${RANDOM}`,
  `-----BEGIN PRIVATE KEY-----\n${RANDOM}`,
  `-----BEGIN PGP PRIVATE KEY BLOCK-----\n${RANDOM}`,
])('the quick search for tokens misses none like %j', (token) => {
  for (const before of ['', 'Use ', '"', 'a=', '✅ ', 'read-only ']) {
    expect(maskTokens(before + token)).not.toMatch(/Zq7R/i);
    expect(summaryOf({ [AGENT]: agent('', 'reviewer', before + token) }).join()).toContain('literal-secret');
  }
});

test('what a listing says of a path is what the disk says', () => {
  const repo = repository({
    'a/b/c.md': '',
    'a/to-file.md': { symlink: 'b/c.md' },
    'a/to-folder': { symlink: 'b' },
    'a/dangling': { symlink: 'nowhere' },
    'a/b/up': { symlink: '..' },
  });
  const disk = nodeHost(repo.cwd, repo.env);
  const names = fc.constantFrom('a', 'b', 'c.md', 'to-file.md', 'to-folder', 'dangling', 'up', 'missing');
  const paths = fc.array(names, { maxLength: 4 }).map((steps) => path.join(disk.cwd, 'a', ...steps));
  fc.assert(
    fc.property(paths, (target) => {
      const listed = listedHost(disk);
      for (const folder of ancestorsOf(path.dirname(target))) if (isInside(folder, disk.cwd)) listed.list(folder);
      expect([listed.kindOf(target), listed.realPath(target)]).toEqual([disk.kindOf(target), disk.realPath(target)]);
    }),
    runs(2000),
  );
});

test('the quick measure of width agrees with the full one on every character', () => {
  const characters = Array.from({ length: 0x3100 - 0xa0 }, (_, index) => String.fromCharCode(0xa0 + index));
  expect(characters.filter((it) => widthOf(it) !== stringWidth(it))).toEqual([]);
  expect(['日本語', '✅', '👨‍👩‍👧', 'e\u0301', 'a → b'].map(widthOf)).toEqual([6, 2, 2, 1, 5]);
});
