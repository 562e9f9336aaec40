import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { documented, INSTALLED } from '../scripts/support/trial.ts';
import { nodeHost } from '../src/host/node-host.ts';
import { AGENT, agent, isWindows, repository, runOn } from './support/run.ts';

const SETTINGS = '.claude/settings.json';
const HOOK = '.git/hooks/pre-commit';
const WORKFLOW = '.github/workflows/agentlint.yml';
const BROKEN = agent('tools: Read, Grpe');
/** Enough for `init` to take agentlint as installed. */
const LISTED = { 'package.json': '{}', 'node_modules/agentlint/package.json': '{}' };

const init = (repo, ...flags) => runOn(nodeHost(repo.cwd, repo.env), ['init', ...flags]);

test('writes a configuration that works, and overwrites nothing', async () => {
  const repo = repository({ [AGENT]: agent() });
  expect((await init(repo)).stdout).toContain('Wrote agentlint.json');
  expect(repo.run().status).toBe(0);
  repo.write({ 'agentlint.json': '{}', [WORKFLOW]: 'ours' });
  for (const flags of [[], ['--workflow']]) expect((await init(repo, ...flags)).stdout).toContain('Kept');
  expect([repo.read('agentlint.json'), repo.read(WORKFLOW)]).toEqual(['{}', 'ours']);
});

describe('--claude-hook', () => {
  const command = 'node "${CLAUDE_PROJECT_DIR}/node_modules/agentlint/dist/agentlint.cjs" hook';
  const OURS = { matcher: 'Write|Edit', hooks: [{ type: 'command', command }] };

  test('keeps the text that is there', async () => {
    const settings =
      '\ufeff{\r\n\t"model": "opus",\r\n\t"hooks": {\r\n\t\t"PostToolUse": [\r\n\t\t\t{\r\n\t\t\t\t"hooks": []\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}\r\n';
    const repo = repository({ ...LISTED, [SETTINGS]: settings });
    await init(repo, '--claude-hook');
    const written = repo.read(SETTINGS);
    expect(written.startsWith(settings.slice(0, settings.indexOf('\r\n\t\t]')))).toBe(true);
    expect(JSON.parse(written.slice(1)).hooks.PostToolUse).toEqual([{ hooks: [] }, OURS]);
  });

  test.each([
    ['', {}],
    ['{"hooks":null}', {}],
    ['{"hooks":{"PostToolUse":null,"Stop":[]}}', { Stop: [] }],
    ['{"hooks":{"Stop":[]},"hooks":{"PreToolUse":[]}}', { PreToolUse: [] }],
    ['{"hooks":1,"ho\\u006fks":{"PostToolUse":[1],"PostToolUse":[]}}', {}],
    ['{"hooks":{"PostToolUse":[{"matcher":"agentlint hook","hooks":[]}]}}', undefined],
  ])('adds itself once to %j', async (settings, others) => {
    const repo = repository({ ...LISTED, [SETTINGS]: settings });
    for (const _ of [1, 2]) expect((await init(repo, '--claude-hook')).status).toBe(0);
    const before = others ? [] : JSON.parse(settings).hooks.PostToolUse;
    expect(JSON.parse(repo.read(SETTINGS)).hooks).toEqual({ ...others, PostToolUse: [...before, OURS] });
  });

  test.each(['{ // ours\n}', '[]', '{"hooks":[]}', '{"hooks":{"PostToolUse":{}}}'])('leaves %j alone', async (text) => {
    const repo = repository({ [SETTINGS]: text });
    expect((await init(repo, '--claude-hook')).stderr).toContain('is not valid settings JSON');
    expect(repo.read(SETTINGS)).toBe(text);
  });

  test('says when hooks are switched off', async () => {
    const repo = repository({ ...LISTED, [SETTINGS]: '{"disableAllHooks":true}' });
    expect((await init(repo, '--claude-hook')).stdout).toContain('will not run');
  });
});

