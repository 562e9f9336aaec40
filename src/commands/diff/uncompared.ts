// What changed and was not judged, so that a comparison's silence is not taken for an all-clear.
import path from 'node:path';
import { CONFIG_NAME } from '../../config/file.ts';
import { ancestorsOf } from '../../host/paths.ts';
import type { Agent } from '../../runtime/agent.ts';
import { switchesIn } from '../../runtime/context/plugin-switches.ts';
import type { Layer } from '../../runtime/context/settings-layers.ts';
import { instructionsOf } from '../../runtime/resolve/instructions.ts';
import { fingerprint, isRecord, once } from '../../text/values.ts';
import { code, list } from '../../text/words.ts';
import { withPlainLineEnds } from './pairing.ts';
import { scriptsInUse } from './scripts-in-use.ts';
import type { SessionPair, Sides } from './sides.ts';
import { changedSettings, type Entry, type LeftOut, shown } from './unchecked.ts';

const COMPARED_SETTINGS = new Set([
  '$schema',
  'agent',
  'availableModels',
  'disableAllHooks',
  'disableAutoMode',
  'disabledMcpjsonServers',
  'disableSkillShellExecution',
  'effortLevel',
  'enableAllProjectMcpServers',
  'enabledMcpjsonServers',
  'enabledPlugins',
  'hooks',
  'model',
  'sandbox',
  ...[
    'additionalDirectories',
    'allow',
    'ask',
    'defaultMode',
    'deny',
    'disableAutoMode',
    'disableBypassPermissionsMode',
  ].map((key) => `permissions.${key}`),
]);

const pathOf = ({ file }: Layer): string => file.document.source.path;

function keysOf(layer: Layer | undefined): Map<string, string> {
  const { permissions, ...rest } = layer?.value ?? {};
  const inner = Object.entries(isRecord(permissions) ? permissions : {}).map(
    ([key, value]) => [`permissions.${key}`, value] as const,
  );
  return new Map([...Object.entries(rest), ...inner].map(([key, value]) => [key, fingerprint(value)]));
}

function otherSettings({ old, now }: SessionPair): Entry[] {
  const layers = [old, now].map((session) => session.settings().layers);
  const stillOn = switchesIn(now.settings().layers);
  const departed = old.plugins.unseen().flatMap((it) => (stillOn.get(it.switch.id)?.isOn ? [] : it.switch));
  return [...new Set(layers.flat().map(pathOf))].flatMap((file): Entry[] => {
    const [before, after] = layers.map((side) => side.find((layer) => pathOf(layer) === file));
    if (old.cwd !== now.cwd || (after && !after.file.value)) return [];
    const [was, is] = [keysOf(before), keysOf(after)];
    const keys = [...new Map([...was, ...is]).keys()].filter(
      (key) => !COMPARED_SETTINGS.has(key) && was.get(key) !== is.get(key),
    );
    const plugins = departed.filter(({ layer }) => pathOf(layer) === file).map(({ id }) => code(id));
    const parts = [
      ...(keys.length > 0 ? [`the ${keys.length > 1 ? 'settings' : 'setting'} ${list(keys.map(code))}`] : []),
      ...(plugins.length > 0 ? [`any guards that went with ${list(plugins)}, whose files are out of sight`] : []),
    ];
    return parts.length > 0 ? [[file, parts.join('; ')]] : [];
  });
}

const malformed = (sides: Sides): Entry[] =>
  changedSettings(sides)
    .filter(({ value, unreadable, document }) => !value && !unreadable && !document.isTooDeep)
    .map(({ document }) => document.source.path)
    // What was lost with a file that used to parse is among the gains.
    .filter((file) => !sides.before.workspace.machine.loader.json(file)?.value)
    .map((file) => [file, 'it is not valid JSON']);

const scripts = (sides: Sides): Entry[] =>
  scriptsInUse(sides)
    .filter(({ file, by, isRun }) => !(by === 'guard' && isRun) && sides.hasChanged(file))
    .map(({ file, by, isRun }) => [file, `a file that a ${by} ${isRun ? 'runs' : 'names'}`]);

