import path from 'node:path';
import { entriesOf } from '../../host/host.ts';
import { child } from '../../host/paths.ts';
import { library } from '../../lazy/load.ts';
import { groupBy, isString, once, remember } from '../../text/values.ts';
import { alphabetically } from '../../text/words.ts';
import { type Dependency, MANIFEST_FOLDER, type Plugin } from '../load/plugin.ts';
import type { PluginRefusal } from '../load/skip.ts';
import type { AgentTree } from '../load/tree.ts';
import type { Machine } from './machine.ts';
import { type Absence, type Installed, PluginStore } from './plugin-store.ts';
import { allowsMarketplace, allowsSkillsFolderPlugins, type Switch, switchesIn } from './plugin-switches.ts';
import type { Settings } from './settings.ts';
import type { Layer } from './settings-layers.ts';

/** A plugin that Claude Code comes upon as it starts. */
export interface FoundPlugin extends Installed {
  origin: 'flag' | 'marketplace' | 'skills-folder';
  /** Its entry in `enabledPlugins`. */
  switch?: Switch;
  refusal?: PluginRefusal;
  /** With the refusal `dependency`. */
  unmet?: Dependency;
}

export interface AbsentPlugin {
  switch: Switch;
  absence: Absence;
}

/** Where a session starts. */
export interface Place {
  cwd: string;
  /** The repository's root, or else `cwd`. */
  root: string;
  projectFolders: string[];
}

const loads = ({ plugin, refusal }: FoundPlugin): boolean => !refusal && !plugin.fault();

/** Of namesakes, a plugin that only the repository enables cannot take an id from one that the user chose. */
const isOnlyRepositorys = (found: FoundPlugin): boolean =>
  found.switch?.scopes.every((scope) => scope === 'project' || scope === 'local') === true;

/** The plugins of one session. One that is not enabled is never read, and the others only as far as they are asked. */
export class Plugins {
  private readonly machine: Machine;
  private readonly place: Place;
  private readonly settings: () => Settings;
  private readonly layers = once(() => [...this.settings().layers, ...this.addedLayers()]);
  private readonly switches = once(() => switchesIn(this.layers()));
  private readonly store = once(() => new PluginStore(this.machine, this.place.root, this.layers()));
  private readonly withOwn = new Map<Plugin, Plugin[]>();

  private readonly survey = once(() => {
    const absent: AbsentPlugin[] = [];
    const found = this.fromFlags();
    const taken = new Set(found.filter(({ refusal }) => !refusal).map(({ plugin }) => plugin.name));
    for (const wanted of this.switches().values()) {
      if (!wanted.isOn || ['inline', 'skills-dir', 'builtin'].includes(wanted.marketplace)) continue;
      const installed = this.store().find(wanted);
      if (typeof installed === 'string') absent.push({ switch: wanted, absence: installed });
      else {
        const source = this.store().marketplace(wanted.marketplace)?.source ?? {};
        const isReplaced = taken.has(installed.plugin.name);
        const refusal = !allowsMarketplace(this.settings(), source) ? 'managed' : isReplaced ? 'name-taken' : undefined;
        found.push({ ...installed, origin: 'marketplace', switch: wanted, refusal });
      }
    }
    found.push(...this.fromSkillsFolders(found));
    refuseUnmetDependencies(found);
    return { found, absent, byPlugin: new Map(found.toReversed().map((it) => [it.plugin, it])) };
  });

  /** The plugins that load, in the order that Claude Code loads them. */
  readonly loaded = once(() => [
    ...new Set(
      this.found()
        .filter(loads)
        .map(({ plugin }) => plugin),
    ),
  ]);

  /** The agents of every plugin that was found, highest precedence first. Those of one that does not load are skipped. */
  readonly trees = once(() => {
    const found = this.found().toReversed();
    const ranked = [...found.filter((it) => !isOnlyRepositorys(it)), ...found.filter(isOnlyRepositorys)];
    const trees = [...new Set(ranked.map(({ plugin }) => this.treeOf(plugin)))];
    return trees.sort((a, b) => alphabetically(a.plugin?.name ?? '', b.plugin?.name ?? ''));
  });

  /** Plugins that this repository declares. They may be enabled, so a reference to one is not a fault. */
  readonly nearby = once(() =>
    this.place.projectFolders.flatMap((folder) => this.machine.catalogue.pluginsDeclaredIn(folder)),
  );

  /** Enabled plugins whose files are out of sight, as they are in CI. */
  readonly unseen = once(() => {
    const { absent } = this.survey();
    const nearby = absent.length > 0 ? this.nearby() : [];
    return absent.filter((it) => !nearby.some(({ name }) => name === it.switch.name));
  });

  constructor(machine: Machine, place: Place, settings: () => Settings) {
    this.machine = machine;
    this.place = place;
    this.settings = settings;
  }

  found(): FoundPlugin[] {
    return this.survey().found;
  }

  nearbyTrees(): AgentTree[] {
    return this.nearby().map((plugin) => this.treeOf(plugin));
  }

  /** The plugin out of sight that a name such as `kit:guide` starts with. */
  unseenOwnerOf(name: string): AbsentPlugin | undefined {
    return this.unseen().find((it) => name.startsWith(`${it.switch.name}:`));
  }

  /** Where a plugin keeps what outlasts an update. */
  dataFolderOf(plugin: Plugin): string {
    const found = this.standingOf(plugin);
    const id = found?.switch?.id ?? `${plugin.name}@${found?.origin === 'skills-folder' ? 'skills-dir' : 'inline'}`;
    return path.join(this.store().folder(), 'data', id.replace(/[^\w-]/g, '-'));
  }