describe.skipIf(isWindows)('--git-hook', () => {
  function withHook(script, files = LISTED) {
    const repo = repository({ ...files, [HOOK]: script });
    fs.chmodSync(repo.at(HOOK), 0o755);
    return repo;
  }

  test.each(['exec make check\n', '# TODO: add agentlint\n', 'echo "Try agentlint --staged some day"\n'])(
    'goes once above %j',
    async (rest) => {
      const repo = withHook(`#!/bin/sh\n${rest}`);
      for (const _ of [1, 2]) await init(repo, '--git-hook');
      expect(repo.read(HOOK)).toBe(`#!/bin/sh\n${documented('--git-common-dir')[0]}${rest}`);
    },
  );

  test('leaves alone a hook that is switched off, is in another language, or is shared', async () => {
    const repo = withHook('#!/usr/bin/env python3\n');
    expect((await init(repo, '--git-hook')).stderr).toContain('is not a shell script');
    fs.chmodSync(repo.at(HOOK), 0o644);
    expect((await init(repo, '--git-hook')).stderr).toContain('is not executable');
    const shared = path.join(repo.root, 'hooks');
    repo.git('config', '--global', 'core.hooksPath', shared);
    expect([(await init(repo, '--git-hook')).status, fs.existsSync(shared)]).toEqual([2, false]);
  });

  test.each([
    ['is installed', { ...INSTALLED, '.gitignore': 'node_modules\n' }],
    ['is not installed', {}],
  ])('judges what is staged in a new worktree, when agentlint %s', (_, files) => {
    const repo = repository(files);
    repo.commit();
    expect(repo.run(['init', '--git-hook']).status).toBe(0);
    repo.git('worktree', 'add', '../job');
    const inJob = (...args) => repo.git('-C', '../job', ...args);
    inJob('commit', '--allow-empty', '--message', 'Unrelated');
    repo.write({ [`../job/${AGENT}`]: BROKEN });
    inJob('add', '--all');
    repo.write({ [`../job/${AGENT}`]: agent() });
    expect(() => inJob('commit', '--message', 'As staged')).toThrow('misspelt-tool');
    inJob('commit', '--all', '--message', 'As mended');
  });

  const job = { run: expect.stringMatching(/agentlint --staged$/) };
  test.each([
    ['lefthook.yml', '', {}],
    ['lefthook.yml', '# Ours\npre-push:\n  commands: {}', {}],
    ['.lefthook.yaml', 'pre-commit:\r\n    parallel: true # ours\r\n', {}],
    ['lefthook.yml', 'pre-commit:\n  commands: {} # none\n', {}],
    [
      '.config/lefthook.yml',
      '"pre-commit":\n   commands:\n\n      # Ours\n      a:\n         run: a\n',
      { a: { run: 'a' } },
    ],
    ['lefthook.json', '{ "pre-commit": { "commands": { "a": { "run": "a" } } } }', { a: { run: 'a' } }],
  ])('adds a job once to %s: %j', async (file, text, others) => {
    const repo = repository({ ...LISTED, [file]: text });
    for (const _ of [1, 2]) expect((await init(repo, '--git-hook')).stdout).toContain('Run `lefthook install`');
    expect(load(repo.read(file))['pre-commit'].commands).toEqual({ ...others, agentlint: job });
    for (const comment of text.match(/#.*/g) ?? []) expect(repo.read(file)).toContain(comment);
    expect(fs.existsSync(repo.at(HOOK))).toBe(false);
  });

  test.each([
    ['repos: []\n', []],
    ['repos:\n-   repo: meta\n    hooks: []\nfail_fast: true\n', ['meta']],
    ['repos:\n    - repo: meta\n      hooks: []\n', ['meta']],
  ])("adds a hook once to pre-commit's %j", async (text, others) => {
    const generated = '#!/bin/sh\n# File generated by pre-commit: https://pre-commit.com\n';
    const repo = withHook(generated, { ...LISTED, '.pre-commit-config.yaml': text, 'lefthook.yml': '' });
    for (const _ of [1, 2]) await init(repo, '--git-hook');
    const { repos } = load(repo.read('.pre-commit-config.yaml'));
    expect([repos.map(({ repo }) => repo), repos[0].hooks[0].id]).toEqual([['local', ...others], 'agentlint']);
    expect([repo.read(HOOK), repo.read('lefthook.yml')]).toEqual([generated, '']);
  });

  test.each(['pre-commit: { parallel: true }\n', 'pre-commit: [\n'])('leaves %j alone', async (text) => {
    const repo = repository({ 'lefthook.yml': text });
    expect((await init(repo, '--git-hook')).stderr).toContain('Add a job');
    expect(repo.read('lefthook.yml')).toBe(text);
  });

  test("goes in husky's own script", async () => {
    const repo = repository({ ...LISTED, '.husky/pre-commit': 'npm test\n' });
    repo.git('config', 'core.hooksPath', '.husky/_');
    await init(repo, '--git-hook');
    expect(repo.read('.husky/pre-commit')).toBe(`${documented('--git-common-dir')[0]}npm test\n`);
  });
});

describe('--workflow', () => {
  const stepsOf = (repo) => load(repo.read(WORKFLOW)).jobs.agentlint.steps.filter(({ run }) => run);

  test.each([
    ['package-lock.json', 'npm ci'],
    ['pnpm-lock.yaml', 'pnpm install'],
    ['README.md', 'npm install'],
  ])('installs as %s calls for', async (file, command) => {
    const repo = repository({ ...LISTED, [file]: '' });
    await init(repo, '--workflow');
    expect(stepsOf(repo)[0].run).toContain(command);
  });

  test.skipIf(isWindows)('with no package.json, lints, and stops a gain until it is accepted', () => {
    const repo = repository({ [AGENT]: agent('tools: Read') });
    expect(repo.run(['init', '--workflow']).status).toBe(0);
    repo.commit();
    const summary = path.join(repo.root, 'summary.md');
    const [lint, gate] = stepsOf(repo);
    const statusOf = ({ run }, env) =>
      spawnSync('bash', ['-eo', 'pipefail', '-c', run], {
        cwd: repo.cwd,
        env: { ...repo.env, GITHUB_STEP_SUMMARY: summary, BASE: 'main...', ACCEPTED: 'false', ...env },
      }).status;
    expect([statusOf(lint), statusOf(gate)]).toEqual([0, 0]);
    repo.write({ [AGENT]: agent('tools: Read, Bash, Grpe') });
    expect([statusOf(lint), statusOf(gate), statusOf(gate, { ACCEPTED: 'true' })]).toEqual([1, 1, 0]);
    expect(fs.readFileSync(summary, 'utf8')).toContain('Bash');
    expect(statusOf(gate, { ACCEPTED: 'true', BASE: 'missing...' })).toBe(2);
  });
});

test("pre-commit's hooks run serially, and are given every file that can matter", () => {
  for (const hook of load(fs.readFileSync('.pre-commit-hooks.yaml', 'utf8'))) {
    const pattern = new RegExp(hook.files.replace('(?i)', ''), 'i');
    const files = ['categories/01/a.md', '.claude/agents/a.yaml', '.mcp.json', 'config/policy.json', 'src/a.ts'];
    expect([hook.require_serial, files.filter((file) => !pattern.test(file))]).toEqual([true, ['src/a.ts']]);
  }
});
