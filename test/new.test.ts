import fs from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { listAgents } from '../src/commands/list.ts';
import { nodeHost } from '../src/host/node-host.ts';
import { AGENT, agent, isWindows, repository, runOn } from './support/run.ts';

const create = (repo, args, cwd = repo.cwd) => runOn(nodeHost(cwd, repo.env), ['new', ...args]);
const headerOf = (repo, file = AGENT) => load(repo.read(file).split('---')[1]);
const findingsOf = ({ cwd, env }, options) => lint({ cwd, env, ...options }).diagnostics;

test('writes agents that can only read, and that even the strict preset accepts', async () => {
  const repo = repository({ 'agentlint.json': '{ "extends": "strict" }', 'src/a.ts': '' });
  for (const name of ['reviewer', '404', 'true']) expect((await create(repo, [name], repo.at('src'))).status).toBe(0);
  expect(headerOf(repo)).toMatchObject({ name: 'reviewer', tools: 'Read, Grep, Glob', model: 'inherit', maxTurns: 20 });
  expect([findingsOf(repo), listAgents({ cwd: repo.cwd, env: repo.env }).agents.length]).toEqual([[], 3]);
  expect(fs.readdirSync(repo.at('.claude/agents'))).toEqual(['404.md', 'reviewer.md', 'true.md']);
});

test.each([
  [['--access', 'write,network'], { tools: 'Read, Grep, Glob, Edit, Write, WebFetch, WebSearch' }],
  [['--access', 'read,shell'], { tools: 'Read, Grep, Glob, Bash' }],
  [['--tools', 'Read, Bash', '--access', 'shell'], { tools: 'Read, Bash' }],
  [['--model', 'opus', '--max-turns', '3', '--effort', 'low'], { model: 'opus', maxTurns: 3, effort: 'low' }],
  ...['Use when: a "b" #c', 'Use when\ntools: Bash', 'Use when ----- stands', 'Use when 日本語 \\d'].map(
    (description) => [['--description', description], { description, tools: 'Read, Grep, Glob' }],
  ),
])('%j gives %j', async (flags, header) => {
  const repo = repository();
  expect((await create(repo, ['reviewer', ...flags])).stderr).toBe('');
  expect(headerOf(repo)).toMatchObject(header);
  expect(findingsOf(repo)).toEqual([]);
});

test.each([
  [{ '.cursorrules': '' }, [], true],
  [{ 'agentlint.json': '{ "readers": ["copilot", "vscode", "cursor"] }' }, [], true],
  [{ '.cursorrules': '' }, ['--access', 'network'], true],
  [{ '.cursorrules': '' }, ['--access', 'write,shell'], undefined],
  [{}, [], undefined],
])('beside %j, %j gives readonly: %s', async (files, flags, readonly) => {
  const repo = repository(files);
  expect(await create(repo, ['reviewer', ...flags])).toMatchObject({ status: 0, stderr: '' });
  expect(headerOf(repo).readonly).toBe(readonly);
});

test("keeps within the project's policy", async () => {
  const policy = { allowModels: ['haiku'], maxTurns: 8, denyAccess: ['shell'] };
  const repo = repository({ 'agentlint.json': JSON.stringify({ policy }) });
  expect((await create(repo, ['reviewer', '--access', 'shell'])).stderr).toContain('policy-tools');
  await create(repo, ['reviewer']);
  expect(headerOf(repo)).toMatchObject({ model: 'haiku', maxTurns: 8 });
});

test.each([
  [['--user'], '../home/.claude/agents/reviewer.md'],
  [['--dir', 'plugin/agents'], 'plugin/agents/reviewer.md'],
])('%j writes %s', async (flags, file) => {
  const repo = repository({ 'plugin/.claude-plugin/plugin.json': '{ "name": "p" }' });
  expect((await create(repo, ['reviewer', ...flags])).status).toBe(0);
  expect(headerOf(repo, file).name).toBe('reviewer');
});

test.each([
  [['Code Reviewer'], '`code-reviewer`'],
  [['../reviewer'], '`reviewer`'],
  [['reviewer.md'], '`reviewer`'],
  [['aux'], 'Windows'],
  [['taken'], 'duplicate-name'],
  [['reviewer', '--tools', 'Grpe', '--allow-warnings'], 'misspelt-tool'],
  [['reviewer', '--tools', ' '], 'at least one'],
  [['reviewer', '--access', 'all'], 'Choose among'],
  [['reviewer', '--skills', 'absent'], '--allow-warnings'],
])('%j writes nothing, and says why', async (args, reason) => {
  const repo = repository({ '.claude/agents/a.md': agent('', 'taken') });
  const { status, stderr } = await create(repo, args);
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining(reason)]);
  expect(fs.readdirSync(repo.at('.claude'), { recursive: true })).toHaveLength(2);
});

test('never overwrites, even when two runs race', async () => {
  const repo = repository();
  const runs = await Promise.all(['haiku', 'opus'].map((model) => create(repo, ['reviewer', '--model', model])));
  expect(runs.map(({ status }) => status).sort()).toEqual([0, 2]);
  expect((await create(repo, ['reviewer', '--model', 'sonnet'])).stderr).toContain('exists already');
  expect(headerOf(repo).model).toBe(runs[0].status === 0 ? 'haiku' : 'opus');
});

test.skipIf(isWindows)('leaves a link to nothing alone', async () => {
  const repo = repository({ [AGENT]: { symlink: 'gone.md' } });
  expect((await create(repo, ['reviewer'])).status).not.toBe(0);
  expect([fs.readlinkSync(repo.at(AGENT)), fs.existsSync(repo.at(AGENT))]).toEqual(['gone.md', false]);
});
