import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { AGENTLINT } from '../scripts/support/outside.ts';
import { dryRun } from '../src/commands/dry-run.ts';
import { openProject } from '../src/engine/project.ts';
import { layOutStage, stagesFor } from '../src/verify/stage.ts';
import { AGENT, agent, hostWith, isWindows, repository } from './support/run.ts';

function withFakeClaude(files) {
  const repo = repository({
    '../bin/claude.mjs': fs.readFileSync('fixtures/fake-claude.mjs'),
    '../tmp/.keep': '',
    ...files,
  });
  const beside = (name) => path.join(repo.root, 'bin', name);
  fs.chmodSync(beside('claude.mjs'), 0o755);
  Object.assign(repo.env, { CLAUDE_BIN: beside('claude.mjs'), TMPDIR: path.join(repo.root, 'tmp') });
  return {
    ...repo,
    beside,
    saw: (name) => JSON.parse(fs.readFileSync(beside(name), 'utf8')),
    leftovers: () => fs.readdirSync(repo.env.TMPDIR).filter((name) => name !== '.keep'),
  };
}

function isRunning(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}

describe.skipIf(isWindows)('verify', () => {
  test('lists for each agent whether the predictions held', () => {
    const repo = withFakeClaude({
      [AGENT]: agent('tools: Read'),
      '.claude/agents/b.md': agent('tools: Grep\nmaxTurns: 9', 'b'),
    });
    const { status, stdout, stderr } = repo.run(['verify']);
    expect([status, stderr, repo.leftovers()]).toEqual([1, expect.stringContaining('Launched 2 of 2 agents'), []]);
    expect(stdout).toContain('held    reviewer: loaded, launched, tools, model, turn limit');
    expect(stdout).toContain(
      'tools: Claude Code also gave Read, and did not give Grep\n        turn limit: predicted 9, observed 5',
    );
    expect(repo.run(['verify', AGENT]).status).toBe(0);
  });

  test("starts neither an agent's hook nor its inline server, even under a Claude Code that ignores its flags", () => {
    const repo = withFakeClaude();
    const [hook, server] = [repo.beside('hook-ran'), repo.beside('server-ran')];
    repo.write({
      [AGENT]: agent(
        `tools: Read\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: touch ${hook}\nmcpServers:\n  - own:\n      command: touch ${server}`,
      ),
    });
    expect([repo.run(['verify']).status, fs.existsSync(hook), fs.existsSync(server)]).toEqual([0, false, false]);
    expect(repo.saw('started.json').args).toEqual(
      expect.arrayContaining(['{"disableAllHooks":true}', '--strict-mcp-config']),
    );

    // On the original files the same program does start both.
    expect(() => execFileSync(repo.env.CLAUDE_BIN, { cwd: repo.cwd, env: repo.env, stdio: 'ignore' })).toThrow();
    expect([fs.existsSync(hook), fs.existsSync(server)]).toEqual([true, true]);
  });

  test('passes on no credential or proxy', () => {
    const repo = withFakeClaude({ [AGENT]: agent('tools: Read') });
    repo.run(['verify'], {
      env: { ANTHROPIC_API_KEY: 'real', CLAUDE_CODE_OAUTH_TOKEN: 'real', HTTPS_PROXY: 'real', AWS_PROFILE: 'real' },
    });
    const { env, cwd } = repo.saw('started.json');
    expect(Object.values(env)).not.toContain('real');
    expect([env.ANTHROPIC_BASE_URL, env.HOME, cwd]).toEqual([
      expect.stringMatching(/^http:\/\/127\.0\.0\.1:/),
      expect.stringContaining(repo.env.TMPDIR),
      expect.stringContaining(repo.env.TMPDIR),
    ]);
  });

  test.each([
    ['managed-settings.json', '{ "apiKeyHelper": "x" }'],
    ['managed-settings.json', '{ "env": { "CLAUDE_CODE_USE_BEDROCK": "1" } }'],
    ['managed-settings.json', '{'],
    ['managed-settings.d/10-proxy.json', '{ "env": { "https_proxy": "x" } }'],
  ])('refuses to run under %s holding %s', (file, text) => {
    const repo = withFakeClaude({ [AGENT]: agent(), [`../managed/${file}`]: text });
    expect([repo.run(['verify']).status, fs.existsSync(repo.beside('started.json'))]).toEqual([2, false]);
  });

  test('without Claude Code it is exit 2, and lint never needs it', () => {
    const repo = withFakeClaude({ [AGENT]: agent() });
    expect(repo.run(['verify'], { env: { CLAUDE_BIN: '', PATH: repo.cwd } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not found on PATH'),
    });
    expect([repo.run().status, fs.existsSync(repo.beside('started.json'))]).toEqual([0, false]);
  });

  test.each([
    ['a time-out', ['--timeout', '3'], 2],
    ['Ctrl-C', [], 130],
  ])('%s ends what it started and removes its files', async (cause, args, exitCode) => {
    const repo = withFakeClaude({ [AGENT]: agent(), '../bin/hang': '' });
    const running = spawn(process.execPath, [AGENTLINT, 'verify', ...args], {
      cwd: repo.cwd,
      env: repo.env,
      stdio: 'ignore',
    });
    const exit = once(running, 'exit');
    const pids = await vi.waitFor(() => repo.saw('pids.json'), 30_000);
    if (cause === 'Ctrl-C') running.kill('SIGINT');
    expect([(await exit)[0], repo.leftovers()]).toEqual([exitCode, []]);
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 30_000);
  });
});

test('the copy holds no command, wherever an anchor keeps it', () => {
  const hooks =
    'hooks:\n  Stop:\n    - hooks:\n        - *shared\n        - type: command\n          command: &own echo LIVE';
  const host = hostWith({ [AGENT]: agent(`x: &shared {type: command, command: echo LIVE}\n${hooks}\ny: *own`) });
  const [stage] = stagesFor(openProject({ host }).open());
  const [copy] = layOutStage(repository().root, stage).originals.keys();
  const text = fs.readFileSync(copy, 'utf8');
  expect(text).not.toContain('LIVE');
  expect(dryRun({ host: hostWith({ [AGENT]: text }) }).invocations[0].hooks).toHaveLength(2);
});
