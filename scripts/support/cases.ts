// fixtures/conformance, as docs/conformance.md describes it.

import fs from 'node:fs';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import type { Host } from '../../src/host/host.js';
import type { World } from '../../src/runtime/world.js';
import { MEMORY_ROOT, memoryHost } from './memory-host.js';
import { PROJECT } from './outside.js';

export interface RecordedAgent {
  description: string | null;
  launches: boolean;
  model?: string;
  effort?: string | null;
  /** Sorted, with spaces between. */
  tools?: string;
  maxTurns?: number | null;
  promptStart?: string | null;
  preloaded?: string[];
}

export interface Recording {
  agents?: Record<string, RecordedAgent>;
  marks?: string[];
  refusesToStart?: true;
}

export interface Case {
  id: string;
  verdict?: 'error' | 'warning' | 'clean';
  files: Record<string, string | { base64: string } | { symlink: string }>;
  cwd?: string;
  env?: Record<string, string>;
  args?: string[];
  trusted?: boolean;
  launch?: { model?: string; run_in_background?: boolean };
  builtIns?: string[];
  observed?: Recording;
}

export interface CaseFile {
  name: string;
  claudeCode: string;
  cases: Case[];
}

/** A recorded agent is kept busy for this many turns, so a higher limit looks like none. */
export const RECORDED_TURNS = 12;

const FOLDER = path.join(PROJECT, 'fixtures', 'conformance');

export const readCaseFiles = (): CaseFile[] =>
  fs
    .readdirSync(FOLDER)
    .map((name) => ({ name, ...(load(fs.readFileSync(path.join(FOLDER, name), 'utf8')) as Omit<CaseFile, 'name'>) }));

export const readCases = (): Case[] => readCaseFiles().flatMap(({ cases }) => cases);

export function writeCaseFile({ name, ...content }: CaseFile): void {
  const yaml = dump(content, { lineWidth: -1, noRefs: true, skipInvalid: true });
  fs.writeFileSync(
    path.join(FOLDER, name),
    yaml.replace(/\n(?= {2}- id: )/g, '\n\n').replace(/\n{3,}(?= {2}- id: )/g, '\n\n'),
  );
}

/** A case's files, variables and flags for a given root folder. */
export function materialise(testCase: Case, root: string) {
  const expand = (text: string) =>
    text
      .replaceAll('@ROOT@', root.replaceAll('\\', '/'))
      .replaceAll('@MCP_STUB@', path.join(PROJECT, 'fixtures', 'mcp-stub.mjs').replaceAll('\\', '/'));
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
    files,
    cwd: path.join(root, cwd),
    env: Object.fromEntries(Object.entries(testCase.env ?? {}).map(([name, value]) => [name, expand(value)])),
    args: [
      ...[...plugins].flatMap((plugin) => ['--plugin-dir', path.join(root, plugin)]),
      ...(testCase.args ?? []).map(expand),
    ],
  };
}

export const firstLine = (prompt: string): string => (prompt.trimStart().split('\n')[0] as string).trim().slice(0, 80);

export const marksIn = (text: string): string[] => [...new Set(text.match(/MARK-[a-z-]+/g))].sort();

/** A recorded case as a machine in memory, with its flags both as arguments and as library options. */
export function machineFor(testCase: Case): { host: Host; args: string[]; world: World } {
  const { files, cwd, env, args } = materialise(testCase, MEMORY_ROOT);
  const valuesOf = (flag: string) => args.filter((_, index) => args[index - 1] === flag);
  const holdsAgents = (folder: string) =>
    Object.keys(files).some((name) => name.startsWith(`${folder}/.claude/agents/`));
  const user = holdsAgents('home') && !holdsAgents('project') ? true : undefined;
  const world = {
    pluginDir: valuesOf('--plugin-dir'),
    addDir: valuesOf('--add-dir'),
    agents: valuesOf('--agents')[0],
    model: valuesOf('--model')[0],
    user,
  };
  return { host: { ...memoryHost(files, env), cwd }, args, world };
}
