import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { AGENT, agent, findingsIn, hostWith, repository, run, summaryOf } from './support/run.ts';

const faulty = (name = 'reviewer') => agent('foo: 1', name);
const filesChecked = (files, options) =>
  findingsIn(files, options)
    .filter(({ ruleId }) => ruleId === 'unknown-key')
    .map(({ file }) => file);

const EVERY_LAYOUT = {
  [AGENT]: faulty(),
  '.claude/agents/deep/er.md': faulty('deep'),
  'packages/a/.claude/agents/a.md': faulty('sibling'),
  'packages/b/.claude/agents/a.md': faulty('sibling'),
  '.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop',
    owner: { name: 'Shop' },
    metadata: { pluginRoot: './plugins' },
    plugins: [
      { name: 'bare', source: 'bare' },
      { name: 'listed', source: './listed', agents: ['./x/a.md'] },
      { name: 'far', source: { source: 'github', repo: 'acme/far' } },
    ],
  }),
  'plugins/bare/agents/a.md': faulty(),
  'listed/x/a.md': faulty(),
  'tools/kit/.claude-plugin/plugin.json': '{ "name": "kit", "agents": ["./skills/s/agents/a.md", "./b.md"] }',
  'tools/kit/skills/s/agents/a.md': faulty(),
  'tools/kit/b.md': faulty('b'),
};
const NOT_AGENTS = {
  'README.md': '# Read me\n\n```\n---\nname: a\ndescription: b\n---\n```\n',
  'docs/post.md': '---\nname: A post\ndescription: About us\n---\nText\n',
  'docs/agents/guide.md': '# About agents\n',
  '.claude/skills/s/SKILL.md': '---\nname: s\ndescription: A skill\n---\n',
  '.claude/commands/c.md': '---\ndescription: A command\nmodel: haiku\n---\n',
  '.github/agents/helper.agent.md': agent('', 'helper'),
};
const AGENT_FILES = Object.keys(EVERY_LAYOUT)
  .filter((file) => file.endsWith('.md'))
  .sort();

describe('with no arguments', () => {
  test('finds projects, plugins and marketplaces, and none of them clash', () => {
    expect(summaryOf({ ...EVERY_LAYOUT, ...NOT_AGENTS })).toEqual(AGENT_FILES.map((file) => `${file} unknown-key`));
  });

  test('skips node_modules and worktrees, but not submodules', () => {
    const files = {
      'node_modules/x/.claude/agents/a.md': faulty(),
      '.claude/worktrees/w/.claude/agents/a.md': faulty(),
      'copy/.git': 'gitdir: /r/.git/worktrees/copy\n',
      'copy/.claude/agents/a.md': faulty(),
      'module/.git': 'gitdir: ../.git/modules/module\n',
      'module/.claude/agents/a.md': faulty(),
    };
    expect(filesChecked(files)).toEqual(['module/.claude/agents/a.md']);
  });

  test('looks up to the repository root from a subfolder, and no further', () => {
    const host = hostWith({ ...EVERY_LAYOUT, '../.claude/agents/above.md': faulty('above') });
    const { diagnostics } = lint({ host: { ...host, cwd: path.join(host.cwd, 'packages', 'a') } });
    expect(diagnostics.map(({ file }) => file)).toEqual([
      '../../.claude/agents/deep/er.md',
      `../../${AGENT}`,
      '.claude/agents/a.md',
    ]);
  });

  test('finding nothing is exit 2', async () => {
    const { status, stderr } = await run(NOT_AGENTS);
    expect([status, stderr]).toEqual([2, expect.stringContaining('No agent files found')]);
  });
});

