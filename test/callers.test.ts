import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { nodeHost } from '../src/host/node-host.ts';
import { lint } from '../src/index.ts';
import { AGENT, agent, hostWith, repository, run, runOn, summaryOf } from './support/run.ts';

const SKILL = '.claude/skills/check/SKILL.md';
const forking = (name) => `---\ncontext: fork\nagent: ${name}\n---\nGo.\n`;
const CALL = 'subagent_type: tester\n';
const STOP = (name) => `{ "hooks": { "SubagentStop": [{ "matcher": "${name}" }] } }`;

const BROKEN = {
  '.claude/commands/git/ship.md': CALL,
  '.claude/rules/tests.md': CALL,
  [SKILL]: forking('Reviewer'),
  'CLAUDE.md': CALL,
  'kit/commands/go.md': CALL,
  'kit/hooks/hooks.json': STOP('helper'),
  'kit/skills/go/SKILL.md': CALL,
  'web/CLAUDE.md': CALL,
};
const FILES = {
  [AGENT]: agent(),
  'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  'kit/agents/helper.md': agent('', 'helper'),
  ...BROKEN,
};
const filesOf = (summary) => summary.map((line) => line.split(' ')[0]);

describe('what is checked', () => {
  test('every caller, without paths', async () => {
    expect(filesOf(summaryOf(FILES))).toEqual(Object.keys(BROKEN));
    expect((await run(FILES)).stdout).toContain('Checked 2 agent files and 7 callers: 1 error, 7 warnings.');
  });

  test.each(Object.keys(BROKEN))('%s alone, when it is named', (file) => {
    expect(filesOf(summaryOf(FILES, { paths: [file], skipUnrelated: true }))).toEqual([file]);
  });

  test.each(['.claude/skills', '.claude/commands/git', 'kit/commands'])('the callers in %s', (folder) => {
    expect(filesOf(summaryOf(FILES, { paths: [folder] }))).toEqual(
      Object.keys(BROKEN).filter((it) => it.startsWith(folder)),
    );
  });

  test('personal callers only when they are asked for', () => {
    const files = { [AGENT]: agent(), '~/.claude/commands/go.md': CALL };
    expect(summaryOf(files)).toEqual([]);
    expect(summaryOf(files, { user: true })).toEqual(['../home/.claude/commands/go.md call-unknown-agent']);
  });

  test("a collection's CLAUDE.md can call its agents", () => {
    const files = { 'agents/a.md': agent('', 'a'), 'agents/b.md': agent('', 'tester'), 'CLAUDE.md': CALL };
    expect(summaryOf(files)).toEqual([]);
  });

  test('a named agent reads no skill, and a named skill reads no other', () => {
    const touchedBy = (file) => {
      const [base, touched] = [hostWith({ ...FILES, '.claude/skills/other/SKILL.md': '' }), []];
      const noting =
        (method) =>
        (target, ...rest) =>
          touched.push(`${method} ${target}`) && base[method](target, ...rest);
      lint({ host: { ...base, read: noting('read'), list: noting('list') }, paths: [file] });
      return touched.filter((it) => /skills|commands|CLAUDE/.test(it)).map((it) => it.replace(base.cwd + path.sep, ''));
    };
    // A folder of skills is listed, because it may hold plugins.
    expect(touchedBy(AGENT)).toEqual([`list ${path.normalize('.claude/skills')}`]);
    expect(touchedBy(SKILL).filter((it) => it.startsWith('read'))).toEqual([`read ${path.normalize(SKILL)}`]);
  });
});

test("Claude's hook reports on a skill and on a plugin's hooks", async () => {
  const host = hostWith(FILES);
  const hook = (file) =>
    runOn(host, ['hook'], { input: JSON.stringify({ tool_input: { file_path: path.join(host.cwd, file) } }) });
  const { status, stderr } = await hook(SKILL);
  expect([status, stderr]).toEqual([2, expect.stringContaining('fork-unknown-agent')]);
  expect((await hook('kit/hooks/hooks.json')).stdout).toContain('kit:helper');
});

test('a baseline excuses old references, wherever they move in their file, and no new one', async () => {
  const repo = repository(FILES);
  const command = (...args) => runOn(nodeHost(repo.cwd, repo.env), args);
  await command('baseline');
  repo.write({ 'CLAUDE.md': `# Notes\n\n${CALL}subagent_type: writer\n` });
  const { diagnostics, summary } = (await command('-f', 'json')).json;
  expect([diagnostics.map(({ line }) => line), summary.baselined]).toEqual([[4], 8]);
});

