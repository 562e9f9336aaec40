// Reads and writes fixtures/conformance, and lays its cases out.
import fs from 'node:fs';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import type { Host } from '../../src/host/host.ts';
import { toPosix } from '../../src/host/paths.ts';
import type { World } from '../../src/runtime/world.ts';
import { mix } from '../mixes/mix.ts';
import type { Case } from './case.ts';
import { MEMORY_ROOT, memoryHost } from './memory-host.ts';
import { PROJECT } from './outside.ts';

export interface CaseFile {
  name: string;
  claudeCode: string;
  cases: Case[];
}

const FOLDER = path.join(PROJECT, 'fixtures', 'conformance');

/** It holds recordings alone, each agent on a line, since a mix's number gives the rest. */
export const MIX_FILE = 'mix.yaml';

function readCaseFile(name: string): CaseFile {
  const { claudeCode, cases } = load(fs.readFileSync(path.join(FOLDER, name), 'utf8')) as CaseFile;
  return {
    name,
    claudeCode,
    cases: name === MIX_FILE ? cases.map((stored, index) => ({ ...mix(index + 1), ...stored })) : cases,
  };
}

export const readCaseFiles = (): CaseFile[] => fs.readdirSync(FOLDER).map(readCaseFile);

export const readCases = (): Case[] => readCaseFiles().flatMap(({ cases }) => cases);

export function writeCaseFile({ name, claudeCode, cases }: CaseFile): void {
  const isMix = name === MIX_FILE;
  const yaml = dump(
    { claudeCode, cases: isMix ? cases.map(({ id, observed }) => ({ id, observed })) : cases },
    { lineWidth: -1, noRefs: true, skipInvalid: true, flowLevel: isMix ? 5 : -1 },
  );
  fs.writeFileSync(path.join(FOLDER, name), yaml.replace(/\n+(?= {2}- id: )/g, '\n\n'));
}

/** What each placeholder stands for. */
export const placeholders = (root: string, gitServer = 'http://127.0.0.1'): Record<string, string> => ({
  '@ROOT@': toPosix(root),
  '@MCP_STUB@': toPosix(path.join(PROJECT, 'fixtures', 'mcp-stub.mjs')),
  '@GIT@': gitServer,
});

/** A case's files, variables and flags for a given root folder. */
export function materialise(testCase: Case, root: string, gitServer?: string) {
  const values = placeholders(root, gitServer);
  const expand = (text: string) => text.replace(/@[A-Z_]+@/g, (name) => values[name] ?? name);
  const files: Record<string, string | Uint8Array | { symlink: string }> = {};
  for (const [name, content] of Object.entries(testCase.files)) {
    files[name] =
      typeof content === 'string'
        ? expand(content)
        : 'base64' in content
          ? Buffer.from(content.base64, 'base64')
          : content;
  }
  if (testCase.trusted)
    files['home/.claude.json'] = expand('{ "projects": { "@ROOT@/project": { "hasTrustDialogAccepted": true } } }');
  const cwd = testCase.cwd ?? 'project';
  files[`${cwd}/.keep`] = '';
  const plugins = new Set(Object.keys(files).flatMap((name) => /^plugins\/[^/]+/.exec(name) ?? []));
  return {
    expand,
    files,
    cwd: path.join(root, cwd),
    env: Object.fromEntries(Object.entries(testCase.env ?? {}).map(([name, value]) => [name, expand(value)])),
    args: [
      ...[...plugins].flatMap((plugin) => ['--plugin-dir', path.join(root, plugin)]),
      ...(testCase.args ?? []).map(expand),
    ],
  };
}

/** A recorded case with the files that its session found, so that its steps need not be taken. */
export function afterSetup(testCase: Case): Case {
  const files = Object.entries({ ...testCase.files, ...testCase.observed?.written });
  return { ...testCase, files: Object.fromEntries(files.filter(([, content]) => content !== null)) as Case['files'] };
}

/** A recorded case as a machine in memory, with its flags both as arguments and as library options. */
export function machineFor(testCase: Case): { host: Host; args: string[]; world: World } {
  const { files, cwd, env, args } = materialise(afterSetup(testCase), MEMORY_ROOT);
  const valuesOf = (flag: string) => args.filter((_, index) => args[index - 1] === flag);
  const holdsAgents = (folder: string) =>
    Object.keys(files).some((name) => name.startsWith(`${folder}/.claude/agents/`));
  const user = holdsAgents('home') && !holdsAgents('project') ? true : undefined;
  const world = {
    pluginDir: valuesOf('--plugin-dir'),
    addDir: valuesOf('--add-dir'),
    agents: valuesOf('--agents')[0],
    model: valuesOf('--model')[0],
    permissionMode: valuesOf('--permission-mode')[0],
    user,
  };
  const managedFolder = path.join(MEMORY_ROOT, 'etc', 'claude-code');
  const host = memoryHost(files, env);
  // The recorder writes every file without its execute bit.
  const isExecutable = (file: string) => (host.kindOf(file) === 'file' ? false : undefined);
  return { host: { ...host, cwd, managedFolder, isExecutable }, args, world };
}
