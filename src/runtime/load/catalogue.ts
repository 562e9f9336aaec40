import path from 'node:path';
import type { Host } from '../../host/host.js';
import { ancestorsOf, child, isInside } from '../../host/paths.js';
import { isRecord, isString, remember } from '../../text/values.js';
import type { Scope } from '../world.js';
import type { ContextFile, Loader } from './loader.js';
import { MANIFEST_FOLDER, Plugin } from './plugin.js';
import { type AgentTree, configTree } from './tree.js';

export const repositoryRoot = (host: Host, folder: string): string | undefined =>
  ancestorsOf(folder).find((ancestor) => host.kindOf(child(ancestor, '.git')));

/** Hands out trees and plugins by place, each made once, so that sessions share them. */
export class Catalogue {
  private readonly trees = new Map<string, AgentTree>();
  private readonly plugins = new Map<string, Plugin>();
  private readonly declared = new Map<string, Plugin[]>();
  private readonly foldersByStart = new Map<string, string[]>();

  constructor(readonly loader: Loader) {}

  /** The folders whose `.claude` Claude Code reads when started in `folder`, nearest first. */
  projectFolders(folder: string): string[] {
    return remember(this.foldersByStart, folder, () => {
      const { host } = this.loader;
      const root = repositoryRoot(host, folder);
      const isPersonal = (ancestor: string) => isInside(folder, host.home) && isInside(host.home, ancestor);
      return ancestorsOf(folder).filter((ancestor) => (!root || isInside(ancestor, root)) && !isPersonal(ancestor));
    });
  }

  tree(configFolder: string, scope: Scope): AgentTree {
    return remember(this.trees, `${scope}:${configFolder}`, () => configTree(this.loader, configFolder, scope));
  }

  plugin(root: string): Plugin {
    return remember(this.plugins, root, () => new Plugin(this.loader, root));
  }

  marketplace(folder: string): ContextFile | undefined {
    return this.loader.json(path.join(folder, MANIFEST_FOLDER, 'marketplace.json'), 'marketplace');
  }

  /** The local plugins of the marketplace in `folder`, and the plugin that `folder` itself is. */
  pluginsDeclaredIn(folder: string): Plugin[] {
    return remember(this.declared, folder, () => {
      if (!this.loader.host.kindOf(child(folder, MANIFEST_FOLDER))) return [];
      const plugins = this.listedIn(folder);
      const isPlugin = !this.marketplace(folder) || this.plugin(folder).manifest;
      return isPlugin && !plugins.some(({ root }) => root === folder) ? [...plugins, this.plugin(folder)] : plugins;
    });
  }

  private listedIn(folder: string): Plugin[] {
    const marketplace = this.marketplace(folder);
    if (!marketplace?.value) return [];
    const { plugins, metadata } = marketplace.value;
    const base = isRecord(metadata) && isString(metadata.pluginRoot) ? metadata.pluginRoot : '.';
    const listed = (plugins as unknown[]).flatMap((entry, index) => {
      if (!isRecord(entry) || !isString(entry.source)) return [];
      const root = path.resolve(folder, entry.source.startsWith('./') ? '.' : base, entry.source);
      if (!isInside(root, folder) || this.loader.host.kindOf(root) !== 'folder') return [];
      const hasOwnManifest = this.plugin(root).manifest && entry.agents === undefined;
      return hasOwnManifest
        ? this.plugin(root)
        : new Plugin(this.loader, root, { document: marketplace.document, index, entry });
    });
    return [...new Set(listed)];
  }
}
