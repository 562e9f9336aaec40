import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { dryRun } from '../src/commands/dry-run.ts';
import { validate } from '../src/spec/validate.ts';
import { shellWord } from '../src/text/shell.ts';
import { AGENT, agent, hostWith, isWindows, run, runOn } from './support/run.ts';

const invocationOf = (lines, options = {}, more = {}) =>
  dryRun({ host: hostWith({ [AGENT]: agent(lines), ...more }), agent: 'reviewer', ...options }).invocations[0];
const handOff = (lines, target, ...args) =>
  run({ [AGENT]: agent(lines), 'docs/a': '' }, ['dry-run', 'reviewer', '-f', 'json', '--as', target, ...args]);

describe('choosing the agent', () => {
  const files = {
    [AGENT]: agent(),
    '~/.claude/agents/mine.md': agent(),
    '.claude/agents/broken.md': '---\nname: broken\n---\n',
    'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
    'kit/agents/file.md': agent('', 'helper'),
    'pkg/.claude/agents/a.md': agent('', 'nested'),
  };
  test.each([
    ['reviewer', 'reviewer'],
    [AGENT, 'reviewer'],
    ['kit:helper', 'kit:helper'],
    ['helper', 'kit:helper'],
    ['nested', 'nested'],
  ])('%s is %s', async (name, id) => {
    expect((await run(files, ['dry-run', name, '-f', 'json'])).json.invocations).toMatchObject([
      { agent: id, launches: true },
    ]);
  });

  test('says what the winner shadows, and why a file is shadowed or skipped', async () => {
    expect((await run(files, ['dry-run', 'reviewer'])).stdout).toContain(
      'Shadows      ~/.claude/agents/mine.md (user)',
    );
    expect((await run(files, ['dry-run', '../home/.claude/agents/mine.md'])).stdout).toContain(
      `no: the name is taken by ${AGENT}`,
    );
    expect(await run(files, ['dry-run', 'broken'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('skips the file: `description` is missing'),
    });
  });

  test.each([
    ['reviwer', '`reviewer`'],
    ['file', '`kit:helper`'],
  ])('%s is exit 2 with help', async (name, help) => {
    expect(await run(files, ['dry-run', name])).toMatchObject({ status: 2, stderr: expect.stringContaining(help) });
  });

  test('list gives every definition with its status', async () => {
    const { agents } = (await run(files, ['list', '-f', 'json'])).json;
    expect(agents.map(({ agent: id, scope, status }) => `${id} ${scope} ${status}`)).toEqual([
      'broken project skipped',
      'reviewer project active',
      'reviewer user shadowed',
      'nested project active',
      'kit:helper plugin active',
    ]);
    expect((await run(files, ['list', '-f', 'markdown'])).stdout).not.toContain('user');
  });

  test.each([['list'], ['dry-run', 'reviewer', 'Look it over']])('%s fits 80 columns', async (...args) => {
    const long = {
      ...files,
      '.claude/agents/long.md': agent('', `a-very-${'long-'.repeat(8)}name`),
      '.claude/agents/wide.md': agent('', '代码审查'),
    };
    const { stdout } = await run(long, args, { width: 80 });
    expect(Math.max(...stdout.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(80);
  });
});

describe('the invocation', () => {
  test.each([
    ['', {}, {}, 'field'],
    ['', { callModel: 'opus' }, {}, 'call'],
    ['model: inherit', {}, {}, 'parent'],
    ['model:', {}, { '.claude/settings.json': '{ "env": { "CLAUDE_CODE_SUBAGENT_MODEL": "haiku" } }' }, 'settings'],
  ])('names where the model came from: %j %j', (lines, options, more, source) =>
    expect(invocationOf(lines, options, more).modelSource).toBe(source),
  );

  test.each([
    ['plan', 'default', 'plan'],
    ['plan', undefined, 'auto'],
    ['manual', 'dontAsk', 'default'],
    ['manual', 'plan', 'plan'],
    ['plan', 'acceptEdits', 'acceptEdits'],
    ['plan', 'auto', 'auto'],
    ['bypassPermissions', 'default', 'default'],
  ])('mode %s under a parent in %s is %s', (mode, permissionMode, inForce) => {
    expect(invocationOf(`permissionMode: ${mode}`, { permissionMode }).permissionMode).toBe(inForce);
  });

  const LINES =
    'tools: Read, CronCreate, Workflow, Agent(a, b)\ninitialPrompt: Start\nmcpServers: [{own: {command: x}}]\nisolation: worktree';
  test.each([
    [
      {},
      {
        tools: ['Read', 'Agent', 'mcp__own__*'],
        foregroundOnlyTools: ['CronCreate'],
        spawns: 'any',
        initialPrompt: null,
        isolation: { base: 'the default branch' },
      },
    ],
    [
      { foreground: true },
      {
        tools: ['Read', 'CronCreate', 'Agent', 'mcp__own__*'],
        call: { input: { subagent_type: 'reviewer', run_in_background: false } },
      },
    ],
    [
      { foreground: true, runAs: 'fork' },
      { tools: ['Read', 'Agent', 'mcp__own__*'], background: true },
    ],
    [
      { runAs: 'main' },
      { tools: ['Read', 'CronCreate', 'Workflow', 'Agent'], spawns: ['a', 'b'], initialPrompt: 'Start', call: null },
    ],
    [
      { runAs: 'teammate' },
      { tools: ['Read', 'CronCreate', 'Agent', 'SendMessage'], mcpServers: [{ status: 'teammate' }] },
    ],
    [{ untrusted: true }, { tools: ['Read', 'Agent'], mcpServers: [{ status: 'untrusted' }] }],
  ])('run with %j', (options, expected) => expect(invocationOf(LINES, options)).toMatchObject(expected));
});

describe('hand-offs', () => {
  test('headless bounds the job and puts the prompt last', async () => {
    const { json } = await handOff(
      'tools: Read, LS\neffort: low',
      'headless',
      '--subscription',
      '--resume',
      'abc',
      '--add-dir',
      'docs',
      '--',
      '-x',
    );
    const folder = path.join(json.cwd, 'docs');
    expect(json.argv).toEqual([
      'claude',
      '-p',
      '--agent',
      'reviewer',
      '--model',
      'haiku',
      '--effort',
      'low',
      '--tools',
      'Read',
      '--add-dir',
      folder,
      '--max-turns',
      '5',
      '--max-budget-usd',
      '1.5',
      '--resume',
      'abc',
      '--output-format',
      'json',
      '--',
      '-x',
    ]);
    expect(json.env).toEqual({ ANTHROPIC_API_KEY: null, ANTHROPIC_AUTH_TOKEN: null });
  });

  test.skipIf(isWindows).each(['', "it's", '$(id) `id` $HOME', 'a\nb', '\u001b[2J\u202e', '~ *', '=a', '\\'])(
    'a shell reads %j back as it was',
    (word) => {
      expect(execFileSync('sh', ['-c', `printf '%s|' ${shellWord(word)}`], { encoding: 'utf8' })).toBe(`${word}|`);
    },
  );

  test('PowerShell quoting doubles every kind of single quote', () =>
    expect(shellWord("it's ‘a’ $b", 'powershell')).toBe("'it''s ‘‘a’’ $b'"));

  test('sdk gives what Claude Code really takes, valid for --agents', async () => {
    const { json } = await handOff(
      'tools: Read Grep\nmaxTurns: 3 turns\ncolor: red\nmemory: Project\npermissionMode: manual',
      'sdk',
    );
    expect(json.agents).toEqual({
      reviewer: {
        description: 'Use after a change.',
        prompt: 'Review the change.',
        tools: ['Read', 'Grep'],
        model: 'haiku',
        maxTurns: 3,
        permissionMode: 'default',
      },
    });
    expect([validate('agentsFlag', json.agents), json.notes]).toEqual([[], ['reviewer: `color` cannot be expressed.']]);
  });

  test.each([
    ['tools: Read', 'read', 1.5],
    ['tools: Grep\nmemory: local', 'edit', 4],
    ['tools: Bash', 'shell', 4],
  ])('mcp picks the narrowest mode for %j', async (lines, mode, budget) => {
    const { json } = await handOff(lines, 'mcp', 'Do it');
    expect(json).toMatchObject({
      name: 'run_claude_subagent',
      arguments: {
        mode,
        model: 'haiku',
        max_budget_usd: budget,
        timeout_sec: 180,
        prompt: 'Review the change.\n\n# Task\n\nDo it',
      },
    });
    expect([path.isAbsolute(json.arguments.cwd), json.notes[0]]).toEqual([
      true,
      expect.stringContaining('wider than the agent'),
    ]);
  });

  test.each([
    ['mcp', ['x', '--max-budget-usd', '8.5'], 'from 0.25 to 8'],
    ['mcp', ['x', '--timeout-sec', '29'], 'from 30 to 300'],
    ['mcp', ['x', '--add-dir', 'docs/a'], 'not a folder'],
    ['headless', [], 'needs the task'],
    ['sdk', ['--resume', 'a'], 'goes with'],
  ])('%s %j is a clear error', async (target, args, message) => {
    const { status, json } = await handOff('tools: Read', target, ...args);
    expect([status, json.error]).toEqual([2, expect.stringContaining(message)]);
  });

  test('mcp refuses to write in the home folder', async () => {
    const host = hostWith({ '~/.claude/agents/a.md': agent('tools: Bash') });
    expect((await runOn({ ...host, cwd: host.home }, ['dry-run', 'reviewer', 'x', '--as', 'mcp'])).stderr).toContain(
      'root or home folder',
    );
  });
});

test('list does not count a refused agent as active', async () => {
  expect((await run({ [AGENT]: agent('tools: all') }, ['list'])).stdout).toContain('1 definition, 0 active.');
});
