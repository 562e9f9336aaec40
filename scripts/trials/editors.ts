import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AGENT, agentWith } from '../../src/rules/support/examples.ts';
import { AGENTLINT } from '../support/outside.ts';
import { documented, Sandbox } from '../support/trial.ts';

const BEFORE_FAULT = 'tools: Read, Bash(echo 😀é), ';
const TEXT = agentWith(`${BEFORE_FAULT}Grpe\nmodel: haiku\nmaxTurns: 5`);

const DRIVER = `
local function fault() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1] end
assert(vim.wait(20000, fault), 'no diagnostic came')
local found = fault()
io.stdout:write(vim.json.encode({ line = found.lnum, byte = found.col, endByte = found.end_col, code = found.code }))
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ filter = function(action) return action.isPreferred end, apply = true })
assert(vim.wait(20000, function() return not fault() end), 'the quick fix did not clear it')
vim.cmd('write')
`;

const project = new Sandbox({
  [AGENT]: TEXT,
  '../init.lua': documented('vim.lsp.enable')[0],
  '../drive.lua': DRIVER,
}).withTools();
project.provide('agentlint', AGENTLINT);

const shown = project.succeed('nvim', [
  '--headless',
  '-u',
  '../init.lua',
  AGENT,
  '-c',
  'luafile ../drive.lua',
  '-c',
  'quitall!',
]);
const byte = Buffer.byteLength(BEFORE_FAULT);
assert.deepEqual(JSON.parse(shown), { line: 3, byte, endByte: byte + 4, code: 'misspelt-tool' });
assert.equal(fs.readFileSync(path.join(project.cwd, AGENT), 'utf8'), TEXT.replace('Grpe', 'Grep'));
console.log('Neovim: the diagnostic is at the right byte after an emoji, and the quick fix applies.');

project.write({ [AGENT]: TEXT, '../home/.config/helix/languages.toml': documented('[language-server.agentlint]')[0] });
const tmux = (...args: string[]) => project.succeed('tmux', ['-S', path.join(project.root, 'tmux'), ...args]);
tmux('new-session', '-d', '-x', '160', '-y', '30', `hx ${AGENT}:4:${[...BEFORE_FAULT].length + 1}`);
try {
  for (let tries = 0; tries < 40 && !tmux('capture-pane', '-p').includes('is not a tool'); tries++) await sleep(250);
  assert.match(tmux('capture-pane', '-p'), /`Grpe` is not a tool/);
} finally {
  tmux('kill-server');
}
console.log('Helix: the diagnostic shows at the cursor.');
