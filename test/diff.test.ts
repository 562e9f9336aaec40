import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { machineFor, readCases } from '../scripts/support/cases.ts';
import { memoryDiff } from '../scripts/support/memory-diff.ts';
import { lint } from '../src/commands/lint.ts';
import { overlayHost } from '../src/host/overlay-host.ts';
import { agentFile, runs } from './support/arbitrary.ts';
import { AGENT, agent, findingsIn, hostWith, isWindows, repository } from './support/run.ts';

const changesBetween = (before, after) => memoryDiff(hostWith(before), hostWith(after)).changes;
const changeOf = (before, after, more = {}) =>
  changesBetween({ [AGENT]: agent(before), ...more }, { [AGENT]: agent(after), ...more })[0];

describe('effect, not text', () => {
  test('equal trees have no changes, whatever their order and prompts', () => {
    fc.assert(
      fc.property(agentFile, agentFile, (a, b) => {
        const files = { [AGENT]: a, 'agents/b.md': b, '.claude-plugin/plugin.json': '{"name":"kit"}' };
        expect(changesBetween(files, files)).toEqual([]);
        const longer = Object.entries(files).map(([file, text]) => [
          file,
          file.endsWith('.md') ? Buffer.concat([Buffer.from(text), Buffer.from(' and more')]) : text,
        ]);
        expect(changesBetween(files, Object.fromEntries(longer.reverse()))).toEqual([]);
      }),
      runs(200),
    );
  });

  test('reformatting and moving are no change', () => {
    expect(changeOf('tools: Read, Task, LS', '# Ours\ntools:\n  - Agent\n  - "Read"')).toBeUndefined();
    expect(
      changeOf(
        'hooks: {Stop: [{hooks: [{type: command, command: a}]}]}',
        'hooks: {Stop: [{hooks: [{command: a, type: command}]}]}',
      ),
    ).toBeUndefined();
    expect(changesBetween({ [AGENT]: agent() }, { '.claude/agents/sub/moved.md': agent() })).toEqual([]);
  });

  const GUARD = 'hooks: {PreToolUse: [{hooks: [{type: command, command: check}]}]}';
  test.each([
    ['tools: Read', 'tools: Read, Bash', { tools: { gained: ['Bash'] }, isGain: true }],
    ['tools: Read, Bash', 'tools: Read', { tools: { lost: ['Bash'] }, isGain: false }],
    ['tools: mcp__db', 'tools: mcp__db__ping', { tools: { gained: [], lost: ['mcp__db__*'] }, isGain: false }],
    [
      'tools: mcp__db\ndisallowedTools: mcp__db__drop',
      'tools: mcp__db',
      { tools: { gained: ['mcp__db__drop'] }, isGain: true },
    ],
    [
      'mcpServers: [{a: {command: x}}]',
      'mcpServers: [{a: {command: y}}]',
      { servers: { gained: ['a (y)'], lost: ['a (x)'] }, isGain: true },
    ],
    [GUARD, '', { hooks: { lost: ['PreToolUse: check'] }, isGain: true }],
    [
      'permissionMode: bypassPermissions',
      'permissionMode: acceptEdits',
      { permissionMode: { from: 'default', to: 'acceptEdits' }, isGain: true },
    ],
    ['', 'permissionMode: bypassPermissions', { permissionMode: { to: 'bypassPermissions' }, isGain: true }],
    ['permissionMode: plan', '', { permissionMode: { from: 'plan', to: 'default' }, isGain: true }],
    [
      'maxTurns: 3',
      'maxTurns: 0\nmodel: opus',
      { maxTurns: { from: 3, to: null }, model: { to: 'claude-opus-5-6' }, isGain: false },
    ],
    ['isolation: worktree', '', { isolation: { from: 'worktree', to: null }, isGain: true }],
    ['', 'isolation: worktree', { isolation: { to: 'worktree' }, isGain: false }],
    ['effort: low', 'effort: max', { effort: { from: 'low', to: 'max' }, isGain: false }],
    ['', 'hooks: []', { kind: 'stopped-loading', detail: expect.stringContaining('`hooks`'), isGain: false }],
  ])('%j to %j', (before, after, expected) =>
    expect(changeOf(before, after, { '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' })).toMatchObject(expected),
  );

  test.each([
    [
      'permissionMode: plan',
      '.claude/settings.json',
      { permissions: { defaultMode: 'acceptEdits' } },
      { permissionMode: { from: 'plan', to: 'acceptEdits' } },
    ],
    [GUARD, '.claude/settings.json', { disableAllHooks: true }, { hooks: { lost: ['PreToolUse: check'] } }],
    ...['mcpServers: [db]', 'tools: mcp__db__query', ''].map((lines) => [
      lines,
      '.mcp.json',
      { mcpServers: { db: { command: 'y' } } },
      { servers: { gained: ['db (y)'], lost: ['db (x)'] } },
    ]),
  ])('%j gains through %s', (lines, file, json, expected) => {
    const before = { [AGENT]: agent(lines), '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' };
    expect(changesBetween(before, { ...before, [file]: JSON.stringify(json) })).toMatchObject([
      { ...expected, isGain: true },
    ]);
  });

  test('a broken file lets a personal agent take over', () => {
    const change = changeOf('tools: Read', 'hooks: []', { '~/.claude/agents/a.md': agent('tools: Bash') });
    expect(change).toMatchObject({
      kind: 'changed-winner',
      file: '~/.claude/agents/a.md',
      tools: { gained: ['Bash'] },
    });
  });
});

