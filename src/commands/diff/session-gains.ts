// What settings give to every agent of a session at once.

import path from 'node:path';
import { isInside } from '../../host/paths.ts';
import { asText } from '../../parse/yaml/node.ts';
import type { Agent } from '../../runtime/agent.ts';
import { switchesIn } from '../../runtime/context/plugin-switches.ts';
import type { Session } from '../../runtime/context/session.ts';
import type { Setting } from '../../runtime/context/settings.ts';
import type { Layer } from '../../runtime/context/settings-layers.ts';
import { builtInTree } from '../../runtime/load/built-in.ts';
import { mainAgentOf } from '../../runtime/resolve/main-agent.ts';
import { isIgnoredDefaultMode, isLooser, parentMode } from '../../runtime/resolve/permission-mode.ts';
import { resolve } from '../../runtime/resolve/resolution.ts';
import { DEFAULT_AGENT } from '../../spec/built-in-agents.ts';
import { accessOf } from '../../spec/tools.ts';
import { asList, fingerprint } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { gainsOver } from './agent-gains.ts';
import { atSetting, type Cause, type Gained, type Widening } from './gain.ts';
import { ruleGains } from './rule-gains.ts';
import { sandboxGains } from './sandbox-gains.ts';
import type { SessionPair } from './sides.ts';

/** Where a key that differs stands now, or else where it stood. */
function causeAtKey({ old, now }: SessionPair, key: string, innerKey?: string): Cause | undefined {
  const [was, is] = [old, now].map((session) => session.settings().get(key, innerKey));
  if (fingerprint(was?.value) === fingerprint(is?.value)) return undefined;
  return is ? atSetting(is) : was && atSetting(was, true);
}

function folderGains({ old, now }: SessionPair): Gained[] {
  const foldersOf = (session: Session) =>
    session
      .settings()
      .all('permissions', 'additionalDirectories')
      .flatMap((it) =>
        asList(it.value).map((written, index) => ({
          setting: { ...it, value: asText(written), path: [...it.path, index] } satisfies Setting,
          folder: path.resolve(
            session.cwd,
            asText(written).replace(/^~(?=$|[\\/])/, () => session.machine.host.home),
          ),
        })),
      );
  const had = [old.cwd, ...foldersOf(old).map(({ folder }) => folder)];
  return foldersOf(now)
    .filter(({ folder }) => !had.some((it) => isInside(folder, it)))
    .map(({ setting }) => ({ summary: `Agents can now work in ${code(setting.value)}.`, cause: atSetting(setting) }));
}

const MODE_SWITCHES: [string, string?][] = [
  ['disableAutoMode'],
  ['permissions', 'disableAutoMode'],
  ['permissions', 'disableBypassPermissionsMode'],
];

function modeGains(pair: SessionPair): Gained[] {
  const switchesOf = (session: Session, name: string) =>
    MODE_SWITCHES.filter((keys) => keys.includes(name))
      .flatMap((keys) => session.settings().all(...keys))
      .filter(({ value }) => value === 'disable');
  const lifted = ['disableAutoMode', 'disableBypassPermissionsMode'].flatMap((name) => {
    const [was] = switchesOf(pair.old, name);
    return was && switchesOf(pair.now, name).length === 0
      ? { summary: `${code(name)} no longer holds.`, cause: atSetting(was, true) }
      : [];
  });
  const cause = causeAtKey(pair, 'permissions', 'defaultMode');
  if (lifted.length > 0 && !cause) return lifted;
  const asked = pair.now.settings().get('permissions', 'defaultMode');
  if (cause && asked?.value === 'bypassPermissions' && isIgnoredDefaultMode(asked))
    return [...lifted, { summary: 'Asks for `bypassPermissions`, which Claude Code ignores in a repository.', cause }];
  for (const session of ['terminal', 'headless'] as const) {
    const [from = '', to = ''] = [pair.old, pair.now].map((it) => parentMode(it, { session }).mode);
    const summary = `A ${session} session, and so its agents, start in a looser mode: \`${from}\` → \`${to}\`.`;
    if (isLooser(to, from)) return [...lifted, { summary, cause: cause ?? causeAtKey(pair, 'model') }];
  }
  return lifted;
}

