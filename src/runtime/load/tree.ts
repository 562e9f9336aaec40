import path from 'node:path';
import { entriesOf } from '../../host/host.ts';
import { child, relativeTo } from '../../host/paths.ts';
import { childOnDisk } from '../../host/spelling.ts';
import { groupBy, once } from '../../text/values.ts';
import type { Scope } from '../world.ts';
import { type Definition, hollow } from './definition.ts';
import type { Loader } from './loader.ts';
import type { Plugin } from './plugin.ts';
import { type Stray, type WalkedFile, walk } from './walk.ts';

export interface TreeContent {
  definitions: Definition[];
  strays: Stray[];
  /** The paths in this tree of files that are really elsewhere, by real path. */
  linked: Map<string, string>;
}

/** Agents that load together: one agents folder, one plugin, or `--agents`. */
export class AgentTree {
  readonly scope: Scope;
  readonly root: string;
  readonly plugin?: Plugin;
  /** Not in a place that Claude Code loads from: judged as if installed in `scope`, and clashing with no other tree. */
  readonly isLoose: boolean;
  readonly content: () => TreeContent;

  /** The definitions that load, by id, with the one that Claude Code keeps first. */
  readonly byId = once(() => {
    const loading = this.content().definitions.filter(({ skipped }) => !skipped);
    return groupBy(this.scope === 'plugin' ? loading : loading.reverse(), ({ id }) => id);
  });

  constructor(scope: Scope, root: string, read: () => TreeContent, plugin?: Plugin, isLoose = false) {
    this.scope = scope;
    this.root = root;
    this.plugin = plugin;
    this.isLoose = isLoose;
    this.content = once(read);
  }
}

const LOOKS_LIKE_MARKDOWN = /\.(?:md|markdown|mdx|md\.txt)$/i;
const DATA_FILE = /\.(?:ya?ml|json|toml|txt)$/i;
const IN_NODE_MODULES = /[\\/]node_modules[\\/]/;
const FOLDER_SLIP = /^(?:sub[-_]?)?agents?$/i;

const isAgentFileName = (file: string, scope: Scope): boolean =>
  scope === 'plugin' ? /\.md$/i.test(file) : file.endsWith('.md');

/** A data file counts only if it has an agent's two required fields and no Markdown twin. */
function isMeantAsAgent(loader: Loader, file: string): boolean {
  if (LOOKS_LIKE_MARKDOWN.test(file)) return true;
  if (!DATA_FILE.test(file) || loader.host.kindOf(file.replace(/(?:\.[^./\\]+)+$/, '.md'))) return false;
  const { text } = loader.text(file);
  return /^ {0,4}"?name"? ?[:=]/m.test(text) && /^ {0,4}"?description"? ?[:=]/m.test(text);
}

export function linkedAmong(files: WalkedFile[]): Map<string, string> {
  return new Map(files.filter((file) => file.realPath !== file.path).map((file) => [file.realPath, file.path]));
}

/** Reads a folder as Claude Code does. In a plugin, subfolders become part of each id. */
export function readFolder(loader: Loader, root: string, scope: Scope, pluginName?: string): TreeContent {
  const { files, strays } = walk(loader.host, root, { followsLinks: scope !== 'plugin' });
  const definitions: Definition[] = [];
  for (const { path: file } of files) {
    if (isAgentFileName(file, scope)) {
      const namespace =
        pluginName === undefined ? undefined : [pluginName, ...relativeTo(root, file).split('/').slice(0, -1)];
      const definition = loader.agent(file, { scope, namespace });
      definitions.push(
        scope !== 'plugin' && IN_NODE_MODULES.test(file.slice(root.length)) ? hollow(definition) : definition,
      );
    } else if (isMeantAsAgent(loader, file)) strays.push({ path: file, cause: 'extension' });
  }
  const matters = ({ path: file, cause }: Stray) => cause !== 'special' || LOOKS_LIKE_MARKDOWN.test(file);
  return { definitions, strays: strays.filter(matters), linked: linkedAmong(files) };
}

/** Markdown in folders such as `.claude/agent/`, whose files belong in `home`. */
export function straysBeside(loader: Loader, parent: string, home: string): Stray[] {
  const { host } = loader;
  return entriesOf(host, parent)
    .map(({ name }) => child(parent, name))
    .filter((folder) => folder !== home && FOLDER_SLIP.test(path.basename(folder)))
    .filter((folder) => host.realPath(folder) !== host.realPath(home))
    .flatMap((folder) => walk(host, folder, { followsLinks: false }).files)
    .filter((file) => LOOKS_LIKE_MARKDOWN.test(file.path))
    .map((file) => ({ path: file.path, cause: 'folder', detail: home }));
}

/** The agents of a `.claude` folder, or of the user's configuration folder. */
export function configTree(loader: Loader, configFolder: string, scope: Scope): AgentTree {
  const root = childOnDisk(loader.host, configFolder, 'agents');
  return new AgentTree(scope, root, () => {
    if (!loader.host.kindOf(configFolder)) return { definitions: [], strays: [], linked: new Map() };
    const content = readFolder(loader, root, scope);
    if (entriesOf(loader.host, configFolder).some(({ name }) => name === 'agents') && !loader.host.kindOf(root)) {
      content.strays.push({ path: root, cause: 'dangling' });
    }
    return { ...content, strays: [...content.strays, ...straysBeside(loader, configFolder, root)] };
  });
}
