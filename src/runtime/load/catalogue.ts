import path from 'node:path';
import type { Host } from '../../host/host.ts';
import { ancestorsOf, child, isInside } from '../../host/paths.ts';
import { isString, remember } from '../../text/values.ts';
import type { Scope } from '../world.ts';
import type { Loader } from './loader.ts';
import { type Listing, Marketplace } from './marketplace.ts';
import { componentsIn, MANIFEST_FOLDER, Plugin } from './plugin.ts';
import { pluginTree } from './plugin-tree.ts';
import type { PluginRefusal } from './skip.ts';
import { type AgentTree, configTree } from './tree.ts';

export const repositoryRoot = (host: Host, folder: string): string | undefined =>
  ancestorsOf(folder).find((ancestor) => host.kindOf(child(ancestor, '.git')));

/** Hands out trees and plugins by place, each made once, so that sessions share them. */
export class Catalogue {
  readonly loader: Loader;
  private readonly trees = new Map<string, AgentTree>();
  private readonly plugins = new Map<string, Plugin>();
  private readonly pluginTrees = new Map<Plugin, Map<PluginRefusal | undefined, AgentTree>>();
  private readonly marketplaces = new Map<string, Marketplace | undefined>();
  private readonly declared = new Map<string, Plugin[]>();
  private readonly foldersByStart = new Map<string, string[]>();

  constructor(loader: Loader) {
    this.loader = loader;
  }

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

  /** The plugin in `root` as a marketplace lists it. An entry that changes nothing gives the plugin itself. */
  listed(root: string, listing: Listing): Plugin {
    if (!listing.fault && componentsIn(listing).length === 0 && this.plugin(root).manifest) return this.plugin(root);
    const key = `${root}\0${listing.document.source.path}\0${listing.index}`;
    return remember(this.plugins, key, () => new Plugin(this.loader, root, listing));
  }

  /** With a refusal, every agent in it is skipped. */
  treeOf(plugin: Plugin, refusal?: PluginRefusal): AgentTree {
    const byRefusal = remember(this.pluginTrees, plugin, () => new Map());
    return remember(byRefusal, refusal, () => pluginTree(this.loader, plugin, refusal));
  }

  marketplace(
    folder: string,
    file = child(child(folder, MANIFEST_FOLDER), 'marketplace.json'),
  ): Marketplace | undefined {
    return remember(this.marketplaces, file, () => {
      const found = this.loader.json(file, 'marketplace');
      return found && new Marketplace(this.loader.host, folder, found);
    });
  }

  /** Claude Code keeps a marketplace as a folder, or as the file alone. `inner` is its source's `path` in a clone. */
  marketplaceAt(location: string, inner: unknown): Marketplace | undefined {
    if (this.loader.host.kindOf(location) === 'file') {
      const parent = path.dirname(location);
      return this.marketplace(path.basename(parent) === MANIFEST_FOLDER ? path.dirname(parent) : parent, location);
    }
    const isMoved = isString(inner) && inner.endsWith('.json');
    return this.marketplace(location, isMoved ? path.resolve(location, inner) : undefined);
  }

  /** The local plugins of the marketplace in `folder`, and the plugin that `folder` itself is. */
  pluginsDeclaredIn(folder: string): Plugin[] {
    return remember(this.declared, folder, () => {
      const { host } = this.loader;
      if (!host.kindOf(child(folder, MANIFEST_FOLDER))) return [];
      const marketplace = this.marketplace(folder);
      const listed = (marketplace?.all() ?? []).flatMap((listing) => {
        const { root, fault } = listing;
        return root !== undefined && (!fault || host.kindOf(root) === 'folder') ? this.listed(root, listing) : [];
      });
      const isPlugin = (!marketplace || this.plugin(folder).manifest) && !listed.some(({ root }) => root === folder);
      return [...new Set(isPlugin ? [...listed, this.unlisted(folder)] : listed)];
    });
  }

  /** A plugin that an entry names, but whose `source` leads nowhere, shares that entry's fate. */
  private unlisted(root: string): Plugin {
    const plugin = this.plugin(root);
    for (const folder of this.projectFolders(root)) {
      const listing = this.marketplace(folder)?.find(plugin.name);
      const isLost = listing?.fault && listing.root !== undefined && !this.loader.host.kindOf(listing.root);
      if (isLost) return this.listed(root, listing);
    }
    return plugin;
  }
}
