import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openProject } from '../src/engine/project.ts';
import { aboutStaged } from '../src/engine/staged.ts';
import { nodeHost } from '../src/host/node-host.ts';
import { AGENT, agent, isWindows, repository, runOn, summaryOf } from './support/run.ts';

const [SOUND, BROKEN] = [agent('tools: Read, Bash'), agent('tools: Read, Grpe')];
const NO_SHELL = '{ "policy": { "denyTools": ["Bash"] } }';

function committed(files) {
  const repo = repository(files);
  repo.commit();
  return repo;
}

function stage(repo, files) {
  repo.write(files);
  repo.git('add', '--', ...Object.keys(files));
}

const lintStaged = (repo, ...args) => runOn(nodeHost(repo.cwd, repo.env), ['--staged', ...args]);
const found = async (repo) =>
  (await lintStaged(repo, '-f', 'json')).json.diagnostics.map(({ file, ruleId }) => `${file} ${ruleId}`);

test.each([
  ['mended', (repo) => repo.write({ [AGENT]: SOUND })],
  ['deleted', (repo) => fs.rmSync(repo.at('.claude'), { recursive: true })],
  ['ignored by an unstaged configuration', (repo) => repo.write({ 'agentlint.json': '{ "ignore": ["*.md"] }' })],
  [
    'mended where git does not look',
    (repo) => [repo.git('update-index', '--assume-unchanged', AGENT), repo.write({ [AGENT]: SOUND })],
  ],
])('a broken staged file is found although on disk it is %s', async (_, change) => {
  const repo = repository();
  stage(repo, { [AGENT]: BROKEN });
  change(repo);
  expect(await found(repo)).toEqual([`${AGENT} misspelt-tool`]);
});

test('it runs from a folder that git does not have', async () => {
  const repo = repository({ 'scratch/notes.txt': '' });
  stage(repo, { [AGENT]: BROKEN });
  expect(await found({ ...repo, cwd: repo.at('scratch') })).toEqual([`${AGENT} misspelt-tool`]);
});

test('what the commit will not hold counts for nothing', async () => {
  const repo = committed({ '.claude/agents/old.md': agent('tools: Grpe', 'old') });
  stage(repo, { [AGENT]: SOUND, 'pages/[id].md': '---\nname: A post\ndescription: Ours\n---\n' });
  repo.write({ [AGENT]: BROKEN, '.claude/agents/copy.md': SOUND, '.claude/agents/meant.md': SOUND });
  repo.git('add', '--intent-to-add', '.claude/agents/meant.md');
  expect(await lintStaged(repo)).toMatchObject({ status: 0, stdout: 'Checked 1 agent file: no problems.\n' });
});

test.skipIf(isWindows)('a staged file is checked under the link that makes it an agent', async () => {
  const repo = committed({ 'shared/a.md': SOUND, [AGENT]: { symlink: '../../shared/a.md' }, 'docs/a.md': '# A' });
  stage(repo, { 'shared/a.md': BROKEN, manual: { symlink: 'docs' } });
  repo.write({ 'shared/a.md': SOUND });
  expect(await found(repo)).toEqual([`${AGENT} misspelt-tool`]);
});

test.each([
  [{}, { 'agentlint.json': NO_SHELL }],
  [{}, { 'package.json': `{ "agentlint": ${NO_SHELL} }` }],
  [{ 'agentlint.json': '{ "extends": "./org.json" }', 'org.json': '{}' }, { 'org.json': NO_SHELL }],
])('a changed configuration checks every agent: %j, then %j', async (before, change) => {
  const repo = committed({ [AGENT]: SOUND, ...before });
  stage(repo, change);
  const expected = [`${AGENT} policy-tools`];
  expect(await found(repo)).toEqual(expected);
  const named = { paths: Object.keys(change), skipUnrelated: true };
  expect(summaryOf({ [AGENT]: SOUND, ...before, ...change }, named)).toEqual(expected);
});

test('so does a deleted one', async () => {
  const repo = committed({ [AGENT]: BROKEN, 'agentlint.json': '{ "ignore": ["*.md"] }' });
  repo.git('rm', 'agentlint.json');
  expect(await found(repo)).toEqual([`${AGENT} misspelt-tool`]);
});

test('so does a changed baseline', async () => {
  const repo = repository({ [AGENT]: BROKEN });
  await runOn(nodeHost(repo.cwd, repo.env), ['baseline']);
  repo.commit();
  stage(repo, { 'agentlint-baseline.jsonl': '' });
  expect(await found(repo)).toEqual([`${AGENT} misspelt-tool`]);
});

test('a new worktree finds a shared configuration in the main checkout', async () => {
  const repo = committed({
    '.gitignore': 'node_modules\n',
    'agentlint.json': '{ "extends": "@org/policy" }',
    'node_modules/@org/policy/agentlint.json': NO_SHELL,
  });
  repo.git('worktree', 'add', '../job');
  repo.write({ [`../job/${AGENT}`]: SOUND });
  repo.git('-C', '../job', 'add', '--all');
  expect(await found({ ...repo, cwd: repo.at('../job') })).toEqual([`${AGENT} policy-tools`]);
});

test.each(['.claude/settings.json', '.mcp.json'])('%s checks the agents of its own project', async (file) => {
  const repo = committed({ [`a/${AGENT}`]: BROKEN, [`b/${AGENT}`]: BROKEN });
  stage(repo, { [`a/${file}`]: '{ "mcpServers": {} }' });
  expect(await found(repo)).toEqual([`a/${AGENT} misspelt-tool`]);
});

test("a plugin's new name breaks the callers of its agents, and its new version does not", async () => {
  const manifest = (fields) => ({ 'kit/.claude-plugin/plugin.json': JSON.stringify(fields) });
  const repo = committed({
    ...manifest({ name: 'kit' }),
    'kit/agents/helper.md': agent('', 'helper'),
    'kit/commands/go.md': 'subagent_type: "kit:helper"\n',
  });
  stage(repo, manifest({ name: 'kit', version: '2.0.0' }));
  expect(await found(repo)).toEqual([]);
  stage(repo, manifest({ name: 'box' }));
  expect(await found(repo)).toEqual(['kit/commands/go.md call-unknown-agent']);
});

test('the workspace knows which agents a commit renames or deletes', () => {
  const files = ['renamed', 'deleted', 'moved', 'edited'].map((name) => [`.claude/agents/${name}.md`, agent('', name)]);
  const repo = committed(Object.fromEntries(files));
  repo.git('rm', '.claude/agents/deleted.md');
  repo.git('mv', '.claude/agents/moved.md', '.claude/agents/elsewhere.md');
  stage(repo, { '.claude/agents/renamed.md': agent('', 'fresh'), '.claude/agents/edited.md': agent('a: 1', 'edited') });
  const workspace = openProject(aboutStaged({}, nodeHost(repo.cwd, repo.env))).open();
  expect(workspace.departures().map(({ agent, renamedTo }) => [agent.definition.id, renamedTo])).toEqual([
    ['deleted', undefined],
    ['renamed', 'fresh'],
  ]);
});

test.each([['--staged'], ['diff'], ['init', '--git-hook']])("%s passes on git's own error", async (...args) => {
  const repo = committed({ [AGENT]: SOUND });
  const host = nodeHost(repo.cwd, { ...repo.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' });
  expect(await runOn(host, args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/dubious ownership.*safe\.directory/),
  });
});
