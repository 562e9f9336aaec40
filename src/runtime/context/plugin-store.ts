// What `claude plugin` keeps under `~/.claude/plugins`: known marketplaces, install records and cached copies.

import path from 'node:path';
import { Boundary } from '../../host/boundary.ts';
import { entriesOf } from '../../host/host.ts';
import { child } from '../../host/paths.ts';
import { isRecord, isString, once, remember } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { repositoryRoot } from '../load/catalogue.ts';
import type { Listing, Marketplace } from '../load/marketplace.ts';
import type { Plugin } from '../load/plugin.ts';
import type { Machine } from './machine.ts';
import type { Switch } from './plugin-switches.ts';
import type { Layer } from './settings-layers.ts';

/** Why an enabled plugin is not on this machine. */
export type Absence = 'no-marketplace' | 'not-listed' | 'not-installed';

const ABSENCES: Record<Absence, string> = {
  'no-marketplace': 'its marketplace has not been added on this machine',
  'not-listed': 'its marketplace does not list it',
  'not-installed': 'it is not installed on this machine',
};

export const describeAbsence = ({ id }: Switch, absence: Absence): string =>
  `${code(id)} is enabled, but ${ABSENCES[absence]}`;

export interface Installed {
  plugin: Plugin;
  isCached?: boolean;
  /** What a cached copy was made from, where that is on this machine. */
  source?: Plugin;
}

interface KnownMarketplace {
  /** As settings write it: `{ source: 'github', repo }`. */
  source: Record<string, unknown>;
  marketplace: Marketplace;
}

/** The plugins that are installed for one project. */
export class PluginStore {
  private readonly machine: Machine;
  private readonly projectRoot: string;
  private readonly layers: Layer[];
  private readonly known = new Map<string, KnownMarketplace | undefined>();

  readonly folder = once(() => {
    const { host, userFolder } = this.machine;
    const moved = host.env.CLAUDE_CODE_PLUGIN_CACHE_DIR?.replace(/^~(?=$|[\\/])/, () => host.home);
    return moved ? path.resolve(host.cwd, moved) : child(userFolder, 'plugins');
  });

  constructor(machine: Machine, projectRoot: string, layers: Layer[]) {
    this.machine = machine;
    this.projectRoot = projectRoot;
    this.layers = layers;
  }

  marketplace(name: string): KnownMarketplace | undefined {
    return remember(this.known, name, () => {
      const record = this.read('known_marketplaces.json')?.[name];
      const known = isRecord(record)
        ? isRecord(record.source) && this.open(record.source, record.installLocation)
        : this.declaredInSettings(name);
      return known || undefined;
    });
  }

  find(wanted: Switch): Installed | Absence {
    const { catalogue } = this.machine;
    const known = this.marketplace(wanted.marketplace);
    if (!known) return 'no-marketplace';
    const listing = known.marketplace.find(wanted.name);
    if (!listing) return 'not-listed';
    const { root, fault } = listing;
    const source = root !== undefined && fault?.kind !== 'missing-source' ? catalogue.listed(root, listing) : undefined;
    const isInPlace = root !== undefined && (known.source.source === 'directory' || known.source.source === 'file');
    if (isInPlace) return source ? { plugin: source } : 'not-installed';
    const copy = this.recordedCopy(wanted, listing, source);
    if (copy === undefined || this.machine.host.kindOf(copy) !== 'folder') return 'not-installed';
    const cached = fault?.kind === 'missing-source' ? { ...listing, fault: undefined } : listing;
    return { plugin: catalogue.listed(copy, cached), isCached: true, source };
  }

  private read(name: string): Record<string, unknown> | undefined {
    return this.machine.readsUser ? this.machine.loader.json(child(this.folder(), name))?.value : undefined;
  }

  private open(source: Record<string, unknown>, location: unknown): KnownMarketplace | undefined {
    if (!isString(location)) return undefined;
    const marketplace = this.machine.catalogue.marketplaceAt(path.resolve(this.projectRoot, location), source.path);
    return marketplace?.file.value && { source, marketplace };
  }

  /** A marketplace on this disk needs no `marketplace add`: settings that name it are enough. */
  private declaredInSettings(name: string): KnownMarketplace | undefined {
    for (const { scope, file, value } of this.layers) {
      const declared = isRecord(value.extraKnownMarketplaces) ? value.extraKnownMarketplaces[name] : undefined;
      const isRepositorys = scope === 'project' || scope === 'local';
      const waitsForTrust = this.machine.world.untrusted && isRepositorys;
      if (!isRecord(declared) || !isRecord(declared.source) || waitsForTrust) continue;
      const { source } = declared;
      // A repository may come from anyone, so its word alone opens no folder outside it.
      const location = isString(source.path) && path.resolve(this.projectRoot, source.path);
      if (location && isRepositorys && new Boundary(this.machine.host).leadsOut(location, file.document.source.path))
        continue;
      const known =
        source.source === 'directory' || source.source === 'file' ? this.open(source, source.path) : undefined;
      return known?.marketplace.name === name ? known : undefined;
    }
    return undefined;
  }

  /** The first install record that is for every project or for this one. */
  private recordedCopy(wanted: Switch, listing: Listing, source?: Plugin): string | undefined {
    const { host } = this.machine;
    const plugins = this.read('installed_plugins.json')?.plugins;
    const records = isRecord(plugins) ? plugins[wanted.id] : undefined;
    if (!Array.isArray(records) || records.length === 0) return this.unrecordedCopy(wanted, listing, source);
    const isForHere = ({ scope, projectPath }: Record<string, unknown>) => {
      if (scope === 'user' || scope === 'managed') return true;
      const project = isString(projectPath) && host.realPath(path.resolve(host.cwd, projectPath));
      return project && (repositoryRoot(host, project) ?? project) === this.projectRoot;
    };
    const installPath = records.filter(isRecord).find(isForHere)?.installPath;
    return isString(installPath) ? path.resolve(host.cwd, installPath) : undefined;
  }

  /** Claude Code makes a lost record again from the cache, unless only the project's shared settings ask for it. */
  private unrecordedCopy(
    { name, marketplace, scopes }: Switch,
    { entry }: Listing,
    source?: Plugin,
  ): string | undefined {
    const { host, readsUser } = this.machine;
    if (!readsUser || scopes.every((scope) => scope === 'project')) return undefined;
    const folder = path.join(this.folder(), 'cache', marketplace, name);
    const version = source?.version ?? entry.version;
    if (isString(version)) return path.join(folder, version);
    const copies = entriesOf(host, folder).map((it) => child(folder, it.name));
    return copies.find((copy) => !host.kindOf(child(copy, '.orphaned_at')));
  }
}
