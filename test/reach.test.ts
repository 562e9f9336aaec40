import { describe, expect, test } from 'vitest';
import { dryRun } from '../src/commands/dry-run.ts';
import { listAgents } from '../src/commands/list.ts';
import { AGENT, agent, hostWith, run } from './support/run.ts';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/job/SKILL.md';
const skill = (lines, body = 'Do it.') => `---\ndescription: A job.\n${lines}\n---\n${body}\n`;
const WRITER = { '.claude/agents/writer.md': agent('tools: Write', 'writer') };
const SERVER = { '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' };
const denying = (...deny) => ({ [SETTINGS]: JSON.stringify({ permissions: { deny } }) });
const BUILT_INS = ['general-purpose', 'claude', 'claude-code-guide', 'Explore', 'Plan', 'statusline-setup'];
const NO_BUILT_INS = denying(...BUILT_INS.map((id) => `Agent(${id})`));
const hook = (definition) => `tools: Read\nhooks: {Stop: [{hooks: [${definition}]}]}`;

const invocation = (files, options) => dryRun({ host: hostWith(files), agent: 'reviewer', ...options }).invocations[0];

describe('the shortest route to writing', () => {
  test.each([
    ['tools: Read, Grep', {}, undefined],
    ['tools: Bash, Write', {}, 'Write'],
    ['tools: Bash', {}, 'Bash'],
    ['tools: Write', denying('Edit(**)'), undefined],
    ['tools: Read, Agent(helper)', {}, 'Agent general-purpose Edit'],
    ['tools: Read, Agent', NO_BUILT_INS, undefined],
    ['tools: Read, Agent', { ...NO_BUILT_INS, ...WRITER }, 'Agent writer Write'],
    ['tools: Read, Agent', denying('Agent'), undefined],
    ['tools: Skill', { [SKILL]: skill('') }, undefined],
    ['tools: Skill', { [SKILL]: skill('context: fork\nagent: writer'), ...WRITER }, 'Skill /job writer Write'],
    [
      'tools: Skill',
      { [SKILL]: skill('context: fork\nagent: writer'), ...WRITER, ...denying('Agent(writer)') },
      'Skill /job writer Write',
    ],
    ['tools: Skill', { [SKILL]: skill('context: fork\nagent: wirter'), ...WRITER }, 'Skill /job general-purpose Edit'],
    ['tools: Skill', { [SKILL]: skill('context: fork\ndisable-model-invocation: true') }, undefined],
    ['tools: Skill', { [SKILL]: skill('context: fork'), ...denying('Skill(job)') }, undefined],
    [
      'tools: Skill',
      { [SKILL]: skill('context: fork\nagent: boss'), '.claude/agents/boss.md': agent('tools: Agent', 'boss') },
      'Skill /job boss Agent general-purpose Edit',
    ],
    ['tools: Read\nskills: [job]', { [SKILL]: skill('', 'State: !`make`') }, 'preloaded /job !make'],
    [
      'tools: Read\nskills: [job]',
      { [SKILL]: skill('', '!`make`'), [SETTINGS]: '{"disableSkillShellExecution":true}' },
      undefined,
    ],
    [hook('{type: command, command: x}'), {}, 'its Stop hook'],
    [hook('{type: command, command: x}'), { [SETTINGS]: '{"disableAllHooks":true}' }, undefined],
    [hook('{type: prompt, prompt: x}'), {}, undefined],
    ['tools: mcp__db', { ...SERVER, 'agentlint.json': '{"serverAccess":{"db":["write"]}}' }, 'mcp__db__*'],
    [
      'tools: mcp__db__query',
      { ...SERVER, 'agentlint.json': '{"serverAccess":{"db":["write"],"mcp__db__query":["read"]}}' },
      undefined,
    ],
  ])('%j %j', (lines, more, route) =>
    expect(invocation({ [AGENT]: agent(lines), ...more }).reach.write?.join(' ')).toBe(route),
  );

  test('a server that nothing describes may do anything', () =>
    expect(invocation({ [AGENT]: agent('tools: mcp__db'), ...SERVER }).reach).toEqual({
      mcp: ['mcp__db__*'],
      unknown: ['mcp__db__*'],
    }));

  test('a main agent reaches only those that it lists', () => {
    const files = {
      [AGENT]: agent('tools: Agent(helper)'),
      '.claude/agents/helper.md': agent('tools: Read', 'helper'),
    };
    expect(invocation(files, { runAs: 'main' }).reach).toEqual({ read: ['Agent', 'helper', 'Read'] });
  });

  test('list filters by it, and shows it', async () => {
    const files = { [AGENT]: agent('tools: Read, Agent'), '.claude/agents/calm.md': agent('tools: Read', 'calm') };
    expect(listAgents({ host: hostWith(files), can: 'write' }).agents.map((it) => it.agent)).toEqual(['reviewer']);
    expect((await run(files, ['list', '--can', 'write'])).stdout).toContain(
      'read (write shell network)\n  through Agent → general-purpose → Edit',
    );
  });
});

describe('dry-run finds what Claude Code runs', () => {
  const files = { [AGENT]: agent('tools: Read\neffort: low'), '.claude/agents/a.md': agent('', 'code-fixer') };

  test("a forking skill's agent, with the skill's model and effort", () =>
    expect(
      invocation(
        { ...files, [SKILL]: skill('context: fork\nagent: reviewer\nmodel: sonnet\neffort: high') },
        { agent: '/job' },
      ),
    ).toMatchObject({
      agent: 'reviewer',
      modelSource: 'skill',
      model: expect.stringContaining('sonnet'),
      effort: 'high',
      call: { name: 'Skill', input: { skill: 'job' } },
    }));

  test('the default agent, where the name is slightly off', () =>
    expect(invocation({ ...files, [SKILL]: skill('context: fork\nagent: Reviewer') }, { agent: '/job' })).toMatchObject(
      {
        agent: 'general-purpose',
        skill: { name: 'job', missedAgent: 'Reviewer' },
      },
    ));

  test.each([
    ['/job', 'starts no agent'],
    ['/jbo', 'Did you mean `/job`?'],
  ])('%s is a clear error', async (name, message) =>
    expect(await run({ ...files, [SKILL]: skill('') }, ['dry-run', name])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    }),
  );

  test.each([
    ['Code Fixer', 'code-fixer'],
    ['explore', 'Explore'],
  ])('%s is %s', (name, id) => expect(invocation(files, { agent: name }).agent).toBe(id));

  test.each([
    ['Explore', { model: 'fable' }, { model: expect.stringContaining('opus'), access: ['read', 'shell', 'network'] }],
    ['Plan', { model: 'fable' }, { model: expect.stringContaining('fable'), scope: 'built-in' }],
    ['claude-code-guide', { session: 'headless' }, { launches: false }],
  ])('the built-in %s', (name, options, expected) =>
    expect(invocation(files, { agent: name, ...options })).toMatchObject(expected),
  );
});
