import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AGENTLINT } from '../scripts/support/outside.ts';
import { documented } from '../scripts/support/trial.ts';
import { AGENT, agent, isWindows, repository } from './support/run.ts';

const [{ args: TASK_ARGS, problemMatcher }] = JSON.parse(documented('problemMatcher')[0]).tasks;
const END = new RegExp(problemMatcher.background.endsPattern, 'm');

/** Runs the documented task. `after` makes one change, once, and gives the one report that must follow it. */
async function watching(repo, ...args) {
  // One file for both streams keeps their order, and shows that writing a log in the project starts no loop.
  const log = fs.openSync(repo.at('watch.log'), 'a');
  const child = spawn(process.execPath, [AGENTLINT, ...TASK_ARGS.slice(1), ...args], {
    cwd: repo.cwd,
    env: repo.env,
    stdio: ['ignore', log, log],
  });
  fs.closeSync(log);
  onTestFinished(() => child.kill());
  const reports = () => repo.read('watch.log').split(END).slice(0, -1);
  let expected = 0;
  const after = async (change) => {
    expect(reports()).toHaveLength(expected++);
    change();
    await vi.waitFor(() => expect(reports().length).toBeGreaterThanOrEqual(expected), 30_000);
    return reports()[expected - 1];
  };
  return {
    first: await after(() => {}),
    after,
    afterWriting: (files) => after(() => repo.write(files)),
    async expectNoMore() {
      await sleep(600);
      expect(reports()).toHaveLength(expected);
    },
  };
}

test('each edit gives one report, however it is saved, and other files give none', async () => {
  const repo = repository({ [AGENT]: agent(), 'src/a.ts': '', '~/.claude.json': '{}' });
  const { first, after, afterWriting, expectNoMore } = await watching(repo);
  expect(first).toMatch(new RegExp(problemMatcher.background.beginsPattern));
  expect(await afterWriting({ [AGENT]: agent('foo: 1') })).toMatch(new RegExp(problemMatcher.pattern.regexp, 'm'));
  for (const tool of ['Raed', 'Grpe']) {
    const report = await after(() => {
      repo.write({ [`${AGENT}.tmp`]: agent(`tools: Glob, ${tool}`) });
      fs.renameSync(repo.at(`${AGENT}.tmp`), repo.at(AGENT));
    });
    expect(report).toContain(tool);
  }
  expect(await afterWriting({ [AGENT]: agent() })).toContain('no problems');
  expect(await afterWriting({ [AGENT]: agent('', 'reviewer', 'Another prompt.') })).toContain('no problems');
  repo.write({ 'src/a.ts': '1', 'src/new/b.ts': '', 'README.md': '# Hi', '~/.claude.json': '{"numStartups":2}' });
  await expectNoMore();
});

test('it starts with no agents, and sees new projects and plugins', async () => {
  const repo = repository({ 'packages/a/index.js': '' });
  const { first, afterWriting, expectNoMore } = await watching(repo);
  expect(first).toContain('No agent files');
  expect(await afterWriting({ [AGENT]: agent() })).toContain('Checked 1 agent file');
  expect(await afterWriting({ [`packages/a/${AGENT}`]: agent('', 'a') })).toContain('Checked 2 agent files');
  const plugin = { 'p/q/.claude-plugin/plugin.json': '{"name":"q"}', 'p/q/agents/b.md': agent('', 'b') };
  expect(await afterWriting(plugin)).toContain('Checked 3 agent files');
  expect(await afterWriting({ 'p/q/agents/b.md': agent('tools: Glob, Raed', 'b') })).toContain('Raed');
  await expectNoMore();
});

test('new skills, servers, settings and configuration count, even while broken', async () => {
  const repo = repository({ [AGENT]: agent('skills: [style]\nmcpServers: [db]\nfoo: 1') });
  const { first, after, afterWriting, expectNoMore } = await watching(repo);
  expect(first).toMatch(/unknown-skill.*unknown-mcp-server/s);
  expect(await afterWriting({ '~/.claude/skills/style/SKILL.md': 'Be brief.' })).not.toContain('unknown-skill');
  expect(await afterWriting({ '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' })).not.toContain('unknown-mcp');
  expect(await afterWriting({ '.claude/settings.json': '{"agent":"nobody"}' })).toContain('nobody');
  expect(await afterWriting({ 'agentlint.json': '{ "extends": "./base.json" }' })).toMatch(/agentlint: .*base\.json/);
  expect(await afterWriting({ 'base.json': '{"rules":{"unknown-key":"error"}}' })).toMatch(/error: .*unknown-key/);
  expect(await after(() => fs.rmSync(repo.at('agentlint.json')))).toMatch(/warning: .*unknown-key/);
  await expectNoMore();
});

test('a branch switch is one report, and folders that it makes again are still watched', async () => {
  const repo = repository({ '.gitignore': 'watch.log' });
  repo.commit();
  repo.git('switch', '--create', 'agents');
  repo.write({ [AGENT]: agent(), '.claude/agents/deep/b.md': agent('', 'b') });
  repo.commit();
  const { after, afterWriting, expectNoMore } = await watching(repo);
  expect(await after(() => repo.git('switch', 'main'))).toContain('No agent files');
  expect(await after(() => repo.git('switch', 'agents'))).toContain('Checked 2 agent files');
  const remade = await after(() => {
    fs.rmSync(repo.at('.claude'), { recursive: true });
    repo.write({ [AGENT]: agent() });
  });
  expect(remade).toContain('Checked 1 agent file');
  expect(await afterWriting({ [AGENT]: agent('tools: Glob, Raed') })).toContain('Raed');
  await expectNoMore();
});

test.skipIf(isWindows)('the target of a link is watched, before it exists too', async () => {
  const repo = repository({ [AGENT]: { symlink: '../../kept/reviewer.md' } });
  const { afterWriting } = await watching(repo);
  expect(await afterWriting({ 'kept/reviewer.md': agent() })).toContain('no problems');
  expect(await afterWriting({ 'kept/reviewer.md': agent('tools: Glob, Raed') })).toContain('Raed');
});

test('a glob takes in new matches', async () => {
  const repo = repository({ 'team/a/a.md': agent('', 'a') });
  const { afterWriting } = await watching(repo, 'team/**/*.md');
  expect(await afterWriting({ 'team/b/b.md': agent('', 'b') })).toContain('Checked 2 agent files');
});

test('a mistyped path or rule ends it at once', () => {
  const repo = repository({ [AGENT]: agent() });
  for (const args of [['nowhere'], ['--rule', 'nothing=off']])
    expect(repo.run(['--watch', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/nowhere|nothing/),
    });
});
