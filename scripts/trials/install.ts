// npm run trial install [all]: follows docs/install.md, with the Node and npm at hand or with every supported pair.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { AGENT } from '../../src/rules/support/examples.ts';
import { VERSION } from '../../src/spec/version.ts';
import { install, PROJECT } from '../support/outside.ts';
import { BROKEN_AGENT, committedCopy, documented, Sandbox } from '../support/trial.ts';

interface Toolchain {
  node?: string;
  npm?: string;
}

/** The oldest Node and npm that the page names, and the next npm. */
const BUILDERS: Toolchain[] = [{ node: '26.0.0', npm: '11.13.0' }, { npm: '12.2.3' }];

const CONSUMER = `import { type Diagnostic, lint } from 'agentlint';
const first: Diagnostic | undefined = lint().diagnostics[0];
console.log(first?.ruleId);
`;
const TARBALL = `agentlint-${VERSION}.tgz`;

function newProject({ node, npm }: Toolchain): Sandbox {
  const project = new Sandbox({
    'package.json': '{ "private": true, "type": "module" }',
    [AGENT]: BROKEN_AGENT,
    'use.ts': CONSUMER,
  }).withTools();
  const nodePackage = `node-${process.platform}-${process.arch}`;
  if (node) project.provide('node', path.join(install(nodePackage, node), nodePackage, 'bin/node'));
  for (const name of npm ? ['npm', 'npx'] : [])
    project.provide(name, path.join(install('npm', npm as string), `npm/bin/${name}-cli.js`));
  const prefix = path.join(project.root, 'global');
  Object.assign(project.env, { npm_config_prefix: prefix, npm_config_audit: 'false', npm_config_fund: 'false' });
  return project;
}

function expectLint(project: Sandbox, command: string, ...args: string[]): void {
  // A glob needs one of the lazily loaded libraries, so this also shows that those were shipped.
  const { status, output } = project.run(command, [...args, '**/*.md']);
  assert.equal(status, 1, output);
  assert.match(output, /misspelt-tool/);
}

function expectPackage(project: Sandbox): void {
  expectLint(project, 'npx', '--no', '--', 'agentlint');
  const modules = path.join(project.cwd, 'node_modules');
  const listed = (folder: string) => fs.readdirSync(path.join(modules, folder)).filter((name) => !name.startsWith('.'));
  assert.deepEqual(listed('.'), ['agentlint']);
  assert.deepEqual(listed('agentlint').sort(), ['LICENSE', 'README.md', 'dist', 'docs', 'package.json', 'schemas']);
  assert.match(fs.readFileSync(path.join(modules, 'agentlint/dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^gray-matter /m);

  // Copied, since through a path into this project the compiler would find all its other packages too.
  for (const name of ['@types/node', 'undici-types'])
    fs.cpSync(path.join(PROJECT, 'node_modules', name), path.join(modules, name), { recursive: true });
  const compiler = [path.join(PROJECT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext'];
  project.succeed(process.execPath, [...compiler, '--types', 'node', 'use.ts']);
  assert.equal(project.succeed('node', ['use.js']), 'misspelt-tool\n');
}

function follow(commands: string, toolchain: Toolchain, tarball: string, url: string): void {
  const project = newProject(toolchain);
  fs.cpSync(tarball, path.join(project.cwd, TARBALL));
  project.succeed('sh', ['-ec', commands.replace('VERSION', VERSION).replace(/git\+https:\S+/, url)]);
  if (commands.includes('--global')) expectLint(project, path.join(project.root, 'global/bin/agentlint'));
  else {
    // As a colleague or CI would, from the lock file.
    project.succeed('npm', ['ci']);
    expectPackage(project);
  }
  const [node, npm] = ['node', 'npm'].map((name) => project.succeed(name, ['--version']).trim());
  console.log(`Node ${node}, npm ${npm}: ${commands.trim().split('\n').at(-1)}`);
}

// Each sandbox listens for the exit, to remove itself.
process.setMaxListeners(0);
const isThorough = process.argv[3] === 'all';
for (const toolchain of isThorough ? BUILDERS : [{}]) {
  const clone = committedCopy();
  const packed = newProject(toolchain).succeed('npm', ['pack'], { cwd: clone });
  assert.equal(packed, `${TARBALL}\n`, 'older pre-commit takes all of this for a file name');
  const [tarball, url] = [path.join(clone, TARBALL), `git+${pathToFileURL(clone)}`];
  for (const commands of documented('npm install', 'install.md')) follow(commands, toolchain, tarball, url);
}