describe('with named paths', () => {
  test.each(AGENT_FILES)('%s alone gives what it gives in the whole', (file) => {
    const whole = findingsIn(EVERY_LAYOUT).filter((it) => it.file === file);
    expect(findingsIn(EVERY_LAYOUT, { paths: [file], skipUnrelated: true })).toEqual(whole);
  });

  test('a batch of staged files passes over other Markdown', async () => {
    const { status, json } = await run({ ...EVERY_LAYOUT, ...NOT_AGENTS }, [
      '--skip-unrelated',
      '-f',
      'json',
      ...Object.keys(NOT_AGENTS),
    ]);
    const unrelated = Object.keys(NOT_AGENTS).filter((file) => !file.startsWith('.claude/'));
    expect([status, json.summary.files, json.summary.callers, json.passedOver]).toEqual([0, 0, 2, unrelated]);
  });

  test('a file that is not an agent is never a silent pass', async () => {
    expect((await run(NOT_AGENTS, ['README.md'])).stdout).toBe(
      'Checked 0 agent files: nothing to report.\nPassed over as not agents: README.md.\n',
    );
  });

  test('one file is judged against the whole repository', () => {
    const files = {
      [AGENT]: agent(),
      '.claude/agents/new.md': agent(),
      'agents/x/a.md': agent(),
      'agents/y/b.md': agent(),
    };
    expect(summaryOf(files, { paths: ['.claude/agents/new.md'] })).toEqual(['.claude/agents/new.md duplicate-name']);
    expect(summaryOf(files, { paths: ['agents/y/b.md'], skipUnrelated: true })).toEqual([
      'agents/y/b.md duplicate-name',
    ]);
  });

  test('a loose folder works under any name, with its broken files and without its docs', () => {
    const files = {
      'mine/a.md': faulty(),
      'mine/b.md': '# No header\n',
      'mine/README.md': '# Hi\n',
      'mine/docs/c.md': '# Docs\n',
    };
    expect(summaryOf(files, { paths: ['mine'] })).toEqual(['mine/a.md unknown-key', 'mine/b.md missing-header']);
    expect(summaryOf(files, { paths: ['mine/a.md'] })).toEqual(['mine/a.md unknown-key']);
  });

  test("a plugin's folder is linted as a plugin", () => {
    const files = { ...EVERY_LAYOUT, 'plugins/bare/agents/README.md': '# Hi\n' };
    expect(summaryOf(files, { paths: ['plugins/bare'] })).toContain(
      'plugins/bare/agents/README.md plugin-stray-markdown',
    );
  });

  test('the target of a link is found through the link', () => {
    const files = { 'lib/a.md': faulty(), [AGENT]: { symlink: '../../lib/a.md' } };
    expect(filesChecked(files, { paths: ['lib/a.md'], skipUnrelated: true })).toEqual([AGENT]);
  });

  test('globs reach hidden folders, and absolute paths work', () => {
    const { run: inRepository, at } = repository({ ...EVERY_LAYOUT, ...NOT_AGENTS });
    expect(inRepository(['packages/**/*.md', '-f', 'json']).json.summary.files).toBe(2);
    expect(inRepository([at(AGENT), '-f', 'json']).json.diagnostics[0].file).toBe(AGENT);
    expect(inRepository(['nothing/*.md']).status).toBe(2);
  });

  test.each([
    ['gone.md', 'no such file'],
    ['empty', 'No agent files in empty'],
    ['lsit', 'Did you mean `list`?'],
  ])('%s is exit 2', async (argument, message) => {
    const { status, json } = await run({ 'empty/a.txt': '' }, [argument, '--format', 'json']);
    expect([status, json.diagnostics, json.error]).toEqual([2, [], expect.stringContaining(message)]);
  });
});

describe('scopes', () => {
  const files = { [AGENT]: agent(), '~/.claude/agents/a.md': faulty() };

  test("a clash with a personal agent is reported on the project's file, and links both", () => {
    expect(findingsIn(files)).toMatchObject([
      { file: AGENT, ruleId: 'shadowed-agent', related: [{ file: '../home/.claude/agents/a.md', line: 2 }] },
    ]);
  });

  test('--user reports on personal agents too', () => {
    expect(summaryOf(files, { user: true })).toEqual([
      '../home/.claude/agents/a.md unknown-key',
      `${AGENT} shadowed-agent`,
    ]);
  });

  test('--no-user leaves the home folder unread', () => {
    const host = hostWith({ ...files, [AGENT]: agent('skills: [a]\nmemory: user\nmcpServers: [b]') });
    const touched = [];
    const spy = (method) => (file, limit) => touched.push(file) && host[method](file, limit);
    lint({ host: { ...host, read: spy('read'), list: spy('list'), kindOf: spy('kindOf') }, user: false });
    expect(touched.length).toBeGreaterThan(0);
    expect(touched.filter((file) => file.startsWith(host.home))).toEqual([]);
  });

  test('a managed agent wins', () => {
    const [finding] = findingsIn({ [AGENT]: agent(), '../managed/.claude/agents/a.md': agent() });
    expect(finding.message).toContain('that one wins');
  });

  test.each(['.claude/settings.json', '.mcp.json', '.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'])(
    'a broken %s is one finding, and agents are still checked',
    (file) => {
      for (const text of ['{ "a": 1, }', '[]', 'null']) {
        expect(summaryOf({ [AGENT]: faulty(), [file]: text }).sort()).toEqual(
          [`${AGENT} unknown-key`, `${file} invalid-context-file`].sort(),
        );
      }
    },
  );
});
