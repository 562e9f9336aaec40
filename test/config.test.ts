import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { AGENT, agent, findingsIn, hostWith, run, summaryOf } from './support/run.ts';

const configured = (config, files) => ({ 'agentlint.json': JSON.stringify(config, null, 2), ...files });
const WARNS = { [AGENT]: agent('foo: 1') };
const severities = (files, options) => findingsIn(files, options).map(({ severity }) => severity);

describe('finding it', () => {
  test('in package.json, upward from the working directory, with a BOM', () => {
    const host = hostWith({
      ...WARNS,
      'package.json': '\ufeff{ "agentlint": { "rules": { "unknown-key": "error" } } }',
      'a/package.json': '{ "devDependencies": { "agentlint": "1" } }',
    });
    expect(lint({ host: { ...host, cwd: path.join(host.cwd, 'a') } }).summary.errors).toBe(1);
  });

  test('beside a file that is named from elsewhere', () => {
    const host = hostWith({ ...configured({ rules: { 'unknown-key': 'off' } }, WARNS), '../elsewhere/a': '' });
    expect(
      lint({ host: { ...host, cwd: path.join(host.cwd, '../elsewhere') }, paths: [path.join(host.cwd, AGENT)] })
        .summary,
    ).toMatchObject({ files: 1, warnings: 0 });
  });

  test('--config and --no-config, and --rule over both', async () => {
    const files = configured(
      { rules: { 'unknown-key': 'error' } },
      { ...WARNS, 'other.json': '{ "rules": { "unknown-key": "off" } }' },
    );
    const counts = async (...args) => (await run(files, ['-f', 'json', ...args])).json.summary;
    expect(await counts('--config', 'other.json')).toMatchObject({ errors: 0, warnings: 0 });
    expect(await counts('--no-config')).toMatchObject({ errors: 0, warnings: 1 });
    expect(await counts('--rule', 'unknown-key=info')).toMatchObject({ errors: 0, infos: 1 });
  });
});

describe('what it sets', () => {
  test('strict makes warnings errors and turns taste on', () => {
    expect(severities(configured({ extends: 'strict' }, { [AGENT]: agent('foo: 1', 'other') }))).toEqual([
      'warning',
      'error',
    ]);
  });

  test('extends takes files and packages, and the extending file wins', () => {
    const shared = {
      'node_modules/@team/lint/agentlint.json': '{ "extends": "./base.json", "known": { "keys": ["a"] } }',
      'node_modules/@team/lint/base.json': '{ "rules": { "unknown-key": "error", "retired-tool": "error" } }',
    };
    const files = configured(
      { extends: ['@team/lint'], known: { keys: ['b'] }, rules: { 'retired-tool': 'info' } },
      { ...shared, [AGENT]: agent('a: 1\nb: 1\nc: 1\ntools: Read, LS') },
    );
    expect(severities(files)).toEqual(['error', 'info']);
  });

  test.each(['.claude/agents/old/**', '.claude\\agents\\old\\*.md', './.claude/agents/old/', 'old', 'a.md'])(
    'the glob %s works in overrides and ignore',
    (glob) => {
      const files = { ...WARNS, '.claude/agents/old/a.md': agent('foo: 1', 'old') };
      expect(
        severities(configured({ overrides: [{ files: [glob], rules: { 'unknown-key': 'error' } }] }, files)),
      ).toEqual(['error', 'warning']);
      expect(summaryOf(configured({ ignore: [glob] }, files))).toEqual([`${AGENT} unknown-key`]);
    },
  );

  test('! makes an exception to ignore', () => {
    const files = { 'p/a/.claude/agents/a.md': agent('foo: 1'), 'p/b/.claude/agents/a.md': agent('foo: 1') };
    expect(summaryOf(configured({ ignore: ['p', '!p/b'] }, files))).toEqual(['p/b/.claude/agents/a.md unknown-key']);
  });

  test('an extra folder is judged in its scope', () => {
    const files = { 'library/a.md': agent('permissionMode: auto') };
    expect(summaryOf(configured({ agentFolders: [{ path: 'library' }] }, files))).toEqual([]);
    expect(summaryOf(configured({ agentFolders: [{ path: 'library', scope: 'plugin' }] }, files))).toEqual([
      'library/a.md plugin-ignored-field',
    ]);
  });

  test('known names are no longer unknown', () => {
    const files = {
      [AGENT]: agent(
        'tools: Read, Teleport, mcp__a__b, Agent(far)\nmodel: gw/big\nskills: [s]\nfoo: 1\nhooks: {Later: []}\ninitialPrompt: Go',
      ),
    };
    const known = {
      tools: ['Teleport'],
      models: ['gw/*'],
      mcpServers: ['a'],
      skills: ['s'],
      agents: ['far'],
      keys: ['foo'],
      hookEvents: ['Later'],
    };
    expect(findingsIn(files)).toHaveLength(7);
    expect(findingsIn(configured({ known }, files))).toEqual([]);
  });

  test.each([
    ['2.1.270', 1],
    ['2.1.271', 0],
    ['2.10.0', 0],
  ])('with %s as the oldest release, omitClaudeMd gives %i findings', (minClaudeCodeVersion, count) => {
    expect(findingsIn(configured({ minClaudeCodeVersion }, { [AGENT]: agent('omitClaudeMd: true') }))).toHaveLength(
      count,
    );
  });

  test('--max-warnings and --quiet', async () => {
    expect((await run(WARNS, ['--max-warnings', '1'])).status).toBe(0);
    expect(await run(WARNS, ['--max-warnings', '0', '--quiet'])).toMatchObject({
      status: 1,
      stdout: 'Checked 1 agent file: 1 warning.\n',
    });
  });
});

