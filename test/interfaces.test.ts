import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startEditor } from '../scripts/support/editor.ts';
import { AGENT, agent, isWindows, repository, run } from './support/run.ts';

const FAULTY = agent('tools: Read, 😀, Grpe, LS\nfoo: 1');
const hookInput = (repo, file) =>
  JSON.stringify({
    hook_event_name: 'PostToolUse',
    tool_name: 'Write',
    cwd: repo.cwd,
    tool_input: { file_path: repo.at(file) },
  });

test('every interface gives the same findings', async () => {
  const repo = repository({ [AGENT]: FAULTY, '~/.claude/agents/a.md': agent() });
  const expected = [
    '2:7 shadowed-agent',
    '6:14 unknown-tool',
    '6:18 misspelt-tool',
    '6:24 retired-tool',
    '7:1 unknown-key',
  ];
  const plain = (diagnostics) => diagnostics.map(({ line, column, ruleId }) => `${line}:${column} ${ruleId}`);
  const matches = (text, pattern) =>
    [...text.matchAll(pattern)].map(([, line, column, rule]) => `${line}:${column} ${rule}`).sort();
  const lines = (text) => matches(text, /(\d+):(\d+)\W.*\[([\w-]+)\]$/gm);
  const editor = await startEditor(repo.cwd, repo.env);
  onTestFinished(editor.stop);
  const { lint } = await import('../dist/index.js');

  const results = {
    library: plain(lint({ cwd: repo.cwd, env: repo.env }).diagnostics),
    json: plain(repo.run(['-f', 'json']).json.diagnostics),
    staged: plain(repo.run(['-f', 'json', '--skip-unrelated', repo.at(AGENT)]).json.diagnostics),
    stdin: plain(repo.run(['-f', 'json', '--stdin-filename', AGENT], { input: FAULTY }).json.diagnostics),
    pretty: lines(repo.run().stdout),
    compact: lines(repo.run(['-f', 'compact']).stdout),
    hook: lines(repo.run(['hook'], { input: hookInput(repo, AGENT) }).stderr),
    github: matches(repo.run(['-f', 'github']).stdout, /line=(\d+),.*col=(\d+),.*title=([\w-]+)::/g),
    sarif: repo.run(['-f', 'sarif']).json.runs[0].results.map(
      ({
        ruleId,
        locations: [
          {
            physicalLocation: { region },
          },
        ],
      }) => `${region.startLine}:${region.startColumn} ${ruleId}`,
    ),
    lsp: (await editor.open(AGENT, FAULTY)).map(
      ({ range: { start }, code }) => `${start.line + 1}:${start.character + 1} ${code}`,
    ),
  };
  expect(results).toEqual(Object.fromEntries(Object.keys(results).map((name) => [name, expected])));
  expect(repo.run(['-f', 'gitlab']).json.map(({ check_name }) => check_name)).toEqual(
    expected.map((it) => it.split(' ')[1]),
  );
});

describe('formats', () => {
  const ODD = '.claude/agents/a,b: 50%\n::error::[x]|<i>@me #1.md';

  test('pretty frames errors, and puts their files last', async () => {
    const files = {
      '.claude/agents/a.md': agent('tools: 代码, Grpe, Read'),
      '.claude/agents/b.md': '---\nname: b\ndescription: Use it.\n---\nGo.\n',
    };
    expect((await run(files, [], { width: 80 })).stdout).toMatchSnapshot();
  });

  test('colour comes only when asked for, off a terminal', () => {
    const repo = repository({ [AGENT]: FAULTY });
    const isColoured = (env) => repo.run([], { env }).stdout.includes('\x1b[');
    expect([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured)).toEqual([
      false,
      true,
      false,
    ]);
  });

  test.skipIf(isWindows)('github puts errors first, escapes names, and writes a summary', () => {
    const repo = repository({ [ODD]: FAULTY, 'sub/a': '' });
    const summaryFile = path.join(repo.root, 'summary.md');
    const lines = repo
      .run(['-f', 'github'], { cwd: repo.at('sub'), env: { GITHUB_STEP_SUMMARY: summaryFile } })
      .stdout.trimEnd()
      .split('\n');
    expect(lines.map((line) => line.split(' ')[0])).toEqual([
      '::error',
      '::warning',
      '::warning',
      '::warning',
      'Checked',
    ]);
    expect(lines[0]).toContain('file=.claude/agents/a%2Cb%3A 50%25%0A%3A%3Aerror%3A%3A[x]|<i>@me #1.md,line=6,');
    expect(fs.readFileSync(summaryFile, 'utf8')).toContain(
      '| error | .claude/agents/a,b: 50% ::error::\\[x\\]\\|&lt;i&gt;@\u2060me \\#1.md:6 |',
    );
  });

  test('sarif has rule help, related places and encoded URIs', async () => {
    const [{ tool, results }] = (await run({ [ODD]: agent(), [AGENT]: agent() }, ['-f', 'sarif'])).json.runs;
    expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
      id: 'duplicate-name',
      help: { markdown: expect.stringContaining('Reported') },
    });
    const { uri } = results[1].relatedLocations[0].physicalLocation.artifactLocation;
    expect([decodeURIComponent(uri), /^[\w./%-]+$/.test(uri)]).toEqual([ODD, true]);
  });

  test("gitlab's fingerprints are distinct, and outlast moved lines", async () => {
    const prints = async (lines) =>
      (await run({ [AGENT]: agent(lines) }, ['-f', 'gitlab'])).json.map(({ fingerprint }) => fingerprint);
    const first = await prints('tools: Read, LS, LS');
    expect([new Set(first).size, await prints('# Moved\ntools: Read, LS, LS')]).toEqual([2, first]);
  });
});

