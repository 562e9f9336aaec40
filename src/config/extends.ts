import path from 'node:path';
import type { Host } from '../host/host.ts';
import { ancestorsOf, child } from '../host/paths.ts';
import { gitFolderOfWorktree } from '../host/worktree.ts';
import { RULES } from '../rules/index.ts';
import type { Rule } from '../rules/rule.ts';
import { repositoryRoot } from '../runtime/load/catalogue.ts';
import { closest } from '../text/suggest.ts';
import { asList } from '../text/values.ts';
import { code, didYouMean } from '../text/words.ts';
import { CONFIG_NAME, type ConfigData, type ConfigFile, type RuleLevel, readConfigFile } from './file.ts';

/** `strict` turns warnings into errors and taste on. */
const strictLevel = ({ severity }: Rule): RuleLevel =>
  severity === 'off' ? 'warning' : severity === 'info' ? 'info' : 'error';

const PRESETS = new Map<string, () => ConfigData>([
  ['recommended', () => ({})],
  ['strict', () => ({ rules: Object.fromEntries(RULES.map((rule) => [rule.id, strictLevel(rule)])) })],
]);

/** The same folder in the main checkout. A new worktree has no node_modules, and its hooks must work all the same. */
function inMainCheckout(host: Host, folder: string): string[] {
  const root = repositoryRoot(host, folder);
  const gitFolder = root && gitFolderOfWorktree(host, root);
  return gitFolder ? [path.join(path.dirname(gitFolder), path.relative(root, folder))] : [];
}

/** A package is looked for in node_modules by hand, since `require` would run it. */
function locateShared(host: Host, from: string, name: string): string | undefined {
  const folder = path.dirname(from);
  const inModules = (start: string) => ancestorsOf(start).map((above) => path.join(above, 'node_modules', name));
  const places = /^[./\\]|^[a-z]:[\\/]/i.test(name)
    ? [path.resolve(folder, name.replaceAll('\\', '/'))]
    : [
        ...inModules(host.realPath(folder)),
        path.join(folder, name),
        ...inMainCheckout(host, folder).flatMap(inModules),
      ];
  return places
    .flatMap((place) => [place, child(place, CONFIG_NAME), child(place, 'package.json')])
    .find((file) => file.endsWith('.json') && host.kindOf(file) === 'file');
}

export interface ConfigPart {
  data: ConfigData;
  /** Undefined for a preset. */
  file?: ConfigFile;
}

/** A file's configuration and all that it extends, weakest first. */
export function withExtended(host: Host, file: ConfigFile, chain: string[] = []): ConfigPart[] {
  const names = file.data.extends;
  const seen = [...chain, host.realPath(file.path)];
  const bases = asList(names).flatMap((name, index) => {
    const preset = PRESETS.get(name);
    if (preset) return { data: preset() };
    const place = { path: Array.isArray(names) ? ['extends', index] : ['extends'] };
    const shared = locateShared(host, file.path, name);
    if (!shared) {
      throw file.errorAt(
        place,
        `${code(name)} is not a preset, a JSON file or an installed package.${didYouMean(closest(name, PRESETS.keys()))}`,
      );
    }
    if (seen.includes(host.realPath(shared))) throw file.errorAt(place, `${code(name)} extends this file in turn.`);
    return withExtended(host, readConfigFile(host, shared, file.path), seen);
  });
  return [...bases, { data: file.data, file }];
}
