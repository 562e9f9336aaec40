import fs from 'node:fs';
import path from 'node:path';
import fastGlob from 'fast-glob';
import { describe, expect, test } from 'vitest';
import { nodeHost } from '../src/host/node-host.ts';
import { planRename, writeRename } from '../src/index.ts';
import { agent, isWindows, repository, run, runOn } from './support/run.ts';

const contentsOf = ({ root }) =>
  Object.fromEntries(
    fastGlob
      .sync('**', { cwd: root, dot: true, ignore: ['project/.git'] })
      .map((file) => [file, fs.readFileSync(path.join(root, file), 'latin1')]),
  );
const renameIn = (repo, args, folder = '.') => runOn(nodeHost(repo.at(folder), repo.env), ['rename', ...args]);
const asOnWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

/** A rename leaves the description alone, so it must not follow the name. */
const toRename = (...parts) => agent(...parts).replace(/, as \w+/, '');

/** `loose` is the name as a call may spell it. */
const project = (name, loose) => ({
  [`.claude/agents/${name}.md`]: asOnWindows(
    toRename('memory: project', `'${name}'`, `Keep notes in .claude/agent-memory/${name}/.\n`),
  ),
  [`.claude/agent-memory/${name}/MEMORY.md`]: 'Prüfe.\n',
  '.claude/agents/lead.md': agent(`tools: Read, Agent(Plan, ${name})`, 'lead', `Ask @agent-${name}.\n`),
  '.claude/skills/check/SKILL.md': asOnWindows(`---\ncontext: fork\nagent: "${name}" # strict\n---\nGo.\n`),
  '.claude/commands/ship.md': `日本 😀\n\n~~~\nTask(subagent_type="${loose}")\n~~~\nOr @"${name} (agent)".`,
  '.claude/settings.json': asOnWindows(
    JSON.stringify({
      agent: name,
      permissions: { ask: [`Agent(${name})`] },
      hooks: { SubagentStop: [{ matcher: `^(?:${name}|lead)$` }] },
    }),
  ),
  'CLAUDE.md': `Use the \`${name}\` agent; see @.claude/agents/${name}.md\nThe old-code-reviewer is gone.\n`,
  'README.md': `[It](.claude/agents/${name}.md) is the code-reviewer.\n`,
  'agentlint.json': `{ "ignore": ["ignored"], "overrides": [{ "files": [".claude/agents/${name}.md"], "policy": { "maxTurns": 9 } }] }`,
  'ignored/.claude/commands/go.md': `subagent_type: ${name}\n`,
  'web/.claude/agents/code-reviewer.md': agent('', 'code-reviewer'),
  'web/CLAUDE.md': 'subagent_type: code-reviewer\n',
});

const plugin = (name, header) => ({
  '.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop',
    owner: { name: 'Team' },
    plugins: ['kit', 'other'].map((it) => ({ name: it, source: `./${it}` })),
  }),
  'kit/.claude-plugin/plugin.json': asOnWindows(`{ "name": "kit", "agents": ["./agents/${name}.md"] }`),
  [`kit/agents/${name}.md`]: `---\n${header}description: Use it.\nmemory: local\n---\nGo.\n`,
  'kit/commands/go.md': `subagent_type: kit:${name}\nsubagent_type: ${name}\nRead \${CLAUDE_PLUGIN_ROOT}/agents/${name}.md\n`,
  'kit/hooks/hooks.json': `{ "hooks": { "SubagentStart": [{ "matcher": "kit:${name}" }] } }`,
  'agentlint.json': asOnWindows(`{ "overrides": [{ "agents": ["kit:${name}"], "policy": { "maxTurns": 9 } }] }`),
  'other/agents/helper.md': agent('', 'helper'),
  'other/commands/go.md': `subagent_type: kit:${name}\nsubagent_type: other:helper\nRead agents/helper.md\n`,
  [`.claude/agent-memory-local/kit-${name}/MEMORY.md`]: 'Notes.\n',
});