  /** What a marketplace that is on this machine offers. */
  offeredBy(marketplace: string): string[] {
    const listings = this.store().marketplace(marketplace)?.marketplace.all() ?? [];
    return listings.map(({ entry }) => entry.name).filter(isString);
  }

  /** Undefined for a plugin that this session does not come upon. */
  standingOf(plugin: Plugin): FoundPlugin | undefined {
    const standing = this.survey().byPlugin.get(plugin);
    return standing?.refusal ? (this.found().find((it) => it.plugin === plugin && !it.refusal) ?? standing) : standing;
  }

  treeOf(plugin: Plugin): AgentTree {
    return this.machine.catalogue.treeOf(plugin, this.standingOf(plugin)?.refusal);
  }

  /** Those that load beside an agent's own plugin. If that is not among them, it stands in for its namesakes. */
  beside(own?: Plugin): Plugin[] {
    const loaded = this.loaded();
    if (!own) return loaded;
    return remember(this.withOwn, own, () =>
      loaded.includes(own) ? loaded : [own, ...loaded.filter(({ name }) => name !== own.name)],
    );
  }

  /** `enabledPlugins` counts in an added folder's settings too, below all others. */
  private addedLayers(): Layer[] {
    const { addedFolders, loader } = this.machine;
    return addedFolders.flatMap((folder) =>
      ['settings.local.json', 'settings.json'].flatMap((name): Layer[] => {
        const file = loader.json(path.join(folder, '.claude', name), 'settings');
        return file ? [{ scope: 'project', file, value: { enabledPlugins: file.value?.enabledPlugins } }] : [];
      }),
    );
  }

  /** A plugin that needs no install: on unless it, or a setting, says otherwise. Managed settings reserve a name. */
  private uninstalled(plugin: Plugin, origin: FoundPlugin['origin']): FoundPlugin {
    const switches = this.switches();
    const own = switches.get(`${plugin.name}@${origin === 'flag' ? 'inline' : 'skills-dir'}`);
    const isOn = own?.isOn ?? plugin.manifest?.value?.defaultEnabled !== false;
    const isReserved = [...switches.values()].some((it) => it.name === plugin.name && it.layer.scope === 'managed');
    return { plugin, origin, switch: own, refusal: isReserved ? 'managed' : isOn ? undefined : 'switched-off' };
  }

  private fromFlags(): FoundPlugin[] {
    return this.machine.pluginFlags.map((plugin) => this.uninstalled(plugin, 'flag'));
  }

  private pluginsInSkills(configFolder: string): Plugin[] {
    const { host, catalogue } = this.machine;
    const folder = child(configFolder, 'skills');
    return (host.kindOf(folder) ? entriesOf(host, folder) : [])
      .map(({ name }) => child(folder, name))
      .filter((root) => host.kindOf(child(child(root, MANIFEST_FOLDER), 'plugin.json')))
      .sort(alphabetically)
      .map((root) => catalogue.plugin(root));
  }

  /** These give way to any sound plugin of their name, even an installed one that is switched off. */
  private fromSkillsFolders(earlier: FoundPlugin[]): FoundPlugin[] {
    const { readsUser, userFolder, world } = this.machine;
    const { cwd, projectFolders } = this.place;
    const personal = readsUser ? this.pluginsInSkills(userFolder) : [];
    const plugins = [...personal, ...(projectFolders.length > 0 ? this.pluginsInSkills(child(cwd, '.claude')) : [])];
    const taken = new Set(earlier.flatMap(({ plugin }) => (plugin.fault() ? [] : plugin.name)));
    const isSound = (it: Installed | Absence) => typeof it !== 'string' && !it.plugin.fault();
    const isInstalled = ({ name }: Plugin) =>
      [...this.switches().values()].some((it) => it.name === name && isSound(this.store().find(it)));
    return plugins.map((plugin) => {
      const found = this.uninstalled(plugin, 'skills-folder');
      if (!allowsSkillsFolderPlugins(this.settings())) found.refusal = 'managed';
      else if (world.untrusted && !personal.includes(plugin)) found.refusal ??= 'untrusted';
      else if (taken.has(plugin.name) || isInstalled(plugin)) found.refusal ??= 'name-taken';
      taken.add(plugin.name);
      return found;
    });
  }
}

function meets(provider: FoundPlugin, dependent: FoundPlugin, dependency: Dependency): boolean {
  const marketplace = dependency.marketplace ?? (dependent.origin === 'marketplace' && dependent.switch?.marketplace);
  if (!loads(provider)) return false;
  if (provider.origin === 'flag') return true;
  if (marketplace && provider.switch?.marketplace !== marketplace) return false;
  return dependency.range === undefined || library('semver').satisfies(provider.plugin.version ?? '', dependency.range);
}

/** A plugin that drops out can take others with it. */
function refuseUnmetDependencies(found: FoundPlugin[]): void {
  const byName = groupBy(found, (it) => (it.origin === 'marketplace' ? it.switch?.name : it.plugin.name));
  const dependents = found.filter(({ plugin }) => plugin.dependencies().length > 0);
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const dependent of dependents.filter(loads)) {
      dependent.unmet = dependent.plugin
        .dependencies()
        .find((it) => !byName.get(it.name)?.some((provider) => meets(provider, dependent, it)));
      if (!dependent.unmet) continue;
      dependent.refusal = 'dependency';
      hasChanged = true;
    }
  }
}
