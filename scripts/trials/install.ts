import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { AGENT } from '../../src/rules/support/examples.js';
import { PROJECT } from '../support/outside.js';
import { BROKEN_AGENT, committedCopy, Sandbox } from '../support/trial.js';

const CONSUMER = `import { type Diagnostic, lint } from 'agentlint';
const first: Diagnostic | undefined = lint().diagnostics[0];
console.log(first?.ruleId);
`;

const newProject = () =>
  new Sandbox({
    'package.json': '{ "private": true, "type": "module" }',
    [AGENT]: BROKEN_AGENT,
    'use.ts': CONSUMER,
  }).withTools();

function expectLint(project: Sandbox, command: string, ...args: string[]): void {
  // A glob needs one of the lazily loaded libraries, so this also shows that those were shipped.
  const { status, output } = project.run(command, [...args, '**/*.md']);
  assert.equal(status, 1, output);
  assert.match(output, /misspelt-tool/);
}

const packer = newProject();
const packed = packer.succeed('npm', ['pack', '--pack-destination', packer.root], { cwd: PROJECT });
assert.match(packed, /^agentlint-[\d.]+\.tgz\n$/, 'older pre-commit takes all of this for a file name');
const tarball = path.join(packer.root, packed.trim());

for (const source of [tarball, `git+${pathToFileURL(committedCopy())}`]) {
  const project = newProject();
  project.succeed('npm', ['install', '--save-dev', '--no-audit', '--no-fund', source]);
  expectLint(project, 'npx', '--no', '--', 'agentlint');
  const modules = path.join(project.cwd, 'node_modules');
  assert.deepEqual(
    fs.readdirSync(modules).filter((name) => !name.startsWith('.')),
    ['agentlint'],
  );
  assert.deepEqual(fs.readdirSync(path.join(modules, 'agentlint')).sort(), [
    'LICENSE',
    'README.md',
    'dist',
    'docs',
    'package.json',
    'schemas',
  ]);
  assert.match(fs.readFileSync(path.join(modules, 'agentlint/dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^gray-matter /m);

  // Copied, since through a path into this project the compiler would find all its other packages too.
  for (const name of ['@types/node', 'undici-types'])
    fs.cpSync(path.join(PROJECT, 'node_modules', name), path.join(modules, name), { recursive: true });
  project.succeed(path.join(PROJECT, 'node_modules/.bin/tsc'), [
    '--strict',
    '--module',
    'nodenext',
    '--types',
    'node',
    'use.ts',
  ]);
  assert.equal(project.succeed('node', ['use.js']), 'misspelt-tool\n');

  const prefix = path.join(project.root, 'global');
  project.succeed('npm', ['install', '--global', '--install-links', '--prefix', prefix, source]);
  expectLint(project, path.join(prefix, 'bin/agentlint'));
  console.log(
    `Installed from ${source.startsWith('git') ? 'a git URL' : 'the tarball'}, in a project and globally: the command, the library and its types work.`,
  );
}
