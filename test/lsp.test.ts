import { expect, onTestFinished, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { startEditor } from '../scripts/support/editor.js';
import { AGENT, agent, repository } from './support/run.js';

async function editorOn(files) {
  const repo = repository(files);
  const editor = await startEditor(repo.cwd, repo.env);
  onTestFinished(editor.stop);
  return editor;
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
  const text = textWith('Raed, LS, Task');
  const [{ range }] = (await editor.open(AGENT, text)).filter(({ code }) => code === 'misspelt-tool');
  expect(range).toEqual({ start: { line: 5, character: 18 }, end: { line: 5, character: 22 } });

  const actions = await editor.ask('codeAction', AGENT, { range, context: { diagnostics: [] } });
  const result = (title) =>
    applied(
      text,
      actions.find((action) => action.title.includes(title)),
    );
  expect(result('`Read`')).toBe(textWith('Read, LS, Task'));
  expect(result('all safe')).toBe(textWith('Raed, Agent'));
  expect(codes(await editor.change(AGENT, result('Silence misspelt-tool')))).toEqual([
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
