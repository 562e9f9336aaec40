import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { packExtension } from '../scripts/build/vsix.ts';
import { startEditor } from '../scripts/support/editor.ts';
import { THIS_BUILD, writeFiles } from '../scripts/support/outside.ts';
import { VERSION } from '../src/spec/version.ts';
import { AGENT, agent, repository } from './support/run.ts';

test('the packed extension is under 1 MB, and its server needs nothing outside it', async () => {
  const packed = await packExtension();
  expect(packed.length).toBeLessThan(1_000_000);
  const repo = repository({ 'agentlint.json': '{ "ignore": ["old/**"] }' });
  writeFiles(repo.root, unzipSync(packed));
  const inExtension = (file) => path.join(repo.root, 'extension', file);
  const { version, main, contributes } = JSON.parse(fs.readFileSync(inExtension('package.json'), 'utf8'));
  expect(version).toBe(VERSION);
  expect([main, contributes.jsonValidation[0].url].filter((file) => !fs.existsSync(inExtension(file)))).toEqual([]);

  const editor = await startEditor(repo.cwd, repo.env, { ...THIS_BUILD, command: inExtension('dist/agentlint.cjs') });
  onTestFinished(editor.stop);
  expect(await editor.open(AGENT, agent('tools: [Read, &x Grpe]'))).toMatchObject([{ code: 'misspelt-tool' }]);
});