describe('a mistake is exit 2, with its position and a suggestion', () => {
  test.each([
    ['{\n  "rule": {}\n}', 'agentlint.json:2:3: `rule` is not a known key. Did you mean `rules`?'],
    [
      '{ "rules": { "missing-modle": "off" } }',
      '1:14: There is no rule `missing-modle`. Did you mean `missing-model`?',
    ],
    ['{ "rules": { "missing-model": "eror" } }', 'Did you mean `error`?'],
    [
      '{ "rules": { "description-budget": ["error", { "token": 1 }] } }',
      '1:48: `description-budget` has no option `token`. Did you mean `tokens`?',
    ],
    ['{ "extends": "strickt" }', 'Did you mean `strict`?'],
    ['{ "extends": "./agentlint.json" }', 'extends this file in turn'],
    ['{ "policy": { "denyTools": ["bash"] } }', 'Did you mean `Bash`?'],
    ['{ "agentFolders": [{ "path": "gone" }] }', '1:30: `gone` is not a folder.'],
    ['{ "ignore": [], }', '1:15: Not valid JSON (trailing comma).'],
  ])('%s', async (text, message) => {
    const { status, json } = await run({ ...WARNS, 'agentlint.json': text }, ['--format', 'json']);
    expect([status, json.error]).toEqual([2, expect.stringContaining(message)]);
  });

  test.each([
    ['--rule', 'nope=off'],
    ['--rule', 'unknown-key'],
    ['--frmat'],
    ['--max-warnings', '-1'],
    ['--unsafe-fixes'],
    ['--plugin-dir', 'gone'],
    ['--agents', '{'],
  ])('%s %s', async (...args) => {
    const { status, json } = await run(WARNS, ['--format', 'json', ...args]);
    expect([status, json.summary.files, typeof json.error]).toEqual([2, 0, 'string']);
  });
});

describe('the schemas', () => {
  const schemaIn = (name) => JSON.parse(fs.readFileSync(`schemas/${name}.schema.json`, 'utf8'));

  test("the header's stands on its own, and describes every field", () => {
    const schema = schemaIn('agent');
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect([
      isValid({ name: 'a', description: 'b', hooks: { Stop: [] } }),
      isValid({ name: 'a:b', description: 'b' }),
    ]).toEqual([true, false]);
    expect(Object.entries(schema.properties).filter(([, field]) => !field.description)).toEqual([]);
  });

  test('the documented configuration is valid', () => {
    const [, example] = /```json\n(.*?)```/s.exec(fs.readFileSync('docs/configuration.md', 'utf8'));
    expect(summaryOf({ 'agentlint.json': example, [AGENT]: agent('tools: Bash\ncategory: a') })).toEqual([
      `${AGENT} policy-tools`,
    ]);
  });
});

test('among globs, the last match wins', () => {
  const files = Object.fromEntries(
    ['a', 'ab', 'c'].map((name) => [`.claude/agents/${name}.md`, agent('foo: 1', name)]),
  );
  expect(summaryOf(configured({ ignore: ['*.md', '!a*.md', 'a.md'] }, files))).toEqual([
    '.claude/agents/ab.md unknown-key',
  ]);
});

test('an agent folder outside the working directory is checked', () => {
  const files = configured({ agentFolders: [{ path: '../lib' }] }, { '../lib/b.md': agent('tools: Raed') });
  expect(summaryOf(files)).toEqual(['../lib/b.md misspelt-tool']);
});

test.each([
  [['write'], ['Bash', 'Write']],
  [[], []],
])('a later deny list of %j leaves %j denied', (denyAccess, denied) => {
  const [shared, policy] = [{ policy: { denyAccess: ['shell'] } }, { denyAccess }];
  for (const config of [
    { ...shared, overrides: [{ files: ['*.md'], policy }] },
    { extends: './shared.json', policy },
  ]) {
    const messages = findingsIn({
      'shared.json': JSON.stringify(shared),
      'agentlint.json': JSON.stringify(config),
      [AGENT]: agent('tools: Bash, Write'),
    }).map(({ message }) => message);
    expect(['Bash', 'Write'].filter((tool) => messages.join().includes(tool))).toEqual(denied);
  }
});
