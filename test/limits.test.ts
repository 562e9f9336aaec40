import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENTLINT } from '../scripts/support/outside.ts';
import { lint } from '../src/commands/lint.ts';
import { AGENT, agent, hostWith, isWindows, repository } from './support/run.ts';

const WITNESS = { '.claude/agents/witness.md': agent('tools: Read, Grpe', 'witness') };
const SMALL_HEAP = { nodeArgs: ['--max-old-space-size=256'] };

/** The rules that fire besides the witness's, which shows that other files were still checked. */
function rulesBesideWitness(repo) {
  const { status, json, stderr } = repo.run(['-f', 'json'], SMALL_HEAP);
  const rules = json.diagnostics.map(({ ruleId }) => ruleId);
  expect([status, stderr, rules.includes('misspelt-tool'), repo.run([], SMALL_HEAP).status]).toEqual([1, '', true, 1]);
  return [...new Set(rules)].filter((rule) => rule !== 'misspelt-tool');
}

const bomb = Array.from(
  { length: 12 },
  (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level}, `.repeat(9)}]`,
).join('\n');
const inBody = (body) => agent('tools: Read', 'reviewer', body);
const matcher = (pattern) => `hooks: {PreToolUse: [{matcher: "${pattern}", hooks: [{type: command, command: x}]}]}`;

describe('under a 256 MB heap, one bad file hides no other', () => {
  test.each([
    ['an alias bomb', agent(`a0: &a0 x\n${bomb}`), ['unreadable-file']],
    ['a bomb of text', agent(`a: &a ${'x'.repeat(60_000)}\ntools: [${'*a,'.repeat(5000)}]`), ['unreadable-file']],
    ['an alias cycle', agent('a: &a {b: *a}'), ['unreadable-file']],
    ['50,000 nested brackets', agent(`a: ${'['.repeat(50_000)}`), ['unreadable-file']],
    ['50,000 nested list markers', agent(`a:\n  ${'- '.repeat(50_000)}x`), ['unreadable-file']],
    ['a long header', agent(`a: ${'x'.repeat(200_000)}`), ['unreadable-file']],
    [
      'thousands of keys',
      agent(Array.from({ length: 4000 }, (_, index) => `k${index}: 1`).join('\n')),
      ['unknown-key'],
    ],
    ['thousands of tools', agent(`tools: Read, ${'LS, '.repeat(30_000)}`), ['unreadable-file']],
    ['as many tools as allowed', agent(`tools: Read, ${'LS, '.repeat(1999)}`), ['retired-tool']],
    ['thousands of hooks', agent(`hooks:\n  Stop:\n${'    - hooks: [{a: 1}]\n'.repeat(1500)}`), ['invalid-hook']],
    [
      'thousands of repaired lines',
      agent('a: b: c\n'.repeat(4000).trim()),
      ['repaired-yaml', 'duplicate-key', 'unknown-key'],
    ],
    ['long runs of spaces', agent(`a: b${' '.repeat(120_000)}: "c\nd`), ['invalid-yaml']],
    ['list markers in the prompt', inBody(`${'- '.repeat(50_000)}<b>[a](gone.md)`), []],
    ['brackets in the prompt', inBody(`<b>${'['.repeat(50_000)}a](gone.md)`), []],
    ['links on one long line', inBody('[a](gone.md) '.repeat(20_000)), ['broken-link']],
    [
      'backticks and at signs',
      inBody(`a ${'`'.repeat(300_000)} ${'@a'.repeat(300_000)}\n\n[a](gone.md)`),
      ['broken-link'],
    ],
    ['imports on one long line', inBody('@a.md '.repeat(170_000)), ['unexpanded-import']],
    ['a megabyte of line breaks', `---${'\n'.repeat(1_000_000)}`, ['unclosed-header']],
    ['a matcher that backtracks', agent(matcher('^(.*)*(a+)+$')), []],
    [
      'would-be secrets',
      agent(matcher('Bash').replace('command: x', `command: "${'token: eyJ--://a:'.repeat(7000)}"`)),
      ['literal-secret'],
    ],
    [
      'prototype keys',
      agent('__proto__: {tools: Bash}\nconstructor: 1\ntoString: {toString: 1}\nmodel: constructor'),
      ['unknown-key', 'unknown-model'],
    ],
  ])('%s', (_, text, rules) => {
    expect(rulesBesideWitness(repository({ ...WITNESS, [AGENT]: text })).sort()).toEqual(rules.sort());
  });

  test('a 100 MB file', () => {
    const repo = repository({ ...WITNESS, [AGENT]: agent(), '.mcp.json': '' });
    for (const file of [AGENT, '.mcp.json']) fs.truncateSync(repo.at(file), 100_000_000);
    expect(rulesBesideWitness(repo)).toEqual(['unreadable-file', 'invalid-context-file']);
  });

  test('deeply nested settings', () => {
    expect(
      rulesBesideWitness(
        repository({ ...WITNESS, '.claude/settings.json': `${'['.repeat(50_000)}${']'.repeat(50_000)}` }),
      ),
    ).toEqual(['invalid-context-file']);
  });

  test.skipIf(isWindows)('link loops, a FIFO and a device', () => {
    const links = { up: '..', again: '../agents', 'self.md': 'self.md', 'zero.md': '/dev/zero' };
    const repo = repository({
      ...WITNESS,
      ...Object.fromEntries(Object.entries(links).map(([name, symlink]) => [`.claude/agents/${name}`, { symlink }])),
    });
    execFileSync('mkfifo', [repo.at(AGENT), repo.at('.claude/settings.json')]);
    expect(rulesBesideWitness(repo)).toEqual(['unread-file', 'invalid-context-file']);
    for (const paths of [['**/*.md'], [AGENT, '.claude/agents/witness.md']]) expect(repo.run(paths).status).toBe(1);
  });

  test('a ---js header is never run', () => {
    const code = "require('fs').writeFileSync('ran', '')";
    const repo = repository({
      ...WITNESS,
      [AGENT]: `---js\n{name: ${code}}\n---\n`,
      '.claude/agents/b.md': `---javascript\n${code} --- \n---\n`,
    });
    expect([rulesBesideWitness(repo), fs.existsSync(repo.at('ran'))]).toEqual([
      ['missing-header', 'misplaced-header'],
      false,
    ]);
  });
});

test.each([
  { failure: 'unreadable', detail: 'permission denied' },
  { failure: 'missing', detail: 'no such file or folder' },
])('a file that is $failure when read is a finding', (failure) => {
  const host = hostWith({ ...WITNESS, [AGENT]: agent() });
  const { diagnostics } = lint({
    host: { ...host, read: (file, limit) => (file.endsWith('reviewer.md') ? failure : host.read(file, limit)) },
  });
  expect(diagnostics).toMatchObject([
    { ruleId: 'unreadable-file', message: expect.stringContaining(failure.detail) },
    { ruleId: 'misspelt-tool' },
  ]);
});

test('prompts are not held in memory, and are still checked to their end', () => {
  const body = `${'word '.repeat(200_000)}\n\n[a](gone.md)\n`;
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`.claude/agents/${index}.md`, agent('', `a${index}`, body)]),
  );
  expect(
    repository(files)
      .run(['-f', 'json'])
      .json.diagnostics.map(({ line }) => line),
  ).toEqual(Array(30).fill(9));
});