const wordsOf = ({ definition }: Agent): string =>
  fingerprint([
    definition.description,
    withPlainLineEnds(definition.prompt()),
    definition.options.skills.map(({ text }) => text),
    ['initialPrompt', 'memory', 'omitClaudeMd'].map((field) => definition.fields[field]),
  ]);

function prompts(sides: Sides): Entry[] {
  return sides.pairs().flatMap(([old, now]): Entry[] => {
    if (!now?.definition.markdown || !sides.hasChanged(now.definition.path)) return [];
    return old && wordsOf(old) === wordsOf(now) ? [] : [[now.definition.path, 'its prompt, description or context']];
  });
}

/** Agent files that answer to no name here, as the loser of two namesakes and the files of a collection do. */
function bystanders(sides: Sides): Entry[] {
  const { agents, collections } = sides.after.workspace;
  const compared = new Set(sides.pairs().flatMap((pair) => pair.map((it) => it?.definition.path)));
  const losers = agents.map(({ definition }) => definition.path).filter((file) => !compared.has(file));
  const leftOut = collections().flatMap(({ isChecked, files }) => (isChecked ? [] : files));
  return [
    ...losers.map((file): Entry => [file, 'an agent file that does not load, or gives way to a namesake']),
    ...leftOut.map(
      (file): Entry => [file, 'in a collection that Claude Code does not load; name its folder to compare it'],
    ),
  ].filter(([file]) => sides.hasChanged(file));
}

const INSTRUCTIONS = 'instructions that agents are given';
const SKILL = "a skill's text or files";

const BY_PATH: [pattern: RegExp, reason: string][] = [
  [/\/(?:CLAUDE(?:\.local)?\.md|AGENTS\.md|\.claude\/(?:rules|output-styles)\/.*)$/, INSTRUCTIONS],
  [/\/\.(?:github|cursor)\/agents\//, "another program's own agent"],
  [/\/\.claude\/agent-memory[^/]*\//, "an agent's memory"],
  [/\/\.claude\/(?:skills|commands)\//, SKILL],
  [/\/\.claude-plugin\/marketplace\.json$/, 'the plugins that it offers from elsewhere'],
];

const IN_PLUGIN = Object.entries({
  skills: SKILL,
  commands: SKILL,
  'output-styles': INSTRUCTIONS,
  bin: "a plugin's program",
  monitors: "a plugin's program",
  '.lsp.json': "a plugin's program",
});

function otherFiles({ changed, before, after, sessions }: Sides): Entry[] {
  const { subjects, isReported } = after.workspace;
  const configs = [before.project.config, after.project.config];
  const inPlugins = new Map(
    [...subjects.keys()].flatMap(({ plugin }) =>
      plugin ? IN_PLUGIN.map(([name, reason]) => [path.join(plugin.root, name), reason] as const) : [],
    ),
  );
  const imported = once(
    () =>
      new Set(
        sessions().flatMap(({ now }) =>
          instructionsOf(now).flatMap(({ file, text }) =>
            [...text.matchAll(/(?<!\S)@(\S*\w)/g)].map(([, written = '']) => path.resolve(path.dirname(file), written)),
          ),
        ),
      ),
  );
  const reasonFor = (file: string): string | undefined => {
    const posix = file.replaceAll('\\', '/');
    if (configs.every((config) => config.exclusionOf(file)))
      return /\/agents\/.*\.md$|\/\.claude\//.test(posix) ? 'the configuration ignores it' : undefined;
    if (!isReported(file)) return undefined;
    if (path.basename(file) === CONFIG_NAME && !configs.some((config) => config.isConfiguration(file)))
      return "another folder's configuration; run there to compare it";
    return (
      BY_PATH.find(([pattern]) => pattern.test(posix))?.[1] ??
      ancestorsOf(file)
        .map((it) => inPlugins.get(it))
        .find(Boolean) ??
      (imported().has(file) ? INSTRUCTIONS : undefined)
    );
  };
  return [...changed].flatMap((file): Entry[] => {
    const reason = reasonFor(file);
    return reason ? [[file, reason]] : [];
  });
}

export const notCompared = (sides: Sides): LeftOut[] =>
  shown(sides, [
    ...prompts(sides),
    ...bystanders(sides),
    ...sides.sessions().flatMap(otherSettings),
    ...malformed(sides),
    ...scripts(sides),
    ...otherFiles(sides),
  ]);
