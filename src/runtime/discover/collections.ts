// Folders of agent files that nobody named and Claude Code does not load, found without reading all of a repository.
import path from 'node:path';
import { decode, failed, type Host } from '../../host/host.ts';
import { ancestorsOf, child, inPathOrder } from '../../host/paths.ts';
import { LIMITS } from '../../spec/limits.ts';
import { groupBy } from '../../text/values.ts';
import { agentsFolderAbove, isOfAnotherKind } from './loose.ts';
import type { Found } from './scan.ts';

export interface Collection {
  root: string;
  /** All its Markdown, since an agent can be too broken to tell. */
  files: string[];
  /** How many of those are plainly agents. */
  agents: number;
}

interface Search {
  /** Leaves out what is checked already, or ignored. */
  isCandidate(file: string): boolean;
  /** Otherwise one file speaks for its folder, unless the folder's name suggests agents. */
  readsAll: boolean;
}

const HEADER = /^\s*---[ \t]*\r?\n([\s\S]*?)(?:\n---|$)/;
const HEAD_BYTES = 32 * 1024;

/** Stricter than for a named file: pages and posts have a name and a description too. */
function isPlainlyAgent(host: Host, file: string, top: string): boolean {
  const bytes = host.read(file, LIMITS.agentFileBytes);
  const text = failed(bytes) ? '' : decode(bytes, HEAD_BYTES);
  const [, header = ''] = HEADER.exec(text) ?? [];
  if (!/^name:/m.test(header) || !/^description:/m.test(header)) return false;
  if (agentsFolderAbove(file, top)) return true;
  const hasPlainName = /^name:[ \t]*["']?[\w.-]+["']?[ \t]*\r?$/m.test(header);
  const hasAgentField = /^(?:tools|disallowedTools|model|maxTurns|permissionMode):/m.test(header);
  const hasRole = /^You(?: are|'re) (?:an?|the) /m.test(text);
  return [hasPlainName, hasAgentField, hasRole].filter(Boolean).length >= 2;
}

function candidatesIn({ root: top, markdown }: Found, { isCandidate }: Search): Map<string, string[]> {
  const skills = new Set([...markdown].filter(([, names]) => names.includes('SKILL.md')).map(([folder]) => folder));
  const candidates = new Map<string, string[]>();
  for (const [folder, names] of markdown) {
    if (isOfAnotherKind(child(folder, 'any.md'), top)) continue;
    if (skills.size > 0 && ancestorsOf(folder).some((it) => it !== top && skills.has(it))) continue;
    const files = names.map((name) => child(folder, name)).filter(isCandidate);
    if (files.length > 0) candidates.set(folder, files.sort(inPathOrder));
  }
  return candidates;
}

export function findCollections(host: Host, found: Found, search: Search): Collection[] {
  const top = found.root;
  const isAgent = (file: string) => isPlainlyAgent(host, file, top);
  const folders = [...candidatesIn(found, search)].map(([folder, files]) => {
    const isWorthReading =
      search.readsAll || /agent/i.test(folder.slice(top.length)) || isAgent(files[files.length >> 1] as string);
    return { folder, files, agents: isWorthReading ? files.filter(isAgent).length : 0 };
  });

  const byParent = groupBy(folders, ({ folder }) => path.dirname(folder));
  const parentsOfCategories = new Set(
    [...byParent].filter(([, below]) => below.length > 1 && below.every(({ agents }) => agents > 0)).map(([it]) => it),
  );
  const rootOf = (folder: string): string => {
    const parent = path.dirname(folder);
    const isCategory = parent !== top && parentsOfCategories.has(parent);
    return agentsFolderAbove(child(folder, 'any.md'), top) ?? (isCategory ? parent : folder);
  };
  return [...groupBy(folders, ({ folder }) => rootOf(folder))]
    .map(([root, members]) => ({
      root,
      files: members.flatMap(({ files }) => files),
      agents: members.reduce((sum, { agents }) => sum + agents, 0),
    }))
    .filter(({ agents }) => agents > 0)
    .sort((a, b) => b.agents - a.agents || inPathOrder(a.root, b.root));
}
