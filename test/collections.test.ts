import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { AGENT, agent, hostWith, repository, run, runOn } from './support/run.ts';

const plain = (name) => `---\nname: ${name}\ndescription: Use it.\n---\n\nYou are a reviewer.\n`;
const reportOn = (files, options) => lint({ host: hostWith(files), ...options });
const NOT_AGENTS = {
  'README.md': '# Agents\n',
  'docs/post.md': '---\nname: about\ndescription: About us\n---\nText\n',
  'docs/agents/guide.md': '# About agents\n',
  'skills/s/agents/a.md': agent(),
  'pack/SKILL.md': agent(),
  'pack/examples/a.md': agent(),
  '.github/agents/a.agent.md': agent(),
  'node_modules/x/agents/a.md': agent(),
};

describe('where nothing would load, a bare run checks the collection', () => {
  test.each([
    [['agents/a.md', 'agents/web/b.md'], ['agents']],
    [['a.md', 'b.md'], ['.']],
    [
      ['design/a.md', 'testing/b.md'],
      ['design', 'testing'],
    ],
    [['categories/one/a.md', 'categories/two/b.md'], ['categories']],
  ])('%j', (files, folders) => {
    const agents = Object.fromEntries(files.map((file) => [file, plain(path.basename(file, '.md'))]));
    const { diagnostics, collections } = reportOn({ ...NOT_AGENTS, ...agents, '.claude/settings.json': '{}' });
    expect([...new Set(diagnostics.map(({ file }) => file))]).toEqual(files);
    expect(collections).toMatchObject(folders.map((folder) => ({ folder, checked: true })));
  });

  test('and says so, with the files too broken to tell', async () => {
    const { status, stdout } = await run({ 'agents/a.md': agent(), 'agents/x/b.md': '---\nname: b\n' });
    expect(status).toBe(1);
    expect(stdout).toContain(
      'Checked 2 agent files: 1 error.\nThis is a collection: Claude Code loads nothing from agents/',
    );
  });

  test('equal names are a warning, in any of its folders', () => {
    const { diagnostics } = reportOn({ 'design/a.md': agent(), 'testing/b.md': agent() });
    expect(diagnostics.filter(({ ruleId }) => ruleId === 'duplicate-name')).toMatchObject(
      Array(2).fill({ severity: 'warning' }),
    );
  });

  test("a project's own .claude is no collection", () => {
    const { summary } = reportOn({ [AGENT]: agent(), '.claude/agents/b.md': agent() }, { paths: ['.claude'] });
    expect(summary.errors).toBe(2);
  });
});

describe('beside agents that load, a collection is named and left out', () => {
  const files = {
    ...NOT_AGENTS,
    [AGENT]: agent(),
    'cli/agents/x/a.md': agent('tools: Raed', 'a'),
    'cli/agents/y/b.md': agent('', 'b'),
    'extra/README.md': '# Extra\n',
    'extra/c.md': agent('', 'c'),
  };

  test.each([[[]], [['.']]])('with the paths %j', async (paths) => {
    const { status, stdout } = await run(files, paths);
    expect([status, stdout]).toEqual([
      0,
      expect.stringContaining('Not checked: 3 agent files in cli/agents/ and extra/'),
    ]);
  });

  test.each([
    ['ignored', { 'agentlint.json': '{ "ignore": ["cli", "c.md"] }' }],
    ['configured', { 'agentlint.json': '{ "agentFolders": [{ "path": "cli/agents" }, { "path": "extra" }] }' }],
    [
      'loaded',
      { 'cli/.claude-plugin/plugin.json': '{ "name": "cli" }', '.claude/agents/c.md': { symlink: '../../extra/c.md' } },
    ],
  ])('unless it is %s', (_, more) => {
    expect(reportOn({ ...files, ...more }).collections).toEqual([]);
  });

  test('a folder of documentation costs one read', () => {
    const pages = Array.from({ length: 50 }, (_, index) => [`manual/${index}.md`, '# Page\n']);
    const host = hostWith({ [AGENT]: agent(), ...Object.fromEntries(pages) });
    const read = [];
    lint({ host: { ...host, read: (file, limit) => read.push(file) && host.read(file, limit) } });
    expect(read.filter((file) => file.includes('manual'))).toHaveLength(1);
  });

  test('init adds it to a new configuration, and offers it for an existing one', () => {
    const project = repository(files);
    expect(project.run(['init']).stdout).toContain('adds cli/agents/ and extra/');
    expect(project.run(['-f', 'json']).json).toMatchObject({ summary: { files: 5, errors: 1 }, collections: [] });
    project.write({ 'agentlint.json': '{}' });
    expect(project.run(['init']).stdout).toContain('"agentFolders": [{"path":"cli/agents"},{"path":"extra"}]');
    expect(project.read('agentlint.json')).toBe('{}');
  });
});

describe('in the home folder', () => {
  const host = hostWith({
    '~/.claude/agents/mine.md': agent('tools: Raed', 'mine'),
    '~/work/.claude/agents/a.md': agent('tools: Raed'),
  });
  const checkedFrom = async (folder, ...args) => {
    const { json } = await runOn({ ...host, cwd: path.join(host.home, folder) }, [...args, '-f', 'json']);
    return [json.diagnostics.map(({ file }) => path.basename(file)), json.personalOnly];
  };

  test.each(['.', '.claude', '.claude/agents'])('a bare run in %s checks the personal agents', async (folder) => {
    expect(await checkedFrom(folder)).toEqual([['mine.md'], true]);
  });

  test('naming it adds the projects, and --no-user leaves only those', async () => {
    expect(await checkedFrom('.', '.')).toEqual([['mine.md', 'a.md'], false]);
    expect(await checkedFrom('.', '--no-user')).toEqual([['a.md'], false]);
  });
});

test('dry-run of a file where Claude Code never looks says so first', async () => {
  const files = { [AGENT]: agent(), 'drafts/a.md': agent('', 'draft') };
  expect((await run(files, ['dry-run', 'drafts/a.md'])).stdout).toMatch(
    /^Claude Code never looks for agents where drafts/,
  );
  const isHypothetical = async (file) =>
    (await run(files, ['dry-run', file, '-f', 'json'])).json.invocations[0].hypothetical;
  expect([await isHypothetical('drafts/a.md'), await isHypothetical(AGENT)]).toEqual([true, false]);
});