describe.skipIf(isWindows)('pipes', () => {
  function piped(reader) {
    const repo = repository({ [AGENT]: agent(Array.from({ length: 3000 }, (_, index) => `k${index}: 1`).join('\n')) });
    return spawnSync('bash', ['-o', 'pipefail', '-c', `"$0" "$1" ${reader}`, process.execPath, AGENTLINT], {
      cwd: repo.cwd,
      env: repo.env,
      encoding: 'utf8',
    });
  }
  // Opening `process.stdin` puts the pipe in non-blocking mode, as a parent that shares it may have.
  test.each([
    ['blocks', '0'],
    ['does not block', 'process.stdin'],
  ])('a slow writer is read to the end from a pipe that %s', (_, preload) => {
    const { cwd, env, write } = repository();
    const text = agent('tools: Read') + 'A long prompt.\n'.repeat(20_000);
    write({ 'input.md': text });
    const script = `(head -c 10 input.md; sleep 1; tail -c +11 input.md) | "$0" "$@"`;
    const command = [process.execPath, `--import=data:text/javascript,${preload}`, AGENTLINT];
    const { stdout } = spawnSync('bash', ['-c', script, ...command, '--fix', '--stdin-filename', AGENT], { cwd, env });
    expect(String(stdout)).toBe(text);
  });
  test('a reader that leaves early is no fault', () =>
    expect(piped('| head -n 1')).toMatchObject({ status: 0, stderr: '' }));
  test('a slow reader gets everything', () =>
    expect(piped('| (sleep 1; tail -n 1)').stdout).toBe('Checked 1 agent file: 3,000 warnings.\n'));
  test.skipIf(!fs.existsSync('/dev/full'))('a full disk is exit 2', () =>
    expect(piped('> /dev/full')).toMatchObject({ status: 2, stderr: expect.stringContaining('could not be written') }),
  );
});