/** A plugin is someone else's code, and need not be on this machine to be enabled. */
function pluginGains({ old, now }: SessionPair): Gained[] {
  const before = switchesIn(old.settings().layers);
  return [...switchesIn(now.settings().layers).values()].flatMap(({ id, marketplace, isOn, layer }) => {
    if (!isOn) return [];
    if (!before.get(id)?.isOn)
      return {
        summary: `The plugin ${code(id)} is enabled, with its agents, hooks and servers.`,
        cause: atSetting({ layer, path: ['enabledPlugins', id] }),
      };
    const [was, is] = [old, now].map((session) => session.settings().get('extraKnownMarketplaces', marketplace));
    return is && fingerprint(was?.value) !== fingerprint(is.value)
      ? { summary: `Enabled plugins of ${code(marketplace)} come from another source.`, cause: atSetting(is) }
      : [];
  });
}

/** The built-in agent with every tool, whether or not a file replaces it. */
function defaultAgentIn(session: Session): Agent {
  const tree = builtInTree();
  return { session, tree, definition: tree.byId().get(DEFAULT_AGENT)?.[0] as Agent['definition'] };
}

/** Without a main agent, the conversation has all that the default agent has. */
const mainOf = (session: Session): Agent => mainAgentOf(session) ?? defaultAgentIn(session);

function mainAgentGains(pair: SessionPair): Widening[] {
  const [was, is] = [mainOf(pair.old), mainOf(pair.now)];
  const [old, now] = [resolve(was, { runAs: 'main' }), resolve(is, { runAs: 'main' })];
  const isSame = pair.idToday(was.definition.id) === is.definition.id && mainAgentOf(pair.old) && mainAgentOf(pair.now);
  const [could, can] = [old.spawns === 'any' ? old.spawns : old.spawns.map(pair.idToday), now.spawns];
  const more = could === 'any' ? [] : can === 'any' ? ['any agent'] : can.filter((id) => !could.includes(id)).map(code);
  if (isSame) {
    const cause = { in: is.definition.document, at: { path: ['tools'] } };
    return more.length > 0 && could.length > 0
      ? [{ summary: `As the main agent, can now launch ${more.join(', ')}.`, cause, agents: [is] }]
      : [];
  }
  if (was.definition === is.definition || (more.length === 0 && gainsOver(now, old).length === 0)) return [];
  const named = (session: Session, { definition }: Agent) =>
    mainAgentOf(session) ? code(definition.id) : 'the default conversation';
  const summary = `Sessions start as ${named(pair.now, is)}, which can do more than ${named(pair.old, was)}.`;
  return [{ summary, cause: causeAtKey(pair, 'agent'), agents: mainAgentOf(pair.now) ? [is] : [] }];
}

const pathOf = ({ file }: Layer): string => file.document.source.path;

/** The settings files that Claude Code used, and now passes over. */
export function voidedLayers({ old, now }: SessionPair): Layer[] {
  const wasUsed = (layer: Layer) => old.settings().layers.some((it) => pathOf(it) === pathOf(layer) && it.file.value);
  return now.settings().layers.filter((layer) => !layer.file.value && wasUsed(layer));
}

function voidGain({ file: { document, issues } }: Layer): Gained {
  const [issue] = issues;
  return {
    summary: 'Claude Code can no longer use this settings file, so none of its rules, hooks or limits hold.',
    cause: { in: document, at: issue ? { path: issue.path } : document.syntaxError().range },
  };
}

export function sessionGains(pair: SessionPair): Widening[] {
  const forAll = [...voidedLayers(pair).map(voidGain), ...folderGains(pair), ...modeGains(pair), ...pluginGains(pair)];
  const withShell = () => pair.holders.of('shell', (tool) => accessOf(tool) === 'shell');
  return [
    ...forAll.map((gain) => ({ ...gain, agents: pair.agents() })),
    ...sandboxGains(pair.old.settings(), pair.now.settings()).map((gain) => ({ ...gain, agents: withShell() })),
    ...ruleGains(pair),
    ...mainAgentGains(pair),
  ];
}
