import { expect, onTestFinished, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { startEditor } from '../scripts/support/editor.ts';
import { AGENT, agent, repository } from './support/run.ts';

const SKILL = '.claude/skills/check/SKILL.md';
const COMMAND = '.claude/commands/ship.md';
const SETTINGS = '.claude/settings.json';
const FILES = {
  [AGENT]: agent(),
  [SKILL]: '\ufeff---\r\ncontext: fork\r\nagent: reviewer\r\n---\r\nGo.\r\n',
  [COMMAND]: '\ufeff😀 subagent_type="reviewer"\n',
  [SETTINGS]: '{ "agent": "reviewer" }',
};

async function editorOn(files, capabilities) {
  const repo = repository(files);
  const editor = await startEditor(repo.cwd, repo.env, undefined, capabilities);
  onTestFinished(editor.stop);
  return editor;
}

const at = (line, character) => ({ position: { line, character } });
const placesIn = (editor, locations) =>
  locations.map(
    ({ uri, range: { start } }) => `${uri.slice(editor.uriOf('.').length + 1)} ${start.line}:${start.character}`,
  );

test('a caller gets diagnostics, a fix and a way to silence them', async () => {
  const editor = await editorOn(FILES);
  const text = 'Ask @agent-Reviewer.\n';
  const [{ code, range }] = await editor.open(COMMAND, text);
  expect(code).toBe('call-unknown-agent');
  const actions = await editor.ask('codeAction', COMMAND, { range, context: { diagnostics: [] } });
  const results = actions.map(({ edit }) =>
    TextDocument.applyEdits(TextDocument.create('', '', 0, text), Object.values(edit.changes)[0]),
  );
  expect(results).toEqual(['Ask @agent-reviewer.\n', `<!-- agentlint-disable call-unknown-agent -->\n${text}`]);
  for (const result of results) expect(await editor.change(COMMAND, result)).toEqual([]);
});

test("an agent's id is completed wherever one can stand, and nowhere else", async () => {
  const editor = await editorOn(FILES);
  const completed = async (file, marked) => {
    const [before] = marked.split('‸');
    const text = marked.replace('‸', '');
    await editor.open(file, text);
    const document = TextDocument.create('', '', 0, text);
    const items = await editor.ask('completion', file, { position: document.positionAt(before.length) });
    const item = items.find(({ label }) => label === 'Explore');
    return item && TextDocument.applyEdits(document, [item.textEdit]);
  };
  for (const [file, text] of [
    [SKILL, '---\ncontext: fork\nagent: Ex‸\n---\n'],
    [COMMAND, 'Task(subagent_type="Ex‸")'],
    ['CLAUDE.md', 'Ask @agent-Ex‸ now.'],
    [AGENT, agent('tools: Read, Agent(Plan, Ex‸)')],
    [SETTINGS, '{ "permissions": { "deny": ["Agent(Ex‸)"] } }'],
    [SETTINGS, '{ "hooks": { "SubagentStop": [{ "matcher": "Plan|Ex‸" }] } }'],
  ])
    expect(await completed(file, text)).toBe(text.replace('Ex‸', 'Explore'));
  expect(await completed(SETTINGS, '{ "hooks": { "PreToolUse": [{ "matcher": "Ex‸" }] } }')).toBeUndefined();
  expect(await completed('README.md', 'subagent_type="Ex‸"')).toBeUndefined();
});

test('a reference leads to its agent, and an agent to its references, unsaved ones too', async () => {
  const editor = await editorOn(FILES);
  await editor.open(SKILL, FILES[SKILL]);
  await editor.open(AGENT, agent());
  await editor.open('CLAUDE.md', '\ufeffUse the reviewer agent.');
  expect(placesIn(editor, await editor.ask('definition', SKILL, at(2, 9)))).toEqual([`${AGENT} 1:6`]);
  expect(await editor.ask('definition', SKILL, at(4, 1))).toEqual([]);
  const found = await editor.ask('references', AGENT, { ...at(1, 8), context: { includeDeclaration: false } });
  expect(placesIn(editor, found)).toEqual([`${SKILL} 2:7`, `${COMMAND} 0:18`, 'CLAUDE.md 0:9', `${SETTINGS} 0:12`]);
});

test('rename edits every file and moves the agent, or says why not', async () => {
  const editor = await editorOn(FILES, { workspace: { workspaceEdit: { resourceOperations: ['rename'] } } });
  await editor.open(SKILL, FILES[SKILL]);
  expect(await editor.ask('prepareRename', SKILL, at(2, 9))).toMatchObject({ placeholder: 'reviewer' });
  const { documentChanges } = await editor.ask('rename', SKILL, { ...at(2, 9), newName: 'critic' });
  expect(documentChanges.pop()).toEqual({
    kind: 'rename',
    oldUri: editor.uriOf(AGENT),
    newUri: editor.uriOf('.claude/agents/critic.md'),
  });
  for (const [file, saved] of Object.entries(FILES)) {
    const text = file === SKILL ? saved : saved.replace('\ufeff', '');
    const { edits } = documentChanges.find(({ textDocument }) => textDocument.uri === editor.uriOf(file));
    expect(TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits)).toBe(
      text.replace('reviewer', 'critic'),
    );
  }
  await expect(editor.ask('rename', SKILL, { ...at(2, 9), newName: 'Plan' })).rejects.toThrow('clashes');
});

test('an editor that cannot move files gets no half of a rename', async () => {
  const editor = await editorOn(FILES);
  await editor.open(AGENT, agent());
  await expect(editor.ask('rename', AGENT, { ...at(1, 8), newName: 'critic' })).rejects.toThrow('agentlint rename');
});