describe('the hook', () => {
  test('is silent for other files and clean agents, and adds warnings as context', () => {
    const repo = repository({
      [AGENT]: agent(),
      '.claude/agents/b.md': agent('foo: 1', 'b'),
      'README.md': '# Hi',
      'src/agent.ts': '',
    });
    const outcome = (file) => repo.run(['hook'], { input: hookInput(repo, file) });
    for (const file of [AGENT, 'README.md', 'src/agent.ts', 'gone.md'])
      expect(outcome(file)).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(outcome('.claude/agents/b.md').json.hookSpecificOutput).toEqual({
      hookEventName: 'PostToolUse',
      additionalContext: expect.stringContaining('[unknown-key]'),
    });
  });

  test('does not blame Claude for bad input', () =>
    expect(repository().run(['hook'], { input: 'nope' }).status).toBe(1));
});

test.each([
  [['--diff', '--max-warnings', '0'], 1, 'allows 0'],
  [['--diff', '-f', 'sarif'], 2, 'no sarif format'],
  [['-f', 'sarif', 'list'], 2, '`list` takes --format pretty, json or markdown'],
  [['--fix', 'list'], 2, '`list` does not take --fix'],
  [['--no-user', '-f', 'json', 'list'], 0, ''],
  [['--skip-unrelated', 'staged-then-removed.txt', 'pages/[id].ts'], 0, ''],
  [['lsit'], 2, 'Did you mean `list`?'],
])('no flag is ignored: %j', async (args, status, message) => {
  expect(await run({ [AGENT]: agent('foo: 1') }, args)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ['list', 'agents'],
  ['diff', 'changes'],
  ['dry-run', 'invocations'],
])('the JSON of %s keeps its shape when it cannot run', async (command, key) => {
  expect((await run({}, [command, '-f', 'json', '--nope'])).json).toEqual({ [key]: [], error: expect.any(String) });
});

test.each([
  [['lint'], 'Linting needs no command'],
  [['fix'], 'Did you mean `--fix`?'],
  [['dry-run', '--add-dir', '.', 'reviewer'], 'Name the agent before --add-dir'],
])('%j says what to type', (args, hint) => {
  const repo = repository({ [AGENT]: agent() });
  repo.commit();
  expect(repo.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(hint) });
});

test('diff takes a first word that is no ref as a path', () => {
  const other = '.claude/agents/b.md';
  const repo = repository({ [AGENT]: agent('tools: Read'), [other]: agent('tools: Read', 'b') });
  repo.commit();
  repo.write({ [AGENT]: agent('tools: Bash'), [other]: agent('tools: Bash', 'b') });
  expect(repo.run(['diff', AGENT, '-f', 'json']).json).toMatchObject({ ref: 'HEAD', changes: [{ file: AGENT }] });
});

test.each(['headless', 'sdk', 'mcp'])("the library's %s hand-off is the command's", async (as) => {
  const { handOff } = await import('../dist/index.js');
  const repo = repository({ [AGENT]: agent('tools: Read') });
  expect(handOff({ cwd: repo.cwd, env: repo.env, agent: 'reviewer', prompt: 'Go', as })).toEqual(
    repo.run(['dry-run', 'reviewer', 'Go', '--as', as, '-f', 'json']).json,
  );
});
