import assert from 'node:assert/strict';
import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { agentWith } from '../../src/rules/support/examples.ts';
import { isolatedEnvironment, runToEnd } from '../../src/verify/claude.ts';
import { makeRepository } from '../../src/verify/repository.ts';
import { type ApiRequest, startStandIn, type ToolCall } from '../../src/verify/stand-in.ts';
import type { MemoryFile } from './memory-host.ts';
import { AGENTLINT, PROJECT, SEARCH_PATH, scratchFolder, writeFiles } from './outside.ts';

export const BROKEN_AGENT = agentWith('tools: Read, Grpe\nmodel: haiku\nmaxTurns: 5');
export const SOUND_AGENT = BROKEN_AGENT.replace('Grpe', 'Grep');

/** This build, where npm would put it in a project. */
export const INSTALLED: Record<string, MemoryFile> = {
  'node_modules/agentlint/dist': { symlink: path.dirname(AGENTLINT) },
  'node_modules/.bin/agentlint': { symlink: AGENTLINT },
};

const IDENTITY = {
  GIT_AUTHOR_NAME: 'trial',
  GIT_AUTHOR_EMAIL: 'trial@example.com',
  GIT_COMMITTER_NAME: 'trial',
  GIT_COMMITTER_EMAIL: 'trial@example.com',
};

/** A scratch repository with a temporary home. */
export class Sandbox {
  readonly root = scratchFolder();
  readonly cwd = path.join(this.root, 'project');
  env: Record<string, string> = { ...isolatedEnvironment(this.root, SEARCH_PATH), ...IDENTITY };

  constructor(files: Record<string, MemoryFile> = {}) {
    makeRepository(this.cwd, this.env);
    this.write(files);
  }

  /** For trials that install packages or run other tools: the caller's PATH and npm set-up, in the temporary home. */
  withTools(): this {
    const npmSetting = (name: string) =>
      this.succeed('npm', ['config', 'get', name], { env: process.env, cwd: PROJECT }).trim();
    // What `npm run` exports describes this project, and would mislead an npm started for another.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_registry)|^INIT_CWD$|^CLAUDE|^ANTHROPIC/.test(name),
    );
    const npm = { npm_config_userconfig: npmSetting('userconfig'), npm_config_cache: npmSetting('cache') };
    const PATH = (process.env.PATH ?? '')
      .split(path.delimiter)
      .filter((folder) => !folder.includes('node_modules'))
      .join(path.delimiter);
    this.env = { ...(Object.fromEntries(inherited) as Record<string, string>), ...this.env, ...npm, PATH };
    return this;
  }

  write(files: Record<string, MemoryFile>): void {
    writeFiles(this.cwd, files);
  }

  run(
    command: string,
    args: string[],
    options: SpawnSyncOptions = {},
  ): { status: number | null; stdout: string; output: string } {
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: this.cwd,
      env: this.env,
      ...options,
      encoding: 'utf8',
    });
    if (error) throw new Error(`${command} could not be run: ${error.message}`);
    return { status, stdout, output: stdout + stderr };
  }

  succeed(command: string, args: string[], options?: SpawnSyncOptions): string {
    const { status, stdout, output } = this.run(command, args, options);
    assert.equal(status, 0, `${command} ${args.join(' ')}\n${output}`);
    return stdout;
  }

  agentlint(...args: string[]): ReturnType<Sandbox['run']> {
    return this.run(process.execPath, [AGENTLINT, ...args]);
  }

  /** Puts a program first on this sandbox's PATH. */
  provide(name: string, program: string): void {
    writeFiles(this.root, { [`bin/${name}`]: { symlink: program } });
    this.env.PATH = `${path.join(this.root, 'bin')}${path.delimiter}${this.env.PATH}`;
  }

  /** Runs a shell command against a stand-in API, and gives the requests that it made. */
  async requestsOf(
    command: string,
    reply: (request: ApiRequest, index: number) => ToolCall[] = () => [],
  ): Promise<ApiRequest[]> {
    const requests: ApiRequest[] = [];
    const standIn = await startStandIn((request) => reply(request, requests.push(request) - 1));
    const env = { ...this.env, ANTHROPIC_BASE_URL: standIn.url };
    const stderr = await runToEnd(
      { binary: '/bin/sh', args: ['-c', command], cwd: this.cwd, env, timeoutSeconds: 60 },
      () => {},
    ).finally(standIn.close);
    assert.ok(requests.length > 0, `No request from: ${command}\n${stderr}`);
    return requests;
  }
}

/** The project as it would be committed now, in a git repository of its own. */
export function committedCopy(): string {
  const copy = new Sandbox();
  const files = copy.succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: PROJECT,
    env: process.env,
  });
  for (const file of files.split('\0').filter((name) => name && fs.existsSync(path.join(PROJECT, name)))) {
    fs.cpSync(path.join(PROJECT, file), path.join(copy.cwd, file));
  }
  copy.succeed('git', ['add', '--all']);
  copy.succeed('git', ['commit', '--quiet', '--message', 'Copy']);
  return copy.cwd;
}

/** The code blocks of a page in docs/ that hold `text`, so that what is tried is what is documented. */
export function documented(text: string, name = 'integrations.md'): [string, ...string[]] {
  const page = fs.readFileSync(path.join(PROJECT, 'docs', name), 'utf8');
  const [first, ...rest] = [...page.matchAll(/```\w+\n([\s\S]*?)```/g)]
    .map(([, code = '']) => code)
    .filter((code) => code.includes(text));
  assert.ok(first, `No documented block has ${text}.`);
  return [first, ...rest];
}

export const toolNamesIn = ({ tools = [] }: ApiRequest): string[] => tools.map(({ name }) => name).sort();
