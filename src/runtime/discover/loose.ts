// Agent files that are in no place Claude Code loads from, such as a collection to copy from.
import path from 'node:path';
import { ancestorsOf, isInside, relativeTo } from '../../host/paths.ts';
import type { MarkdownDocument } from '../../parse/document.ts';
import { findMisplacedHeader, hasAgentFields } from '../../parse/intended-header.ts';
import type { Loader } from '../load/loader.ts';
import { AgentTree, linkedAmong, readFolder } from '../load/tree.ts';
import { walk } from '../load/walk.ts';
import type { AgentFolder } from '../world.ts';
import { isForeignFolder } from './scan.ts';

const AGENTS_FOLDER = /^(?:sub[-_]?)?agents$/i;
/** Skills, commands and other programs' agents have a name and description too. */
const OTHER_KINDS = /(?:^|\/)(?:SKILL\.md$|(?:skills|commands|output-styles|\.[^/.][^/]*)\/)/;

/** The nearest folder named `agents` that holds a file, no higher than `top`. */
export const agentsFolderAbove = (file: string, top: string): string | undefined =>
  ancestorsOf(path.dirname(file)).find((folder) => isInside(folder, top) && AGENTS_FOLDER.test(path.basename(folder)));

export const isOfAnotherKind = (file: string, top: string): boolean => OTHER_KINDS.test(relativeTo(top, file));

export function looksLikeAgent({ source, header, fault }: MarkdownDocument): boolean {
  if (fault?.kind === 'absent') {
    const { opening, codeFence } = findMisplacedHeader(source.head) ?? {};
    // A README may well open with an example.
    return opening !== undefined && !(codeFence && /^readme\b/i.test(path.basename(source.path)));
  }
  if (!header && fault?.kind !== 'unclosed') return true;
  return hasAgentFields(source.head);
}

/** What looks like an agent below `root`, with the Markdown beside it, which may be an agent too broken to tell. */
export function looseTree(loader: Loader, root: string, named?: string[]): AgentTree {
  const read = () => {
    const walked = named
      ? { files: named.map((file) => ({ path: file, realPath: file })), strays: [] }
      : walk(loader.host, root, { followsLinks: true, skipsFolder: isForeignFolder });
    const files = walked.files.filter((file) => file.path.endsWith('.md') && !isOfAnotherKind(file.path, root));
    const candidates = files.map((file) => loader.agent(file.path, { scope: 'project' }));
    const agentFolders = new Set<string>();
    for (const { markdown, path: file } of candidates) {
      const folder = path.dirname(file);
      if (!agentFolders.has(folder) && markdown && looksLikeAgent(markdown)) agentFolders.add(folder);
    }
    return {
      definitions: candidates.filter(
        ({ path: file }) => agentFolders.has(path.dirname(file)) || agentsFolderAbove(file, root),
      ),
      strays: walked.strays.filter((stray) => stray.path.endsWith('.md')),
      linked: linkedAmong(files),
    };
  };
  return new AgentTree('project', root, read, undefined, true);
}

/** For a plugin's agents folder that has no manifest to name it. */
export const pluginNameFor = (root: string): string =>
  path.basename(path.basename(root) === 'agents' ? path.dirname(root) : root);

/** A folder that the configuration says holds agents. */
export function configuredTree(loader: Loader, { path: root, scope }: AgentFolder): AgentTree {
  const pluginName = scope === 'plugin' ? pluginNameFor(root) : undefined;
  return new AgentTree(scope, root, () => readFolder(loader, root, scope, pluginName), undefined, true);
}
