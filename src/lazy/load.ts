import type { LazySchema } from './schema-names.ts';

/** Each of these is a file beside this one, and becomes a bundle of its own, so that a run pays only for the libraries it uses. */
interface Libraries extends Record<LazySchema, { check: import('ajv').ValidateFunction }> {
  yaml: typeof import('./yaml.ts');
  diff: typeof import('./diff.ts');
  'front-matter': typeof import('./front-matter.ts');
  glob: typeof import('./glob.ts');
  json: typeof import('./json.ts');
  'language-server': typeof import('./language-server.ts');
  markdown: typeof import('./markdown.ts');
  match: typeof import('./match.ts');
  semver: typeof import('./semver.ts');
  width: typeof import('./width.ts');
  write: typeof import('./write.ts');
}

/** The build sets this in the command, whose own `require` knows the code cache. */
declare const COMMAND_REQUIRE: NodeJS.Require | undefined;

const loaded: Partial<Libraries> = {};

export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  loaded[name] ??= (
    typeof COMMAND_REQUIRE === 'function'
      ? COMMAND_REQUIRE
      : process.getBuiltinModule('node:module').createRequire(import.meta.url)
  )(`#lazy/${name}`);
  return loaded[name] as Libraries[Name];
}
