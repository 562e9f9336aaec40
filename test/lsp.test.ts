import { expect, onTestFinished, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { startEditor } from '../scripts/support/editor.ts';
import { AGENT, agent, repository } from './support/run.ts';

async function editorOn(files) {
  const repo = repository(files);
  const editor = await startEditor(repo.cwd, repo.env);
  onTestFinished(editor.stop);
  return { ...editor, repo };
}

const codes = (diagnostics) => diagnostics.map(({ code }) => code);
const applied = (text, { edit }) =>
  TextDocument.applyEdits(TextDocument.create('', '', 0, text), Object.values(edit.changes)[0]);

test('diagnostics follow an unsaved buffer, and other open files follow a clash', async () => {
  const editor = await editorOn({ [AGENT]: agent() });
  const other = '.claude/agents/new.md';
  expect(await editor.open(AGENT, agent())).toEqual([]);
  expect(await editor.open('README.md', '# Hi\n')).toEqual([]);
  const clash = await editor.open(other, agent());
  expect(clash).toMatchObject([
    { code: 'duplicate-name', relatedInformation: [{ location: { uri: editor.uriOf(AGENT) } }] },
  ]);
  await expect.poll(async () => codes(await editor.nextDiagnostics(AGENT))).toEqual(['duplicate-name']);
  expect(await editor.change(other, agent('', 'other'))).toEqual([]);
  expect(await editor.nextDiagnostics(AGENT)).toEqual([]);
});

test.each(['', '\ufeff'])('quick fixes, silencing and fix-all edit the right place, with the mark %j', async (mark) => {
  const editor = await editorOn({});
  const textWith = (tools) => mark + agent(`tools: Agent(😀), ${tools}`).replaceAll('\n', '\r\n');
  const text = textWith('Raed, LS, Glob, Task');
  const [{ range }] = (await editor.open(AGENT, text)).filter(({ code }) => code === 'misspelt-tool');
  expect(range).toEqual({ start: { line: 5, character: 18 }, end: { line: 5, character: 22 } });

  const actions = await editor.ask('codeAction', AGENT, { range, context: { diagnostics: [] } });
  const result = (title) =>
    applied(
      text,
      actions.find((action) => action.title.includes(title)),
    );
  expect(result('`Read`')).toBe(textWith('Read, LS, Glob, Task'));
  expect(result('all safe')).toBe(textWith('Raed, Glob, Agent'));
  expect(codes(await editor.change(AGENT, result('Silence misspelt-tool')))).toEqual([
    'ineffective-specifier',
    'unknown-agent',
    'retired-tool',
    'renamed-tool',
  ]);
});

test.each([
  ['max|', 'maxTurns', 'name'],
  ['memory: |', 'project', 'Read'],
  ['tools: Read, Gr|', 'Grep', 'AskUserQuestion'],
  ['tools:\n  - |', 'mcp__db', 'db'],
  ['skills: [|', 'style', 'Read'],
  ['mcpServers:\n- |', 'db', 'mcp__db'],
  ['hooks:\n  Pre|', 'PreToolUse', 'tools'],
  ['hooks:\n  Stop:\n    - hooks:\n        - type: |', 'command', 'stdio'],
])('%j completes to %s and not %s', async (typed, offered, absent) => {
  const editor = await editorOn({
    '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}',
    '.claude/skills/style/SKILL.md': 'Be brief.',
  });
  const marked = `---\nname: a\n${typed}\n---\n`;
  await editor.open(AGENT, marked.replace('|', ''));
  const position = TextDocument.create('', '', 0, marked).positionAt(marked.indexOf('|'));
  const labels = (await editor.ask('completion', AGENT, { position })).map(({ label }) => label);
  expect([labels.includes(offered), labels.includes(absent)]).toEqual([true, false]);
});

test("hover gives a field's docs and the resolved tools, and nothing in the prompt", async () => {
  const editor = await editorOn({});
  await editor.open(AGENT, agent('tools: Grep, LS\nmemory: local'));
  const { contents } = await editor.ask('hover', AGENT, { position: { line: 5, character: 2 } });
  expect(contents.value).toMatch(/inherits every tool.*Gets:\*\* `Grep`, `Read`, `Write`, `Edit`.*Dropped:\*\* `LS`/s);
  expect(await editor.ask('hover', AGENT, { position: { line: 8, character: 2 } })).toBeNull();
});

test('a broken configuration is shown, and the server carries on', async () => {
  const editor = await editorOn({ 'agentlint.json': '{ "rule": {} }' });
  const shown = new Promise((resolve) => editor.connection.onNotification('window/showMessage', resolve));
  expect([await editor.open(AGENT, agent('foo: 1')), (await shown).message]).toEqual([
    [],
    expect.stringContaining('agentlint.json:1:3'),
  ]);
  await editor.open('agentlint.json', '{}');
  expect(codes(await editor.change(AGENT, agent('foo: 1')))).toEqual(['unknown-key']);
});

const lensOf = async (editor, file) => (await editor.ask('codeLens', file, {})).map(({ command }) => command.title);

test('the line above an agent follows the buffer, and opens the dry-run that the command prints', async () => {
  const editor = await editorOn({ [AGENT]: agent('tools: Read') });
  await editor.open(AGENT, agent('tools: Read'));
  const [{ command }] = await editor.ask('codeLens', AGENT, {});
  expect(command.title).toBe('haiku · read · 5 turns');
  expect(await editor.connection.sendRequest('workspace/executeCommand', command)).toBe(
    editor.repo.run(['dry-run', 'reviewer'], { env: { COLUMNS: '64' } }).stdout,
  );
  await editor.change(AGENT, agent('tools: Read, Edit\nmodel: inherit'));
  expect(await lensOf(editor, AGENT)).toEqual(["parent's model · read, write · 5 turns"]);
  await editor.change(AGENT, agent('tools: Read, Agent'));
  expect(await lensOf(editor, AGENT)).toEqual(['haiku · read · reaches write, shell, network · 5 turns']);
  await editor.change(AGENT, '---\nname: a\n---\n');
  expect(await lensOf(editor, AGENT)).toEqual([expect.stringMatching(/^Does not load: .*description/)]);
  await editor.open('README.md', '# Hi\n');
  expect(await lensOf(editor, 'README.md')).toEqual([]);
  await editor.open('agentlint.json', '{');
  await editor.nextDiagnostics(AGENT);
  expect([await lensOf(editor, AGENT), await lensOf(editor, 'README.md')]).toEqual([
    [expect.stringMatching(/^Not checked.*agentlint.json/)],
    [],
  ]);
});

test('a change on disk shows without a word from the editor', async () => {
  const editor = await editorOn({ [AGENT]: agent('skills: [style]') });
  expect(codes(await editor.open(AGENT, agent('skills: [style]')))).toEqual(['unknown-skill']);
  editor.repo.write({ '~/.claude/skills/style/SKILL.md': 'Be brief.' });
  expect(await editor.nextDiagnostics(AGENT)).toEqual([]);
});

test('no bad message ends the server or stops it answering', async () => {
  const editor = await editorOn({});
  const errors = [];
  editor.server.stderr.on('data', (chunk) => errors.push(String(chunk)));
  const uri = editor.uriOf('.claude/agents/odd.md');
  const framed = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  const oddParams = [
    undefined,
    null,
    [],
    {},
    { textDocument: { uri } },
    { textDocument: { uri: 7, text: 'x' } },
    { textDocument: { uri: `${uri}%00`, text: 'x', version: 1 } },
    { textDocument: { uri: 'untitled:1', text: 'x', version: 1 } },
    { textDocument: { uri, text: '---\n', version: 1 }, position: { line: -1 }, contentChanges: [{}, null] },
    { textDocument: { uri, version: 2 }, contentChanges: [{ text: 'x', range: { start: {}, end: { line: 1e9 } } }] },
  ];
  const notices = ['didOpen', 'didChange', 'didSave'].map((name) => `textDocument/${name}`);
  const messages = [...notices, '$/cancelRequest', '$/setTrace', 'initialized', 'no/such'].flatMap((method) =>
    oddParams.map((params) => JSON.stringify({ jsonrpc: '2.0', method, params })),
  );
  const bodies = ['', '{', 'null', '7', '[]', '{"id":1}', '{"method":7}', ...messages];
  const unframed = ['stray\r\n\r\n', 'Content-Length: x\r\n\r\n{}', 'Content-Length: -1\r\n\r\n', '{"a":1}'];
  editor.server.stdin.write([...bodies.map(framed), ...unframed].join(''));
  for (const name of ['hover', 'completion', 'codeAction', 'codeLens', 'rename', 'definition', 'references'])
    await Promise.allSettled(oddParams.map((params) => editor.connection.sendRequest(`textDocument/${name}`, params)));

  expect(codes(await editor.open(AGENT, agent('foo: 1')))).toEqual(['unknown-key']);
  await editor.open('README.md', '');
  expect(codes(await editor.nextDiagnostics(AGENT))).toEqual(['unknown-key']);
  expect(errors).toEqual([]);
});
