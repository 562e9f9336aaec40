import { isInside } from '../host/paths.ts';
import type { Agent } from '../runtime/agent.ts';
import { driftOf } from '../runtime/context/plugin-copies.ts';
import type { FoundPlugin } from '../runtime/context/plugins.ts';
import { showPathOf } from '../runtime/show-path.ts';

/** Where a plugin's agent comes from. */
export interface PluginSummary {
  /** As `enabledPlugins` names it, or else the plugin's name. */
  id: string;
  /** `repository`: it is only declared here, and is taken to be enabled. */
  origin: FoundPlugin['origin'] | 'repository';
  /** Installed on this machine, outside the repository. */
  isPersonal: boolean;
  version: string | null;
  /** A source of the same version whose agents differ from the copy that loads. */
  changedSource: string | null;
}

export function describePlugin({ tree: { plugin }, session }: Agent): PluginSummary | null {
  if (!plugin) return null;
  const found = session.plugins.standingOf(plugin);
  const drift = found && driftOf(session, found);
  return {
    id: found?.switch?.id ?? plugin.name,
    origin: found?.origin ?? 'repository',
    isPersonal:
      found !== undefined &&
      found.origin !== 'flag' &&
      (found.isCached === true || !isInside(plugin.root, session.repositoryRoot ?? session.cwd)),
    version: plugin.version ?? null,
    changedSource: drift ? showPathOf(session.machine, drift.source.root) : null,
  };
}
