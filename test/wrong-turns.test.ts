import path from 'node:path';
import { expect, test } from 'vitest';
import { AGENT, agent, hostWith, repository, runOn } from './support/run.ts';

const FILES = {
  [AGENT]: agent(),
  '.claude/skills/check/SKILL.md': '---\ndescription: Check.\ncontext: fork\n---\nCheck it.\n',
};
const run = (args, files = FILES) => runOn(hostWith(files), args);

test.each([
  [['dry-run', 'check'], '`check` is a skill, not an agent. `agentlint dry-run /check`'],
  [['graph', '/check'], 'This takes an agent, not a skill. `agentlint dry-run /check`'],
  [['dry-run', '/check', '--reader', 'cursor'], 'This takes an agent, not a skill.'],
  [['dry-run', '/check', '--as', 'sdk'], 'This takes an agent, not a skill.'],
])('%j says what to type', async (args, advice) => {
  expect(await run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
});

test.each([[[]], [['new']]])('help %j is --help', async (command) => {
  expect(await run(['help', ...command])).toEqual(await run([...command, '--help']));
});

test('a repository without agents is told how to start one', async () => {
  expect((await run([], { 'a.txt': '' })).stderr).toContain('`agentlint new NAME`');
});

test('an empty list has no table, and says what was asked', async () => {
  expect((await run(['list'], { 'a.txt': '' })).stdout).toBe('No agents.\n');
  expect((await run(['list', '--can', 'mcp'])).stdout).toMatch(/^No agents with a route to `mcp`\./);
});

test("a built-in agent's prompt is not passed off as empty", async () => {
  expect((await run(['dry-run', '/check'])).stdout).toContain('prompt: built in, and not counted');
});

test('a Node that is too old is named, before anything fails in it', () => {
  const repo = repository({
    [AGENT]: agent(),
    '../old.cjs': "Object.defineProperty(process.versions, 'node', { value: '20.19.0' });",
  });
  const { status, stdout, stderr } = repo.run([], { nodeArgs: ['--require', path.join(repo.root, 'old.cjs')] });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(`Node 26 or later is needed, and ${process.execPath} is`);
});
