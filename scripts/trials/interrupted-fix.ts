import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileWith } from '../../src/rules/support/examples.ts';
import { AGENTLINT } from '../support/outside.ts';
import { Sandbox } from '../support/trial.ts';

const textOf = (index: number, tools: string) =>
  fileWith(`name: a${index}\ndescription: Use it.\ntools: ${tools}`, 'Review. '.repeat(3000));
const project = new Sandbox();
const folder = path.join(project.cwd, '.claude/agents');
const layOut = (count: number) =>
  project.write(
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`.claude/agents/${index}.md`, textOf(index, 'Read, NotebookRead')]),
    ),
  );
const stateOf = (index: number) =>
  [textOf(index, 'Read, NotebookRead'), textOf(index, 'Read')].indexOf(
    fs.readFileSync(path.join(folder, `${index}.md`), 'utf8'),
  );

fs.mkdirSync(folder, { recursive: true });
project.succeed('mount', ['-t', 'tmpfs', '-o', 'size=36k', 'tmpfs', folder]);
try {
  layOut(1);
  assert.match(project.agentlint('--fix').output, /refused to write it \(ENOSPC/);
  assert.deepEqual([stateOf(0), fs.readdirSync(folder)], [0, ['0.md']]);
} finally {
  project.succeed('umount', [folder]);
}
console.log('On a full disk the file stays whole, and the reason is given.');

const COUNT = 1000;
layOut(COUNT);
const fixing = spawn(process.execPath, [AGENTLINT, '--fix'], { cwd: project.cwd, env: project.env, stdio: 'ignore' });
let events = 0;
const watcher = fs.watch(folder, () => ++events === 100 && fixing.kill('SIGKILL'));
await once(fixing, 'exit');
watcher.close();
const states = Array.from({ length: COUNT }, (_, index) => stateOf(index));
assert.deepEqual(
  new Set(states),
  new Set([0, 1]),
  'every file is wholly old or wholly new, and the kill came part-way',
);
console.log(`Killed after ${states.filter(Boolean).length} of ${COUNT} files, every file is whole.`);