describe('every recorded way of getting Bash or Write is reported by both diff and policy', () => {
  const routes = readCases().flatMap((testCase) => {
    const agentFiles = Object.keys(testCase.files).filter((file) => /agents\//.test(file));
    const tools = Object.values(testCase.observed.agents ?? {}).flatMap((recorded) => recorded.tools?.split(' ') ?? []);
    const isOurs = agentFiles.length === 1 && /^(project|plugins)/.test(agentFiles[0]);
    return isOurs
      ? ['Bash', 'Write']
          .filter((tool) => tools.includes(tool))
          .map((tool) => ({ id: testCase.id, tool, testCase, file: agentFiles[0] }))
      : [];
  });

  test('there are many', () => expect(routes.length).toBeGreaterThan(200));

  test.each(routes)('$id: $tool', ({ tool, testCase, file }) => {
    const { host, world } = machineFor(testCase);
    const readOnly = machineFor({
      ...testCase,
      files: { ...testCase.files, [file]: agent('tools: Read', 'probe') },
    }).host;
    expect(
      memoryDiff(readOnly, host, world)
        .changes.filter(({ isGain }) => isGain)
        .flatMap(({ tools }) => tools.gained),
    ).toContain(tool);

    const config = new Map([
      [`${host.cwd}/agentlint.json`, Buffer.from(JSON.stringify({ policy: { denyTools: [tool] } }))],
    ]);
    const breaches = lint({ host: overlayHost(host, config), ...world }).diagnostics.filter(
      ({ ruleId }) => ruleId === 'policy-tools',
    );
    expect(breaches.length).toBeGreaterThan(0);
  });
});

describe('policy names the route', () => {
  const breaches = (files, policy) =>
    findingsIn({ ...files, 'agentlint.json': JSON.stringify({ policy }) })
      .filter(({ ruleId }) => ruleId.startsWith('policy'))
      .map(({ message }) => message);
  test.each([
    [{ [AGENT]: agent('tools: Grep\nmemory: user') }, 'write', 'added by `memory`'],
    [
      { [AGENT]: agent('disallowedTools: Write, Edit') },
      'write',
      '`NotebookEdit` (inherited, because the header has no `tools`)',
    ],
    [{ [AGENT]: agent('# a --- b\ntools: Read') }, 'shell', 'cuts the header short'],
    [{ [AGENT]: agent('tools: Read, Monitor') }, 'shell', 'listed in `tools`'],
    [{ [AGENT]: agent('tools: Read\nmcpServers: [far]') }, 'mcp', 'added by `mcpServers`'],
    [
      { 'agents/a.md': `\n${agent('tools: Read')}`, '.claude-plugin/plugin.json': '{"name":"kit"}' },
      'network',
      'header cannot be read',
    ],
  ])('%j', (files, access, route) =>
    expect(breaches(files, { denyAccess: [access] })).toEqual([expect.stringContaining(route)]),
  );

  test.each([
    ['tools: mcp__db', 'mcp__*__drop', 1],
    ['tools: mcp__db', 'mcp__db__drop', 1],
    ['tools: mcp__db', 'mcp__d*', 1],
    ['tools: mcp__db', 'mcp__other__drop', 0],
    ['tools: mcp__db__query', 'mcp__*__drop', 0],
    ['disallowedTools: mcp__db__drop', 'mcp__db__drop', 0],
    ['disallowedTools: mcp__db__drop', 'mcp__*__drop', 0],
    ['disallowedTools: mcp__db__drop', 'mcp__db__dr*', 1],
  ])('%j under a denial of %s', (lines, denied, amount) => {
    const files = { [AGENT]: agent(lines), '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' };
    expect(breaches(files, { denyTools: [denied] })).toHaveLength(amount);
  });

  test('and passes an agent within it', () => {
    const policy = {
      denyAccess: ['write', 'shell', 'network', 'mcp'],
      denyTools: ['Agent'],
      allowModels: ['haiku'],
      maxTurns: 5,
      denyPermissionModes: ['acceptEdits'],
    };
    expect(breaches({ [AGENT]: agent('tools: Read, Grep') }, policy)).toEqual([]);
  });
});

describe('against git', () => {
  const kinds = ({ json }) => json.changes.map(({ agent: id, kind }) => `${id} ${kind}`);

  test('compares with HEAD or a merge base, from any folder, and touches nothing', () => {
    const repo = repository({
      [AGENT]: agent('tools: Read'),
      '.claude/agents/old.md': agent('', 'old'),
      '.gitignore': 'ignored.md\n',
      '.claude/agents/ignored.md': agent('', 'ignored'),
    });
    repo.commit();
    expect(repo.run(['diff', '--fail-on-gain'])).toMatchObject({
      status: 0,
      stdout: "No agent's effect changed since HEAD.\n",
    });
    repo.git('branch', 'topic');
    repo.write({ '.claude/agents/later.md': agent('', 'later') });
    repo.commit();
    repo.git('switch', 'topic');
    repo.write({
      [AGENT]: agent('tools: Read').replace('a change', 'a --- change'),
      '.claude/agents/né w.md': agent('', 'new', 'Another job.'),
    });
    fs.rmSync(repo.at('.claude/agents/old.md'));
    const state = () => [fs.readFileSync(repo.at('.git/index')), repo.git('--no-optional-locks', 'status', '--short')];
    const before = state();

    expect(kinds(repo.run(['diff', 'main...', '-f', 'json'], { cwd: repo.at('.claude') }))).toEqual([
      'new added',
      'old removed',
      'reviewer changed',
    ]);
    expect(kinds(repo.run(['diff', 'main', '-f', 'json']))).toContain('later removed');
    expect(repo.run(['diff', '--fail-on-gain', '-f', 'markdown'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Inherits every tool'),
    });
    expect(state()).toEqual(before);
  });

  test.skipIf(isWindows)('follows links as they were at the ref', () => {
    const repo = repository({ 'lib/a.md': agent('tools: Read'), '.claude/agents': { symlink: '../lib' } });
    repo.commit();
    repo.write({ 'lib/a.md': agent('tools: Read, Write') });
    expect(repo.run(['diff', '-f', 'json']).json.changes).toMatchObject([
      { kind: 'changed', tools: { gained: ['Write'] } },
    ]);
  });

  test('a file given with a flag may be newer than the ref', () => {
    const repo = repository({ [AGENT]: agent() });
    repo.commit();
    repo.write({
      'more.json': '{"extra":{"description":"Use it.","prompt":"Go."}}',
      'servers.json': '{"mcpServers":{}}',
    });
    expect(kinds(repo.run(['diff', '-f', 'json', '--agents', 'more.json', '--mcp-config', 'servers.json']))).toEqual([
      'extra added',
    ]);
  });

  test('a missing ref or a shallow clone says what to fetch', () => {
    const repo = repository({ [AGENT]: agent() });
    repo.commit();
    repo.commit();
    repo.git('clone', '--depth=1', pathToFileURL(repo.cwd).href, '../shallow');
    expect(repo.run(['diff', 'origin/next...'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('`git fetch origin next:refs/remotes/origin/next`'),
    });
    expect(repo.run(['diff', 'HEAD~1'], { cwd: repo.at('../shallow') }).stderr).toContain('git fetch --unshallow');
    expect(repo.run(['diff', '--', '--output=x']).status).toBe(2);
  });
});
