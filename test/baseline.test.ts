import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AGENTLINT } from '../scripts/support/outside.ts';
import { nodeHost } from '../src/host/node-host.ts';
import { refusalToWrite } from '../src/host/write.ts';
import { AGENT, agent, repository, runOn } from './support/run.ts';

const BASELINE = 'agentlint-baseline.jsonl';
const NO_MCP = '{ "policy": { "denyAccess": ["mcp"] } }';
const SERVERS = Array.from({ length: 10 }, (_, index) => `server-number-${index}`);

const servers = (...names) =>
  JSON.stringify({ mcpServers: Object.fromEntries(names.map((it) => [it, { command: 'x' }])) });
const inProcess = (repo, ...args) => runOn(nodeHost(repo.cwd, repo.env), args);
const newRules = async (repo) => (await inProcess(repo, '-f', 'json')).json.diagnostics.map(({ ruleId }) => ruleId);
const specifier = (end) => ({ [AGENT]: agent(`tools: Bash(${'git log '.repeat(200)}${end})`) });

test.each([
  [
    'policy-tools',
    { 'agentlint.json': NO_MCP, [AGENT]: agent(), '.mcp.json': servers(...SERVERS) },
    { '.mcp.json': servers(...SERVERS, 'zz-production') },
  ],
  ['ineffective-specifier', specifier('a'), specifier('b')],
])('a new %s does not hide behind a long subject', async (rule, files, change) => {
  const repo = repository(files);
  await inProcess(repo, 'baseline');
  expect(await newRules(repo)).toEqual([]);
  expect(repo.read(BASELINE).length).toBeLessThan(500);
  repo.write(change);
  expect(await newRules(repo)).toEqual([rule]);
});

// As release 0.1.0 wrote it for these files. Every later release must open it, and hide the same.
const STORED = {
  'agentlint.json': '{ "policy": { "denyAccess": ["mcp"], "maxTurns": 50 } }',
  '.mcp.json': servers(...SERVERS),
  '.claude/agents/gatherer.md': agent('', 'gatherer'),
  '.claude/agents/writer.md':
    '---\nname: writer\ndescription: Use for: prose\ntools: Read, Wirte, LS, Bash(ls:*)\nmax_turns: 3\nskills: absent\ncolor: teal\nteam: docs\n---\nSee [the guide](./gone.md).\n',
  [BASELINE]: `{"agentlintBaseline":1}
{"file":".claude/agents/gatherer.md","rule":"policy-tools","level":"error","subject":"inherited mcp__server-number-0__* mcp__server-number-1__* mcp__server-number-2__* mcp__server-number-3__* mcp__server-number-4__* mcp__server-number-5__* mcp__server-number-6__* mcp__server-number-7_…"}
{"file":".claude/agents/writer.md","rule":"broken-link","level":"warning","subject":"./gone.md"}
{"file":".claude/agents/writer.md","rule":"ineffective-specifier","level":"warning","subject":"tools: Bash(ls:*)"}
{"file":".claude/agents/writer.md","rule":"invalid-value","level":"warning","subject":"color: teal"}
{"file":".claude/agents/writer.md","rule":"missing-model","level":"warning","subject":"---"}
{"file":".claude/agents/writer.md","rule":"misspelt-key","level":"warning","subject":"max_turns"}
{"file":".claude/agents/writer.md","rule":"misspelt-tool","level":"error","subject":"tools: Wirte"}
{"file":".claude/agents/writer.md","rule":"policy-max-turns","level":"error","subject":"Infinity"}
{"file":".claude/agents/writer.md","rule":"repaired-yaml","level":"warning","subject":"description"}
{"file":".claude/agents/writer.md","rule":"retired-tool","level":"warning","subject":"tools: LS"}
{"file":".claude/agents/writer.md","rule":"unknown-key","level":"warning","subject":"team"}
{"file":".claude/agents/writer.md","rule":"unknown-skill","level":"warning","subject":"skills: absent"}
`,
};

test('a stored baseline hides all that it hid', async () => {
  const entries = STORED[BASELINE].trim().split('\n').length - 1;
  const { diagnostics, summary } = (await inProcess(repository(STORED), '-f', 'json')).json;
  expect([diagnostics, summary.baselined, summary.staleBaseline]).toEqual([[], entries, 0]);
});

test('pruning pins a stored entry that was cut short to the finding that it hides', async () => {
  const repo = repository(STORED);
  expect((await inProcess(repo, 'baseline', '--prune')).stdout).toContain('0 added, 0 removed');
  expect(await newRules(repo)).toEqual([]);
  repo.write({ '.mcp.json': servers(...SERVERS, 'zz-production') });
  expect(await newRules(repo)).toEqual(['policy-tools']);
});

test.each([
  ['error', []],
  ['info', ['unknown-key']],
])('an entry stored as %s leaves %j of a warning', async (level, rules) => {
  const entry = JSON.stringify({ file: AGENT, rule: 'unknown-key', level, subject: 'foo' });
  expect(await newRules(repository({ [AGENT]: agent('foo: 1'), [BASELINE]: entry }))).toEqual(rules);
});

test('a file that another run makes between two looks is not taken for a link to nothing', () => {
  const repo = repository({ [BASELINE]: '' });
  const file = path.join(repo.cwd, BASELINE);
  const { statSync } = fs;
  const tooEarly = (target, options) => (target === file ? undefined : statSync(target, options));
  const looks = vi.spyOn(fs, 'statSync').mockImplementation(tooEarly);
  syncBuiltinESMExports();
  onTestFinished(() => {
    looks.mockRestore();
    syncBuiltinESMExports();
  });
  expect(nodeHost(repo.cwd, repo.env).kindOf(file)).toBeUndefined();
  expect(refusalToWrite(nodeHost(repo.cwd, repo.env), file)).toBeUndefined();
});

test('runs at the same time lose no entry', async () => {
  const files = [...'abcdef'].map((name) => [`.claude/agents/${name}.md`, agent('foo: 1', name)]);
  const repo = repository(Object.fromEntries(files));
  const options = { cwd: repo.cwd, env: repo.env };
  await Promise.all(
    files.map(([file]) => promisify(execFile)(process.execPath, [AGENTLINT, 'baseline', file], options)),
  );
  expect((await inProcess(repo, '-f', 'json')).json.summary).toMatchObject({ warnings: 0, baselined: files.length });
  expect(repo.git('status', '--short')).toBe(`?? .claude/\n?? ${BASELINE}\n`);
});
