import type { Config } from '../config/config.ts';
import type { Override, Target } from '../config/overrides.ts';
import { isInside } from '../host/paths.ts';
import { unusedOverride } from '../rules/policy/unused-override.ts';
import type { ContextFile } from '../runtime/load/loader.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { code, list } from '../text/words.ts';
import { type Finding, toFinding } from './finding.ts';

/** A run over a part of the repository cannot tell what an override matches in the rest. */
function coversAll({ machine, named = [machine.host.cwd] }: Workspace, config: Config): boolean {
  const folders = named.filter((it) => machine.host.kindOf(it) === 'folder');
  return folders.some((folder) => isInside(config.rootFor(folder), folder));
}

function messageFor({ files = [], agents = [], policy }: Override): string {
  const misses = [
    ...(files.length > 0 ? [`matches ${list(files.map(code), 'or')}`] : []),
    ...(agents.length > 0 ? [`is named ${list(agents.map(code), 'or')}`] : []),
  ];
  const lost = policy ? 'its policy guards nothing' : 'it changes nothing';
  return `No agent ${misses.join(' or ') || 'is selected'}, so ${lost}. Correct the override, or remove it.`;
}

/** A finding for each override that selects neither an agent nor another file that is checked. */
export function unusedOverrides(workspace: Workspace, config: Config, contextFiles: Iterable<ContextFile>): Finding[] {
  if (config.overrides.length === 0 || !coversAll(workspace, config)) return [];
  const targets: Target[] = [
    ...[...workspace.subjects.keys()].flatMap((tree) => [...tree.content().definitions, ...tree.content().strays]),
    ...[...contextFiles].map(({ document }) => document.source),
  ];
  const used = new Set(targets.flatMap(config.overridesFor));
  return config.overrides.flatMap((override) => {
    const { file, index, files = [], agents = [] } = override;
    const active = used.has(override) ? undefined : config.appliedTo(file).rules.get(unusedOverride.id);
    if (!active || config.exclusionOf(file.path)) return [];
    const at = { path: ['overrides', index, override.files ? 'files' : 'agents'] };
    return toFinding(
      active,
      { at, subject: [...files, ...agents].join(', '), message: messageFor(override) },
      file.document,
    );
  });
}
