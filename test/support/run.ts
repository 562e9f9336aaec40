import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { memoryHost } from '../../scripts/support/memory-host.ts';
import { AGENTLINT, writeFiles } from '../../scripts/support/outside.ts';
import { main } from '../../src/cli/main.ts';
import { lint } from '../../src/commands/lint.ts';
import { screenOf } from '../../src/reporters/layout.ts';

export const AGENT = '.claude/agents/reviewer.md';

/** Agents of different names need different descriptions. A name may hold marks, or what YAML would trip on. */
function descriptionFor(name) {
  const word = name.replace(/\W/g, '');
  return word === 'reviewer' ? 'Use after a change.' : `Use after a change, as ${word}.`;
}

/** A file that no default rule has anything to say about, until `lines` are added to its header. */
export const agent = (lines = '', name = 'reviewer', body = 'Review the change.\n') =>
  `---\nname: ${name}\ndescription: ${descriptionFor(name)}\n${/^model:/m.test(lines) ? '' : 'model: haiku\n'}${/^maxTurns:/m.test(lines) ? '' : 'maxTurns: 5\n'}${lines && `${lines}\n`}---\n${body}`;

/** Paths are relative to the project; `~/` is the home folder and `../` is beside the project. */
const placed = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name.startsWith('~/') ? `home/${name.slice(2)}` : path.posix.join('project', name),
      content,
    ]),
  );

export const hostWith = (files, env = {}) => memoryHost(placed(files), env);

export const findingsIn = (files, options = {}) => lint({ host: hostWith(files), ...options }).diagnostics;

/** `file rule` for each finding, the short way to say what a repository should give. */
export const summaryOf = (files, options = {}) =>
  findingsIn(files, options).map(({ file, ruleId }) => `${file} ${ruleId}`);

const outcome = (status, stdout, stderr) => ({
  status,
  stdout,
  stderr,
  // A failing assertion reads every property, and must not be hidden by output that is not JSON.
  get json() {
    return /^[[{]/.test(stdout) ? JSON.parse(stdout) : undefined;
  },
});

/** Runs the command line in this process. */
export async function runOn(host, args, { input = '', width = Number.POSITIVE_INFINITY, colour = false } = {}) {
  const [stdout, stderr] = [[], []];
  const status = await main(args, {
    host,
    screen: () => screenOf(colour, width),
    print: (text) => stdout.push(text),
    warn: (text) => stderr.push(text),
    readInput: async () => Buffer.from(input),
  });
  return outcome(status, stdout.join(''), stderr.join(''));
}

export const run = (files, args = [], options = {}) => runOn(hostWith(files, options.env), args, options);

/** A git repository on the real disk with a home folder of its own, and the built command to run in it. */
export function repository(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const [cwd, home] = [path.join(root, 'project'), path.join(root, 'home')];
  for (const folder of [cwd, home]) fs.mkdirSync(folder);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    AGENTLINT_MANAGED_DIR: path.join(root, 'managed'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const write = (more) => writeFiles(root, placed(more));
  git('init', '--initial-branch=main');
  write(files);
  return {
    root,
    cwd,
    env,
    git,
    write,
    at: (file) => path.join(cwd, file),
    read: (file) => fs.readFileSync(path.join(cwd, file), 'utf8'),
    commit() {
      git('add', '--all');
      git('commit', '--allow-empty', '--message', 'Change');
    },
    run(args = [], { nodeArgs = [], ...options } = {}) {
      const settings = {
        cwd,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
        timeout: 60_000,
        ...options,
        env: { ...env, ...options.env },
      };
      const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeArgs, AGENTLINT, ...args], settings);
      return outcome(status, stdout, stderr);
    },
  };
}

export const isWindows = process.platform === 'win32';
