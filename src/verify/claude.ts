import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import type { Host } from '../host/host.ts';
import { UsageError } from '../text/usage-error.ts';

export interface Launch {
  binary: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

const IS_WINDOWS = process.platform === 'win32';

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

export function findClaude({ env, cwd }: Host): string {
  const name = env.CLAUDE_BIN || (IS_WINDOWS ? 'claude.exe' : 'claude');
  // A relative entry on PATH would let the repository supply the program.
  const onPath = (env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, name));
  const binary = (name === path.basename(name) ? onPath : [path.resolve(cwd, name)]).find(isProgram);
  if (binary) return binary;
  throw new UsageError(
    env.CLAUDE_BIN
      ? `CLAUDE_BIN is ${name}, which is not a program that can be run.`
      : 'Claude Code was not found on PATH. Install it, or set CLAUDE_BIN to its path.',
  );
}

/** Built up from nothing, so that no credential, proxy or setting is inherited. */
export function isolatedEnvironment(root: string, searchPath = ''): Record<string, string> {
  const [home, temporary] = [path.join(root, 'home'), path.join(root, 'tmp')];
  for (const folder of [home, temporary]) fs.mkdirSync(folder, { recursive: true });
  const windows = {
    USERPROFILE: home,
    APPDATA: home,
    LOCALAPPDATA: home,
    TEMP: temporary,
    TMP: temporary,
    SystemRoot: process.env.SystemRoot ?? '',
  };
  return {
    ...(IS_WINDOWS && windows),
    PATH: searchPath,
    HOME: home,
    TMPDIR: temporary,
    ANTHROPIC_API_KEY: 'placeholder',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    ENABLE_TOOL_SEARCH: 'false',
  };
}

function killTree(pid: number | undefined): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // Already gone.
  }
}

/** Runs a program to its end and gives its stderr. However it ends, nothing that it started is left running. */
export function runToEnd(
  { binary, args, cwd, env, timeoutSeconds, signal }: Launch,
  onLine: (line: string) => void,
): Promise<string> {
  signal?.throwIfAborted();
  const running = spawn(binary, args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  let stderr = '';
  let failure: unknown;
  const stop = (reason?: unknown) => {
    failure ??= reason;
    killTree(running.pid);
    if (reason) for (const stream of [running.stdout, running.stderr]) stream.destroy();
  };
  const abort = () => stop(signal?.reason);
  const timer = setTimeout(
    () => stop(new UsageError(`Claude Code did not finish in ${timeoutSeconds} s. --timeout allows longer.`)),
    Math.min(timeoutSeconds * 1000, 2 ** 31 - 1),
  );
  signal?.addEventListener('abort', abort);
  readline.createInterface({ input: running.stdout }).on('line', onLine);
  running.stderr.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(0, 2000);
  });
  running.on('error', (error) => stop(new UsageError(`${binary} could not be run: ${error.message}.`)));
  running.on('exit', () => stop());
  return new Promise((resolve, reject) => {
    running.on('close', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      if (failure) reject(failure);
      else resolve(stderr);
    });
  });
}
