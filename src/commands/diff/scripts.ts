// The repository's files that a command runs. They are found by reading, so a name that is put together as it runs is missed.
import path from 'node:path';
import { isInside } from '../../host/paths.ts';
import type { Session } from '../../runtime/context/session.ts';
import { asList, isRecord, isString, remember } from '../../text/values.ts';
import { withPlainLineEnds } from './pairing.ts';

const FOLDER_VARIABLE = /\$(?:\{[^{}]*\}|\w+)(?="?\/)/g;
const AFTER_SUBSTITUTION = /\)"?\//g;
const WORD = /"[^"]*"|'[^']*'|[^\s"';&|<>()=`,]+/g;
const COMMENT = /^[ \t]*(?:#|\/\/).*$/gm;
const IMPORT = /^.*\b(?:import|require|require_relative|from)\b.*$/gm;
const SCRIPT = /\.(?:(?:ba|z)?sh|[cm]?[jt]s|py|rb|pl|ps1|jq|awk)$/;
const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: +(?:run|-\S+))* +([\w:.-]+)/g;
const TASK_FILES = new Map([
  ['make', 'Makefile'],
  ['just', 'justfile'],
]);

/** Any word may be a path, whole or inside quotes. */
function wordsOf(text: string): string[] {
  const words =
    text.replace(FOLDER_VARIABLE, '.').replace(AFTER_SUBSTITUTION, ' ./').replaceAll('"."/', './').match(WORD) ?? [];
  return words.flatMap((word) =>
    /^["']/.test(word) ? [word.slice(1, -1), ...word.slice(1, -1).split(/[\s"';&|]+/)] : word,
  );
}

/** The files that a script's imports may mean, since these leave out the extension. */
function modulesOf(text: string, extension: string): string[] {
  return (text.match(IMPORT) ?? []).flatMap((line) => {
    const names = wordsOf(line).map((it) => (extension === '.py' ? it.replace(/^\.+/, '').replaceAll('.', '/') : it));
    const inPackage = line.trim().startsWith('from ') ? names.slice(3).map((name) => `${names[1]}/${name}`) : [];
    return [...names, ...inPackage].flatMap((name) =>
      [name, `${name}/index`, `${name}/__init__`].map((it) => it + extension),
    );
  });
}

/** A file, or one of the scripts in a package.json. */
export interface Script {
  file: string;
  /** As the command or another script spells it. */
  written: string;
  text: string;
  isData?: boolean;
}

export interface Scripts {
  /** What it runs, what that loads in turn, and the data that those keep beside them. */
  run: Script[];
  /** The other files that they name, and may read or only protect. */
  named: string[];
}

export const commandLineOf = ({ command, args }: Record<string, unknown>): string =>
  [command, ...asList(args)].filter(isString).join(' ');

function findScripts(commandLine: string, session: Session, root?: string): Scripts {
  const { host, loader } = session.machine;
  const bases = [root, session.cwd, session.repositoryRoot].filter(isString);
  const run = new Map<string, Script>();
  const named = new Set<string>();
  const visit = (text: string, from?: string) => {
    const beside = from ? [path.dirname(from)] : [];
    const words = [...wordsOf(text), ...(from ? modulesOf(text, path.extname(from)) : [])];
    for (const written of new Set(words.map((word) => TASK_FILES.get(word) ?? word))) {
      const candidates = [...beside, ...bases].map((base) => path.resolve(base, written));
      const file = candidates.find((it) => bases.some((base) => isInside(it, base)) && host.kindOf(it) === 'file');
      if (!file) continue;
      const content = withPlainLineEnds(loader.text(file).text);
      const isCode = SCRIPT.test(file) || content.startsWith('#!') || !words.includes(written);
      const isOwn = from
        ? written.startsWith('./') || beside.some((it) => !bases.includes(it) && isInside(file, it))
        : written.includes('/');
      if (isCode || isOwn)
        remember(run, file, () => ({ file, written, text: content, isData: !isCode && from !== undefined }));
      else named.add(file);
    }
    for (const [written, name = ''] of text.matchAll(PACKAGE_SCRIPT)) {
      const file = path.join(session.cwd, 'package.json');
      const scripts = loader.json(file)?.value?.scripts;
      const script = isRecord(scripts) && scripts[name];
      if (isString(script)) remember(run, written, () => ({ file, written, text: script }));
    }
  };
  visit(commandLine);
  for (const { file, text, isData } of run.values()) if (!isData) visit(text.replace(COMMENT, ''), file);
  return { run: [...run.values()], named: [...named] };
}

const found = new WeakMap<Session, Map<string, Scripts>>();

/** `root` is the folder of the plugin or skill that a hook or server belongs to. */
export function scriptsOf(definition: Record<string, unknown>, session: Session, root?: string): Scripts {
  const commandLine = commandLineOf(definition);
  const known = remember(found, session, () => new Map());
  return remember(known, `${root}\0${commandLine}`, () => findScripts(commandLine, session, root));
}
