// A plugin from git runs from a cached copy, which Claude Code replaces only when the version changes.

import { relativeTo } from '../../host/paths.ts';
import { remember } from '../../text/values.ts';
import type { Plugin } from '../load/plugin.ts';
import type { FoundPlugin } from './plugins.ts';
import type { Session } from './session.ts';

/** A source whose agents differ from those of the installed copy, although both have one version. */
export interface Drift {
  installed: FoundPlugin;
  source: Plugin;
  /** The marketplace's clone, as against a working tree in this repository. */
  isPublished: boolean;
  /** Agent files that were changed, added or removed, from the plugin's root. */
  files: string[];
}

function agentTexts({ machine }: Session, plugin: Plugin): Map<string, string> {
  const { definitions } = machine.catalogue.treeOf(plugin).content();
  const textOf = (file: string) => machine.loader.text(file).text.replaceAll('\r\n', '\n');
  return new Map(definitions.map(({ path }) => [relativeTo(plugin.root, path), textOf(path)]));
}

function driftFrom(session: Session, installed: FoundPlugin, source: Plugin): Drift | undefined {
  const { plugin } = installed;
  if (source.name !== plugin.name || plugin.version === undefined || source.version !== plugin.version)
    return undefined;
  const [cached, current] = [agentTexts(session, plugin), agentTexts(session, source)];
  const files = [...new Set([...current.keys(), ...cached.keys()])].filter((it) => cached.get(it) !== current.get(it));
  return files.length > 0 ? { installed, source, isPublished: source === installed.source, files } : undefined;
}

const drifts = new WeakMap<FoundPlugin, Drift | undefined>();

export const driftOf = (session: Session, installed: FoundPlugin): Drift | undefined =>
  remember(drifts, installed, () => {
    if (!installed.isCached) return undefined;
    const sources = [...(installed.source ? [installed.source] : []), ...session.plugins.nearby()];
    return sources.map((source) => driftFrom(session, installed, source)).find(Boolean);
  });
