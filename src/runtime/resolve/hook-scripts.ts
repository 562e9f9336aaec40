// Whether the script that a command hook starts can run. A hook that fails to start blocks nothing.

import path from 'node:path';
import { decode, failed } from '../../host/host.ts';
import { isInside, resolveFrom } from '../../host/paths.ts';
import { LIMITS } from '../../spec/limits.ts';
import { isString, remember } from '../../text/values.ts';
import type { Machine } from '../context/machine.ts';
import type { Session } from '../context/session.ts';
import type { Hook } from '../load/options.ts';
import type { Plugin } from '../load/plugin.ts';

const SHELL = /^(?:ba|da|z)?sh$/;
const INTERPRETER = /^(?:(?:ba|da|z)?sh|node|bun|deno|tsx|python[\d.]*|ruby|perl|pwsh|uv|run|-[\w-]+)$/;
const FOR_WINDOWS = /\.(?:bat|cmd|ps1|exe)$/i;
const RUNS_INLINE_CODE = /^-[cemp]$/;
const ANCHOR = /^\$(?:CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)|\{CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)(?::-[^}]*)?\})\//;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>])+/g;

export interface Script {
  /** What the path starts from: the working directory, or a variable. */
  anchor: 'cwd' | 'PROJECT_DIR' | 'PLUGIN_ROOT';
  /** From there. */
  path: string;
  /** Undefined when the script is the command itself. */
  interpreter?: string;
}

export type ScriptFault =
  | 'missing'
  /** `${CLAUDE_PLUGIN_ROOT}` outside a plugin. */
  | 'no-plugin'
  /** It is in the project or the plugin, but this session looks in another folder. */
  | 'elsewhere'
  | 'not-executable'
  | 'crlf'
  /** It runs until the session changes directory. */
  | 'relative';

export interface ScriptOutcome<Declared extends Hook = Hook> {
  hook: Declared;
  inPlugin: boolean;
  script: Script;
  fault: ScriptFault;
}

/** Where hooks are declared. */
export interface HookHome {
  session: Session;
  plugin?: Plugin;
  /** The folders that a relative path may be meant from. None, for hooks that run in projects out of sight. */
  bases: string[];
}

function scriptOf({ type, command, args }: Hook['definition']): Script | undefined {
  if (type !== 'command' || !isString(command)) return undefined;
  const words: string[] = Array.isArray(args)
    ? [command, ...args.filter(isString)]
    : (command.match(WORD) ?? []).map((word) => word.replace(/["']/g, ''));
  const at = words.findIndex((word) => !INTERPRETER.test(word) && !/^\w+=/.test(word));
  const before = words.slice(0, at);
  if (at < 0 || before.some((word) => RUNS_INLINE_CODE.test(word))) return undefined;
  const word = words[at] as string;
  const [prefix = '', bare, braced] = ANCHOR.exec(word) ?? [];
  const relative = word.slice(prefix.length);
  const interpreter = before.find((it) => INTERPRETER.test(it));
  const isPath = word.includes('/') || (interpreter !== undefined && /\.\w+$/.test(word));
  if (!isPath || !/^(?![~/])[^$*`:\\(]*$/.test(relative) || relative.includes('node_modules/')) return undefined;
  return { anchor: (bare ?? braced ?? 'cwd') as Script['anchor'], path: relative, interpreter };
}

const inspected = new WeakMap<Machine, Map<string, { isExecutable?: boolean; hasCrlf: boolean }>>();

/** Once for each file: many agents tend to share a guard. */
function inspect(machine: Machine, file: string) {
  const known = remember(inspected, machine, () => new Map());
  return remember(known, file, () => {
    const bytes = machine.host.read(file, LIMITS.agentFileBytes);
    const hasCrlf = !failed(bytes) && decode(bytes, bytes.indexOf(0x0a) + 1).endsWith('\r\n');
    return { isExecutable: machine.host.isExecutable?.(file), hasCrlf };
  });
}

/** A carriage return spoils any `#!` line and every line of shell, but other interpreters pass over it. */
function faultOfFile(machine: Machine, file: string, { interpreter }: Script): ScriptFault | undefined {
  if (interpreter === undefined ? FOR_WINDOWS.test(file) : !SHELL.test(interpreter)) return undefined;
  const { isExecutable, hasCrlf } = inspect(machine, file);
  return interpreter === undefined && isExecutable === false ? 'not-executable' : hasCrlf ? 'crlf' : undefined;
}

function faultOf(script: Script, { session: { machine, cwd }, plugin, bases }: HookHome): ScriptFault | undefined {
  if (script.anchor === 'PLUGIN_ROOT') {
    if (!plugin) return 'no-plugin';
    const file = path.resolve(plugin.root, script.path);
    return isInside(file, plugin.root) && machine.exists(file) ? faultOfFile(machine, file, script) : 'missing';
  }
  const existsIn = (folder: string) => machine.exists(resolveFrom(folder, script.path));
  if (plugin) return script.anchor === 'cwd' && existsIn(plugin.root) ? 'elsewhere' : undefined;
  if (bases.length === 0) return undefined;
  if (!existsIn(cwd)) return bases.some(existsIn) ? 'elsewhere' : 'missing';
  return (
    faultOfFile(machine, resolveFrom(cwd, script.path), script) ?? (script.anchor === 'cwd' ? 'relative' : undefined)
  );
}

export const scriptOutcomes = <Declared extends Hook>(
  hooks: readonly Declared[],
  home: HookHome,
): ScriptOutcome<Declared>[] =>
  hooks.flatMap((hook) => {
    const script = scriptOf(hook.definition);
    const fault = script && faultOf(script, home);
    return fault ? { hook, inPlugin: home.plugin !== undefined, script, fault } : [];
  });
