import path from 'node:path';
import { entriesOf } from '../../host/host.ts';
import { child } from '../../host/paths.ts';
import { alphabetically } from '../../text/words.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Machine } from './machine.ts';

/** Highest precedence first. */
export type SettingsScope = 'managed' | 'local' | 'project' | 'user';

/** One settings file. */
export interface Layer {
  scope: SettingsScope;
  file: ContextFile;
  /** Empty when Claude Code passes over the file. */
  value: Record<string, unknown>;
}

/** Drop-ins are laid over the main file in the order of their names, so the last comes first. */
function managedFiles({ host }: Machine): string[] {
  if (!host.kindOf(host.managedFolder)) return [];
  const folder = child(host.managedFolder, 'managed-settings.d');
  const dropIns = entriesOf(host, folder)
    .map(({ name }) => name)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
    .sort(alphabetically)
    .map((name) => child(folder, name));
  return [child(host.managedFolder, 'managed-settings.json'), ...dropIns].reverse();
}

/** A faulty key voids any other settings file whole, but costs a managed one only that key. */
function usableValue({ value, document, issues }: ContextFile, scope: SettingsScope): Layer['value'] {
  if (value || scope !== 'managed' || issues.length === 0 || issues.some((issue) => issue.path.length === 0))
    return value ?? {};
  const entries = Object.entries(document.value as object);
  return Object.fromEntries(entries.filter(([key]) => !issues.some((issue) => issue.path[0] === key)));
}

/** The settings files that exist, highest precedence first. `project` is undefined in the home folder. */
export function readLayers(machine: Machine, project?: { cwd: string; root: string }): Layer[] {
  const inProject = (folder: string, name: string) => path.join(folder, '.claude', name);
  const places: [SettingsScope, string[]][] = [
    ['managed', managedFiles(machine)],
    ['local', project ? [project.root, project.cwd].map((folder) => inProject(folder, 'settings.local.json')) : []],
    ['project', project ? [inProject(project.cwd, 'settings.json')] : []],
    ['user', machine.readsUser ? [child(machine.userFolder, 'settings.json')] : []],
  ];
  return places.flatMap(([scope, files]) =>
    [...new Set(files)].flatMap((name) => {
      const file = machine.loader.json(name, 'settings');
      return file ? { scope, file, value: usableValue(file, scope) } : [];
    }),
  );
}

/** Claude Code passes over any other settings file that does not parse, but does not start without a managed one. */
export const stopsTheStart = ({ scope, file: { document } }: Layer): boolean =>
  scope === 'managed' && document.value === undefined && document.source.head.trim() !== '';
