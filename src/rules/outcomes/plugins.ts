import path from 'node:path';
import { type Drift, driftOf } from '../../runtime/context/plugin-copies.ts';
import type { AbsentPlugin, FoundPlugin } from '../../runtime/context/plugins.ts';
import type { Session } from '../../runtime/context/session.ts';
import type { ContextFile } from '../../runtime/load/loader.ts';
import type { Listing, ListingFault, Marketplace } from '../../runtime/load/marketplace.ts';
import type { Dependency, Plugin } from '../../runtime/load/plugin.ts';
import { scriptOutcomes } from '../../runtime/resolve/hook-scripts.ts';
import { pluginHooks } from '../../runtime/resolve/session-hooks.ts';
import type { Emit } from './emit.ts';
import { classifyScript, type ScriptOutcomes } from './scripts.ts';

export interface PluginOutcomes extends ScriptOutcomes {
  /** Against the wish of whoever put it there. */
  refusedPlugin: FoundPlugin;
  /** The plugin is the installed copy, or its source. */
  staleCopy: Drift;
}

export interface MarketplaceOutcomes {
  uninstallableEntry: { listing: Listing; fault: ListingFault; marketplace: Marketplace };
  secondManifest: Listing;
  unlistedDependency: { listing: Listing; dependency: Dependency };
}

export interface SwitchOutcomes {
  absentPlugin: AbsentPlugin;
}

export function classifyPlugin(plugin: Plugin, session: Session, emit: Emit<PluginOutcomes>): void {
  for (const outcome of scriptOutcomes(pluginHooks(plugin), { session, plugin, bases: [] }))
    classifyScript(outcome, outcome.hook.document, emit);
  const found = session.plugins.standingOf(plugin);
  // `--plugin-dir` is meant to replace an installed namesake.
  const isDisplaced = found?.refusal === 'name-taken' && found.origin === 'skills-folder';
  if (found && (found.refusal === 'managed' || found.refusal === 'dependency' || isDisplaced))
    emit('refusedPlugin', found);
  for (const installed of session.plugins.found()) {
    const drift = installed.plugin.name === plugin.name ? driftOf(session, installed) : undefined;
    if (drift && (installed === found || drift.source === plugin)) emit('staleCopy', drift);
  }
}

export function classifyMarketplace(file: ContextFile, { machine }: Session, emit: Emit<MarketplaceOutcomes>): void {
  const marketplace = machine.catalogue.marketplace(path.dirname(path.dirname(file.document.source.path)));
  if (!marketplace) return;
  for (const listing of marketplace.all()) {
    const { fault, root } = listing;
    if (fault) emit('uninstallableEntry', { listing, fault, marketplace });
    if (fault || root === undefined) continue;
    const plugin = machine.catalogue.listed(root, listing);
    if (plugin.fault() === 'two-manifests') emit('secondManifest', listing);
    for (const dependency of plugin.dependencies()) {
      const isOwn = (dependency.marketplace ?? marketplace.name) === marketplace.name;
      if (isOwn && !marketplace.find(dependency.name)) emit('unlistedDependency', { listing, dependency });
    }
  }
}

export function classifySwitches(file: ContextFile, { plugins }: Session, emit: Emit<SwitchOutcomes>): void {
  for (const absent of plugins.unseen()) if (absent.switch.layer.file === file) emit('absentPlugin', absent);
}
