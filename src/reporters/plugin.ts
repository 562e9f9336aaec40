import type { PluginSummary } from '../commands/plugin-summary.ts';

const ORIGINS: Record<PluginSummary['origin'], string> = {
  flag: 'from --plugin-dir',
  marketplace: 'installed',
  'skills-folder': 'from a skills folder',
  repository: 'declared in this repository, and taken to be enabled',
};

export const staleCopyNote = ({ changedSource, version }: PluginSummary): string =>
  `the installed copy loads, and not the changed agents in ${changedSource}, whose version is still ${version}`;

export const pluginLines = (plugin: PluginSummary): string[] => [
  `${plugin.id}${plugin.version ? ` ${plugin.version}` : ''} (${ORIGINS[plugin.origin]})`,
  ...(plugin.changedSource ? [staleCopyNote(plugin)] : []),
];