describe('a staged change to an agent', () => {
  async function brokenBy(change) {
    const repo = repository({
      [AGENT]: agent(),
      '.claude/agents/lead.md': agent('tools: Agent(reviewer, long-gone)', 'lead'),
      [SKILL]: forking('reviewer'),
      '.claude/settings.json': STOP('reviewer'),
      'CLAUDE.md': `subagent_type: Reviewer\n${CALL}`,
      '.claude/commands/excused.md': '<!-- agentlint-disable -->\nsubagent_type: reviewer\n',
      'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
      'kit/agents/helper.md': agent('', 'helper'),
      'kit/commands/go.md': 'subagent_type: kit:helper\nsubagent_type: helper\n',
    });
    repo.commit();
    change(repo);
    repo.git('add', '--all');
    const { status, json } = await runOn(nodeHost(repo.cwd, repo.env), ['--staged', '-f', 'json']);
    const broken = json.diagnostics.filter(({ message }) => message.startsWith('This commit'));
    return { status, places: broken.map(({ file, line }) => `${file}:${line}`), all: json.diagnostics };
  }
  const CALLERS = ['.claude/agents/lead.md:6', '.claude/settings.json:1', `${SKILL}:3`, 'CLAUDE.md:1'];

  test('that deletes it reports the callers that break, and no older fault of theirs', async () => {
    const { status, places, all } = await brokenBy((repo) => repo.git('rm', AGENT));
    expect([status, places, all.length]).toEqual([1, CALLERS, CALLERS.length]);
  });

  test('that renames it gives them the new name', async () => {
    const { places, all } = await brokenBy((repo) => repo.write({ [AGENT]: agent('', 'critic') }));
    expect(places).toEqual(CALLERS);
    expect(all.at(-1).message).toContain('Write `critic`.');
  });

  test("reaches a plugin's commands", async () => {
    expect((await brokenBy((repo) => repo.git('rm', 'kit/agents/helper.md'))).places).toEqual(['kit/commands/go.md:1']);
  });

  test('that only moves its file breaks nothing', async () => {
    expect((await brokenBy((repo) => repo.git('mv', AGENT, '.claude/agents/x.md'))).all).toEqual([]);
  });
});

test.each([
  ['a blank line before it', '\n---\ncontext: fork\nagent: Explore\n---\nGo.\n', 1],
  ['invalid YAML', '---\r\ncontext: fork\r\nagent: "Explore"\r\nx: [a\r\ny: "\r\n---\r\nGo.\r\n', 1],
  ['only an example of one', 'Write this.\nagent: Explore\n---\nagent: Explore\n---\n', 0],
])('a fork that is lost with its header is reported: %s', async (_, text, count) => {
  const { stdout } = await run({ '.claude/commands/go.md': text }, ['.claude/commands/go.md', '--format', 'compact']);
  expect(stdout.match(/cannot read this header, so `Explore` is never started/g) ?? []).toHaveLength(count);
});

const ON_STOP = { SubagentStop: [{ matcher: 'kit:helpr', hooks: [{ type: 'command', command: 'true' }] }] };

test.each([
  ['kit/hooks/hooks.json', { hooks: ON_STOP }],
  ['kit/hooks/hooks.json', ON_STOP],
  ['kit/.claude-plugin/plugin.json', { name: 'kit', hooks: ON_STOP }],
  ['kit/.claude-plugin/plugin.json', { name: 'kit', hooks: [ON_STOP] }],
])("a matcher is checked in each form that a plugin's hooks take: %s %j", async (file, value) => {
  const plugin = { 'kit/.claude-plugin/plugin.json': '{"name":"kit"}', 'kit/agents/helper.md': agent('', 'helper') };
  const { json } = await run({ ...plugin, [file]: JSON.stringify(value) }, ['-f', 'json']);
  expect(json.diagnostics).toMatchObject([{ file, message: expect.stringContaining('`kit:helper`') }]);
});

test("a matcher is checked in each entry of a marketplace, against that entry's plugin", async () => {
  const file = '.claude-plugin/marketplace.json';
  const names = ['one', 'two'];
  const entry = (name) => ({ name, source: `./${name}`, hooks: { SubagentStop: [{ matcher: `${name}:helpr` }] } });
  const files = {
    [file]: JSON.stringify({ name: 'shop', owner: { name: 'Shop' }, plugins: names.map(entry) }),
    ...Object.fromEntries(names.map((name) => [`${name}/agents/helper.md`, agent('', 'helper')])),
  };
  for (const paths of [[], [file], ['--skip-unrelated', file]])
    expect((await run(files, ['-f', 'json', ...paths])).json.diagnostics).toMatchObject(
      names.map((name) => ({ file, message: expect.stringContaining(`\`${name}:helper\``) })),
    );
});
