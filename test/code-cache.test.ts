import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copyOfBuild } from '../scripts/support/outside.ts';
import { RUNTIME } from '../src/launch/code-cache.ts';
import { AGENT, agent, repository } from './support/run.ts';

/** Says on stderr what became of the main bundle's cached code. */
const SPY = `const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    if (options.filename.endsWith('start.cjs'))
      process.stderr.write(!options.cachedData ? 'not offered' : this.cachedDataRejected ? 'rejected' : 'used');
  }
};`;

function installation() {
  const { root, cwd, env } = repository({ [AGENT]: agent('tools: Read, Grpe'), '../spy.cjs': SPY });
  const command = copyOfBuild(path.join(root, 'package'));
  const inDist = (file) => path.join(path.dirname(command), file);
  return {
    bundle: inDist('cli/start.cjs'),
    entry: inDist('cache/cli/start.cjs.bin'),
    lint: (...nodeArgs) =>
      spawnSync(process.execPath, [...nodeArgs, '--require', path.join(root, 'spy.cjs'), command], {
        cwd,
        env,
        encoding: 'utf8',
      }),
  };
}

const rewrite = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'latin1')), 'latin1');
const flipAt = (share) => (text) => {
  const at = Math.floor(text.length * share);
  return text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
};
const linted = (stderr) => ({ status: 1, stdout: expect.stringContaining('misspelt-tool'), stderr });

test('V8 takes the code that the build wrote, unless Node has other flags', () => {
  const { lint } = installation();
  expect(lint()).toMatchObject(linted('used'));
  expect(lint('--no-opt')).toMatchObject(linted('rejected'));
});

test.each([
  ['empty', () => ''],
  ['cut short', (text) => text.slice(0, -2)],
  ['one bit off near its start', flipAt(0.01)],
  ['one bit off in the middle', flipAt(0.5)],
  ['one bit off near its end', flipAt(0.99)],
  ...[process.version, process.platform, process.arch].map((part) => [
    `not for ${part}`,
    (text) => text.replace(RUNTIME, RUNTIME.replace(part, '?'.repeat(part.length))),
  ]),
])('an entry that is %s never reaches V8', (_, change) => {
  const { entry, lint } = installation();
  rewrite(entry, change);
  expect(lint()).toMatchObject(linted('not offered'));
});

test('the command runs without its cache, and writes none', () => {
  const { entry, lint } = installation();
  fs.rmSync(entry);
  expect(lint()).toMatchObject(linted('not offered'));
  expect(fs.existsSync(entry)).toBe(false);
});

test('a bundle that was changed to text of the same length runs as changed', () => {
  const { bundle, lint } = installation();
  rewrite(bundle, (text) => text.replaceAll('misspelt-tool', 'misspelt-TOOL'));
  expect(lint()).toMatchObject({ stdout: expect.stringContaining('misspelt-TOOL'), stderr: 'not offered' });
});

test('the main bundle is ASCII, which V8 holds in half the memory', () => {
  expect(fs.readFileSync(installation().bundle, 'utf8').match(/.{20}\P{ASCII}/gu)).toBeNull();
});
