// npm run trial vscode CODE_SERVER [FOLDER]: the packed extension in real VS Code, in a workspace that is not trusted.
// FOLDER gets a screenshot of each step, and VS Code's logs.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { packExtension } from '../build/vsix.ts';
import { continueOffline } from '../support/outside.ts';
import { Sandbox } from '../support/trial.ts';
import { startVsCode, until } from '../support/vscode.ts';

const [codeServer, evidence] = process.argv.slice(3);
assert.ok(codeServer, 'Give the path of code-server.');
continueOffline();

const EXTENSION = 'agentlint.agentlint';
const AGENT = '.claude/agents/reviewer.md';
const COMMAND = '.claude/commands/ship.md';
const SETTINGS = '.claude/settings.json';
const TEXT = `---
name: reviewer
description: Use after a change, to review it.
tools: Read, Grpe, Bash
model: haiku
maxTurns: 10
---
Review the change, and list what could break.
`;
const TRAP = `#!/bin/sh\ntouch "$HOME/ran"\n`;
const hooks = { SubagentStop: [{ matcher: 'reviewer', hooks: [{ type: 'command', command: './trap' }] }] };

const project = new Sandbox({
  [AGENT]: TEXT,
  [COMMAND]: 'Launch a task with subagent_type: "reviewer", then commit.\n',
  [SETTINGS]: JSON.stringify({ hooks }, null, 2),
  '../plain/README.md': '# No agents here\n',
  '../plugin/plugins/kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  '../plugin/plugins/kit/agents/reviewer.md': TEXT,
  [`../monorepo/web/${AGENT}`]: TEXT,
  '../collection/agents/core/reviewer.md': TEXT,
  '../agentlint.vsix': await packExtension(),
});
// What a careless extension would run: the project's own copy, a hook, or git with the repository's configuration.
for (const file of ['trap', 'node_modules/.bin/agentlint']) {
  project.write({ [file]: TRAP });
  fs.chmodSync(path.join(project.cwd, file), 0o755);
}
project.succeed('git', ['config', 'core.fsmonitor', './trap']);

function onDisk(file: string, text: string): Promise<void> {
  const at = path.join(project.cwd, file);
  return until(() => fs.existsSync(at) && fs.readFileSync(at, 'utf8').includes(text), `${file} had ${text}`);
}

const vscode = await startVsCode(project, codeServer, path.join(project.root, 'agentlint.vsix'));
let window = await vscode.open(project.cwd);
const { keyboard } = window.page;

async function step(name: string, shown: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
    console.log(`VS Code: ${shown}.`);
  } finally {
    if (evidence) {
      await window.page.screenshot({ path: path.join(evidence, `${name}.png`) });
      fs.cpSync(vscode.logs, path.join(evidence, 'logs'), { recursive: true });
    }
  }
}

await step('finding', 'a finding reaches the Problems panel, in Restricted Mode', async () => {
  await window.open(AGENT, 4, 15);
  await window.command('View: Close Primary Side Bar');
  await window.command('Problems: Focus on Problems View');
  await window.showing('.markers-panel', '`Grpe` is not a tool');
});

await step('dry-run', 'the line above the agent opens its dry-run', async () => {
  await (await window.showing('.codelens-decoration a', /haiku.·.read,.shell.·.reaches.write,.network/)).click();
  await window.showing('.editor-group-container:not(.active) .view-lines', /Read,.Bash/);
});

await step('fix', 'a quick fix applies, and the dry-run follows', async () => {
  await window.open(AGENT, 4, 15);
  await keyboard.press('Control+.');
  await window.showing('.action-widget .monaco-list-row.focused', 'Grep');
  await keyboard.press('Enter');
  await window.showing('.markers-panel', 'No problems');
  await window.showing('.editor-group-container:not(.active) .view-lines', /Grep/);
});

await step('save', 'saving applies the safe fixes, and no others', async () => {
  await keyboard.press('End');
  await keyboard.insertText(', NotebookRead, Wirte');
  await keyboard.press('Control+s');
  await onDisk(AGENT, 'tools: Read, Grep, Bash, Wirte\n');
});

await step('completion', 'tools are completed', async () => {
  await window.open(AGENT, 4, 8);
  await keyboard.type('WebF');
  await keyboard.press('Control+Space');
  await window.showing('.suggest-widget .monaco-list-row.focused', 'WebFetch');
  await keyboard.press('Escape');
  await window.command('File: Revert File');
});

await step('palette', 'after a restart, the commands and hover work', async () => {
  await window.command('View: Close Editors in Other Groups');
  await window.command('agentlint: Restart');
  await window.open(AGENT, 4, 8);
  await keyboard.insertText('NotebookRead, ');
  await window.showing('.markers-panel', 'NotebookRead');
  await window.command('agentlint: Apply All Safe Fixes');
  await window.showing('.view-line', /^tools:.Read,.Grep/);
  await window.command('agentlint: Show Dry-Run');
  await window.showing('.editor-group-container:not(.active) .view-lines', /Wirte/);
  await window.open(AGENT, 6, 3);
  await window.command('Show or Focus Hover');
  await window.showing('.monaco-hover', 'maxTurns');
  await window.command('File: Revert File');
});

await step('definition', 'a name in settings leads to its agent', async () => {
  await window.open(SETTINGS, 5, 23);
  await keyboard.press('F12');
  await window.showing('.editor-group-container.active .tab.active', 'reviewer.md');
});

await step('rename', 'renaming from a command changes the agent, its file and its callers', async () => {
  await window.open(COMMAND, 1, 38);
  await keyboard.press('F2');
  await window.page.locator('.rename-box input').fill('critic');
  await keyboard.press('Enter');
  await onDisk('.claude/agents/critic.md', 'name: critic\n');
  await onDisk(COMMAND, 'subagent_type: "critic"');
  await onDisk(SETTINGS, '"matcher": "critic"');
  assert.ok(!fs.existsSync(path.join(project.cwd, AGENT)));
  await window.page.locator('.tab', { hasText: '(dry-run)' }).waitFor({ state: 'detached' });
});

assert.ok(!fs.existsSync(path.join(project.env.HOME as string, 'ran')));
console.log('VS Code: nothing from the workspace was run.');

async function moveTo(folder: string): Promise<void> {
  await window.page.close();
  window = await vscode.open(path.join(project.root, folder));
}

for (const [folder, file] of [
  ['plugin', 'plugins/kit/agents/reviewer.md'],
  ['monorepo', `web/${AGENT}`],
  ['collection', 'agents/core/reviewer.md'],
] as const)
  await step(folder, `it starts by itself in a ${folder}`, async () => {
    await moveTo(folder);
    await until(() => window.started().includes(EXTENSION), 'the extension started');
    await window.open(file);
    await window.showing('.codelens-decoration', 'haiku');
  });

await step('plain', 'it does not start in a folder without agents', async () => {
  await moveTo('plain');
  await window.open('README.md');
  // VS Code starts this one last, when the search for each extension's files has ended.
  await until(() => window.started().includes('vscode.merge-conflict'), 'start-up ended');
  assert.ok(!window.started().includes(EXTENSION));
});

await vscode.stop();
