// Other people's programs: installed outside the project, and run where loopback is the whole network.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLAUDE_CODE_VERSION } from '../../src/spec/release.ts';
import type { MemoryFile } from './memory-host.ts';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const AGENTLINT = path.join(PROJECT, 'dist', 'agentlint.cjs');
export const SEARCH_PATH = `${path.dirname(process.execPath)}:/usr/bin:/bin`;

/** A built command, and the Node that runs it. */
export const THIS_BUILD = { node: process.execPath, command: AGENTLINT };

/** Copies the built package into `folder`, and gives its command. */
export function copyOfBuild(folder: string, { withCodeCache = true } = {}): string {
  const filter = (source: string) => withCodeCache || source !== path.join(PROJECT, 'dist', 'cache');
  for (const name of ['dist', 'package.json'])
    fs.cpSync(path.join(PROJECT, name), path.join(folder, name), { recursive: true, filter });
  return path.join(folder, path.relative(PROJECT, AGENTLINT));
}

/** Installs a package once, without its scripts, and gives the node_modules folder. */
export function install(name: string, version: string): string {
  const prefix = path.join(os.tmpdir(), 'agentlint-tools', `${name.replace('/', '+')}@${version}`);
  const modules = path.join(prefix, 'node_modules');
  if (!fs.existsSync(path.join(modules, '.package-lock.json'))) {
    const args = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', `${name}@${version}`];
    execFileSync('npm', args, { stdio: ['ignore', process.stderr, process.stderr] });
  }
  return modules;
}

export function installClaudeCode(version: string = CLAUDE_CODE_VERSION): string {
  const scope = path.join(install('@anthropic-ai/claude-code', version), '@anthropic-ai');
  const binary = path.join(scope, `claude-code-${process.platform}-${process.arch}`, 'claude');
  if (!fs.existsSync(binary))
    throw new Error(`Claude Code ${version} has no binary for this platform in its npm package.`);
  return binary;
}

/** Restarts this script in a network namespace of its own, unless it is in one. Install what it needs first. */
export function continueOffline(): void {
  const isOnline = Object.values(os.networkInterfaces())
    .flat()
    .some((address) => !address?.internal);
  if (!isOnline) return;
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync(
    'unshare',
    [...asRoot, '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...self],
    { stdio: 'inherit' },
  );
  if (error) console.error("This script needs Linux, with util-linux's `unshare` and iproute2's `ip`.");
  process.exit(status ?? 2);
}

let scratchRoot: string | undefined;

/** A folder that is removed when the script ends. */
export function scratchFolder(): string {
  if (!scratchRoot) {
    const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-')));
    process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));
    scratchRoot = root;
  }
  return fs.mkdtempSync(path.join(scratchRoot, 'in-'));
}

export function writeFiles(root: string, files: Record<string, MemoryFile>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'object' && 'symlink' in content) fs.symlinkSync(content.symlink, file);
    else fs.writeFileSync(file, content);
  }
}
