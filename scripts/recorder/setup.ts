import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import fastGlob from 'fast-glob';
import { startStandIn } from '../../src/verify/stand-in.ts';
import type { Recording, Step } from '../support/case.ts';
import { writeFiles } from '../support/outside.ts';
import type { Scene } from './scene.ts';

/** Times are fixed, and commit ids with them, so that recording a case again changes nothing. */
const FIXED_TIME = '2000-01-01T00:00:00.000Z';
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** Claude Code's own bookkeeping, which says nothing of what loads. */
const UNRECORDED = [
  'tmp/**',
  '**/.git/**',
  '**/backups/**',
  '**/.claude.json',
  '**/.last_inuse_sweep',
  '**/.orphaned_at',
];

function snapshot({ root, contract }: Scene): Record<string, string> {
  const files = fastGlob.sync('**', { cwd: root, dot: true, ignore: UNRECORDED, followSymbolicLinks: false });
  return Object.fromEntries(
    files.map((file) => [file, contract(fs.readFileSync(path.join(root, file), 'utf8')).replace(TIME, FIXED_TIME)]),
  );
}

function commit(scene: Scene, folder: string): void {
  const env = { ...scene.claude([]).env, GIT_AUTHOR_DATE: FIXED_TIME, GIT_COMMITTER_DATE: FIXED_TIME };
  const identity = ['-c', 'user.name=case', '-c', 'user.email=case@example.com'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--allow-empty', '--message', 'Release']])
    execFileSync('git', [...identity, ...args], { cwd: path.join(scene.root, folder), env, stdio: 'ignore' });
}

function write({ root, expand }: Scene, files: Record<string, string | null>): void {
  for (const [file, text] of Object.entries(files)) {
    if (text === null) fs.rmSync(path.join(root, file), { recursive: true, force: true });
    else writeFiles(root, { [file]: expand(text) });
  }
}

async function succeeds(scene: Scene, step: Extract<Step, { claude: string[] }>): Promise<boolean> {
  const { binary, args, cwd, env, timeoutSeconds } = scene.claude(step.claude.map(scene.expand));
  // With no API to reach, a command keeps trying for many seconds.
  const standIn = await startStandIn(() => []);
  const running = spawn(binary, args, {
    cwd: step.cwd ? path.join(scene.root, step.cwd) : cwd,
    env: { ...env, ANTHROPIC_BASE_URL: standIn.url },
    timeout: timeoutSeconds * 1000,
    stdio: 'ignore',
  });
  const [status] = await once(running, 'exit').finally(standIn.close);
  return status === 0;
}

/** Takes a case's steps. What they changed is recorded, so that tests can lay it out without Claude Code. */
export async function setUp(scene: Scene, steps: Step[]): Promise<Pick<Recording, 'written' | 'failedSteps'>> {
  const before = snapshot(scene);
  let failedSteps = 0;
  for (const step of steps) {
    if ('write' in step) write(scene, step.write);
    else if ('commit' in step) commit(scene, step.commit);
    else if (!(await succeeds(scene, step))) failedSteps++;
  }
  const after = snapshot(scene);
  const changed = Object.keys({ ...before, ...after }).filter((file) => before[file] !== after[file]);
  return {
    written: Object.fromEntries(changed.sort().map((file) => [file, after[file] ?? null])),
    ...(failedSteps > 0 && { failedSteps }),
  };
}