const listed = (name) => ({
  '.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop',
    owner: { name: 'Shop' },
    plugins: ['other', 'kit'].map((it) => ({
      name: it,
      source: `./${it}`,
      hooks: { SubagentStop: [{ matcher: `kit:${name}` }] },
    })),
  }),
  [`kit/agents/${name}.md`]: toRename('', name),
  'other/agents/helper.md': agent('', 'helper'),
});

test.each([
  ["in a marketplace's hooks", listed('helper'), listed('aide'), 'kit:helper', 'kit:aide'],
  [
    'in a project',
    project('code-reviewer', 'Code_Reviewer'),
    project('diff-critic', 'Diff_Critic'),
    'code-reviewer',
    'diff-critic',
  ],
  ['in a plugin', plugin('helper', 'name: helper\n'), plugin('aide', 'name: aide\n'), 'kit:helper', 'kit:aide'],
  ['named by its file', plugin('helper', ''), plugin('aide', ''), 'kit:helper', 'kit:aide'],
  [
    'not named after its file',
    { '.claude/agents/x.md': toRename('', 'a') },
    { '.claude/agents/x.md': toRename('', 'b') },
    'a',
    'b',
  ],
])('an agent %s is renamed everywhere, and back to the same bytes', async (_, before, after, from, to) => {
  const repo = repository(before);
  const original = contentsOf(repo);
  expect((await renameIn(repo, [from, to])).stderr).toBe('');
  expect(contentsOf(repo)).toEqual(contentsOf(repository(after)));
  await renameIn(repo, [to, from]);
  expect(contentsOf(repo)).toEqual(original);
});

test('a rename from a subfolder covers the repository', async () => {
  const repo = repository({ ...project('code-reviewer', 'CodeReviewer'), 'src/a.txt': '' });
  await renameIn(repo, ['code-reviewer', 'diff-critic'], 'src');
  expect(contentsOf(repo)).toEqual(
    contentsOf(repository({ ...project('diff-critic', 'DiffCritic'), 'src/a.txt': '' })),
  );
});

test('--diff shows the changes and the mentions that are left, and writes nothing', async () => {
  const repo = repository({
    ...project('code-reviewer', 'code-reviewer'),
    'ci.yml': '\nrun: claude --agent code-reviewer\n',
  });
  const original = contentsOf(repo);
  const { stdout, stderr } = await renameIn(repo, ['code-reviewer', 'critic', '--diff']);
  expect(stdout).toContain('+Ask @agent-critic.');
  expect(stderr).toContain('.claude/agents/code-reviewer.md → .claude/agents/critic.md');
  expect(stderr).toMatch(/may or may not mean `code-reviewer`:\n {2}README.md:1\n {2}ci.yml:2\n/);
  expect(stderr).not.toContain('CLAUDE.md:');
  expect(contentsOf(repo)).toEqual(original);
});

test('a mention that is left in a moved file is listed at its new path', async () => {
  const repo = repository({ '.claude/agents/reviewer.md': agent('', 'reviewer', 'You are the reviewer.\n') });
  const { stdout } = await renameIn(repo, ['reviewer', 'critic']);
  expect(stdout).toMatch(/may or may not mean `reviewer`:\n( {2}\.claude\/agents\/critic\.md:\d+\n)+$/);
});

test.each([
  ['invalid settings that never name the agent are no obstacle', '{ "model": "opus", }', []],
  ['a misspelt denial is listed', '{ "permissions": { "deny": ["Agent(Reviewer)"] } }', ['.claude/settings.json']],
])('%s', async (_, settings, unsure) => {
  const files = { '.claude/agents/reviewer.md': toRename('', 'reviewer'), '.claude/settings.json': settings };
  const { stdout } = await run(files, ['rename', 'reviewer', 'critic', '--diff', '--format', 'json']);
  expect(JSON.parse(stdout).unsure.map(({ file }) => file)).toEqual(unsure);
});

