import path from 'node:path';
import { ancestorsOf } from '../../host/paths.ts';
import { groupBy, remember } from '../../text/values.ts';
import type { Catalogue } from '../load/catalogue.ts';
import type { Plugin } from '../load/plugin.ts';

type ByFolder = Map<string, Plugin[]>;

/** The plugins that a repository declares, found by place. A marketplace can list thousands. */
export class DeclaredPlugins {
  private readonly catalogue: Catalogue;
  private readonly byRoot = new Map<string, ByFolder>();
  private readonly byAncestor = new Map<string, ByFolder>();

  constructor(catalogue: Catalogue) {
    this.catalogue = catalogue;
  }

  /** Those that a folder declares. */
  in(folder: string): Plugin[] {
    return this.catalogue.pluginsDeclaredIn(folder).filter((plugin) => !this.isListedAbove(plugin, folder));
  }

  /** Those whose folder holds a path. */
  around(target: string): Plugin[] {
    return this.declaredAbove(path.dirname(target), (above) =>
      this.catalogue.pluginsDeclaredIn(above).length === 0
        ? []
        : ancestorsOf(target).flatMap((root) => this.withRoot(root, above)),
    );
  }

  /** Those at or below a folder that are declared at or above it. */
  below(folder: string): Plugin[] {
    return this.declaredAbove(folder, (above) =>
      above === folder ? this.catalogue.pluginsDeclaredIn(folder) : (this.byAncestorIn(above).get(folder) ?? []),
    );
  }

  private declaredAbove(folder: string, pick: (above: string) => Plugin[]): Plugin[] {
    return this.catalogue
      .projectFolders(folder)
      .flatMap((above) => pick(above).filter((plugin) => !this.isListedAbove(plugin, above)));
  }

  /** A marketplace above may list a folder's own plugin in its own way, which then counts in its place. */
  private isListedAbove(plugin: Plugin, folder: string): boolean {
    if (plugin.root !== folder) return false;
    const above = this.catalogue.projectFolders(folder).slice(1);
    return above.some((it) => this.withRoot(folder, it).some((listed) => listed !== plugin));
  }

  private withRoot(root: string, folder: string): Plugin[] {
    const index = () => groupBy(this.catalogue.pluginsDeclaredIn(folder), (plugin) => plugin.root);
    return remember(this.byRoot, folder, index).get(root) ?? [];
  }

  private byAncestorIn(folder: string): ByFolder {
    return remember(this.byAncestor, folder, () => {
      const index: ByFolder = new Map();
      for (const plugin of this.catalogue.pluginsDeclaredIn(folder))
        for (const ancestor of ancestorsOf(plugin.root)) remember(index, ancestor, () => []).push(plugin);
      return index;
    });
  }
}