describe('a rename is refused', () => {
  const base = { '.claude/agents/a.md': agent('memory: project', 'a'), '.claude/agents/c.md': agent('', 'b-b') };
  test.each([
    [['a', 'b-b'], {}, 'clashes with `b-b` (.claude/agents/c.md)'],
    [['a', 'B_b'], {}, 'clashes with `b-b`'],
    [['a', 'explore'], {}, 'a built-in agent'],
    [['a', 'mine'], { '~/.claude/agents/m.md': agent('', 'mine') }, 'clashes with `mine`'],
    [
      ['a', 'inner'],
      { 'web/.claude/agents/i.md': agent('', 'inner'), 'web/CLAUDE.md': 'subagent_type: a' },
      'web/CLAUDE.md:1 would no longer reach',
    ],
    [['a', 'c'], {}, '.claude/agents/c.md already exists'],
    [['a', 'd'], { '.claude/agent-memory/d/MEMORY.md': '' }, 'agent-memory/d already exists'],
    [['a', '../d'], {}, "cannot be an agent's name"],
    [['a', 'Aux'], {}, 'Windows cannot hold'],
    [['a', '12'], {}, 'would not load the agent as `12`'],
    [['a', 'a'], {}, 'already named'],
    [['a', 'two words'], { 'CLAUDE.md': 'Ask @agent-a now.' }, 'CLAUDE.md:1 would no longer reach'],
    [['b-b', 'd'], { '.claude/settings.json': '{ "agent": "b\\u002db" }' }, 'settings.json:1 would no longer reach'],
    [['a', 'd'], { '.claude/settings.json': '{ "agent": "a", }' }, 'settings.json may name the agent'],
    [['b-b', 'd'], { '.claude/settings.json': '{ "agent": "b\\u002db", }' }, 'settings.json may name the agent'],
    [
      ['a', 'd'],
      { '.claude/settings.json': Buffer.from('{ "agent": "a", "x": "\xe9" }', 'latin1') },
      'not valid UTF-8',
    ],
    [['a', 'd'], { 'CLAUDE.md': Buffer.from('subagent_type: a\n\xe9', 'latin1') }, 'not valid UTF-8'],
    [
      ['b-b', 'd'],
      { 'agentlint.json': '{ "overrides": [{ "agents": ["b-*"], "policy": { "maxTurns": 9 } }] }' },
      'policy of overrides[0]',
    ],
    [['b-c', 'd'], {}, 'No agent file here defines `b-c`'],
    [['mine', 'd'], { '~/.claude/agents/m.md': agent('', 'mine') }, '--user'],
    [
      ['e', 'd'],
      { 'x/.claude/agents/e.md': agent('', 'e'), 'y/.claude/agents/e.md': agent('', 'e') },
      "Give the file's path",
    ],
    [['e', 'd'], { '.claude/agents/e.md': '---\nname: e\n---\n' }, 'does not load'],
  ])('%j with %j', async (args, files, reason) => {
    const { status, stderr } = await run({ ...base, ...files }, ['rename', ...args, '--diff']);
    expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
  });
});

describe('all or nothing', () => {
  function planned() {
    const repo = repository(project('code-reviewer', 'code-reviewer'));
    const where = { cwd: repo.cwd, env: repo.env };
    const plan = planRename({ ...where, from: 'code-reviewer', to: 'critic' });
    return { repo, write: () => writeRename(plan, where) };
  }

  test.each([
    ['a file has changed since', (repo) => repo.write({ 'README.md': 'New.\n' }), 'changed since it was read'],
    [
      'the last step fails',
      (repo) => fs.rmSync(repo.at('.claude/agent-memory'), { recursive: true }),
      'Nothing was renamed',
    ],
    ...(isWindows ? [] : [['a file is read-only', (repo) => fs.chmodSync(repo.at('CLAUDE.md'), 0o444), 'read-only']]),
  ])('when %s', (_, disturb, reason) => {
    const { repo, write } = planned();
    disturb(repo);
    const before = contentsOf(repo);
    expect(write).toThrow(reason);
    expect(contentsOf(repo)).toEqual(before);
  });
});
