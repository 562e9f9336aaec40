// Hooks and MCP servers that are not one agent's own: those of settings, .mcp.json and plugins.

import { identityOf } from '../../engine/effect.ts';
import { whatItRuns } from '../../engine/masking.ts';
import { asText } from '../../parse/yaml/node.ts';
import type { Agent } from '../../runtime/agent.ts';
import { mayMatch } from '../../runtime/context/matchers.ts';
import { switchesIn } from '../../runtime/context/plugin-switches.ts';
import { type Server, serverKey } from '../../runtime/context/servers.ts';
import type { Session } from '../../runtime/context/session.ts';
import type { Plugin } from '../../runtime/load/plugin.ts';
import { resolve } from '../../runtime/resolve/resolution.ts';
import { hooksOfAgent, hooksOfPlugin, hooksOfSettings, type PlacedHook } from '../../runtime/resolve/session-hooks.ts';
import type { Workspace } from '../../runtime/workspace.ts';
import { accessOf } from '../../spec/tools.ts';
import { asList, firstOfEach } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { atSetting, type Widening } from './gain.ts';
import { type HookChange, hookGains } from './hooks.ts';
import { type Paired, pairUp } from './pairing.ts';
import type { SessionPair, Sides } from './sides.ts';

function meeting({ event, matcher }: PlacedHook, { agents, holders }: SessionPair): Agent[] {
  if (event.startsWith('Subagent')) return agents().filter(({ definition }) => mayMatch(matcher, definition.id));
  return /Tool|Permission/.test(event) ? holders.of(`hook ${matcher}`, (tool) => mayMatch(matcher, tool)) : agents();
}

function ownPlugins({ subjects }: Workspace, session: Session): Plugin[] {
  return [...subjects].flatMap(([{ plugin }, judgedIn]) => (plugin && judgedIn === session ? plugin : []));
}

/** One that the repository both holds and enables counts even where its marketplace has not been added, as in CI. */
function enabledPlugins(session: Session): Plugin[] {
  const { plugins } = session;
  const switchedOn = new Set(
    [...switchesIn(session.settings().layers).values()].flatMap((it) => (it.isOn ? it.name : [])),
  );
  const all = [
    ...plugins.loaded(),
    ...(switchedOn.size > 0 ? plugins.nearby() : []).filter(({ name }) => switchedOn.has(name)),
  ];
  return withoutNamesakes(all);
}

const withoutNamesakes = (plugins: Plugin[]): Plugin[] => firstOfEach(plugins, ({ name }) => name);

/** A plugin that is newly enabled from elsewhere is one gain whole, so its parts are not gone through. */
function pluginPairs({ old, now }: SessionPair, { before, after }: Sides): Paired<Plugin>[] {
  const [wereOn, areOn] = [enabledPlugins(old), enabledPlugins(now)];
  const own = ownPlugins(after.workspace, now);
  const olds = withoutNamesakes([...ownPlugins(before.workspace, old), ...wereOn]);
  const [wasOn, isOn, isOwn] = [wereOn, areOn, own].map((it) => new Set(it.map(({ name }) => name)));
  return pairUp(olds, withoutNamesakes([...own, ...areOn]), [({ name }) => name, ({ root }) => root]).flatMap(
    ([was, is]): Paired<Plugin>[] => {
      if (was && wasOn?.has(was.name) && !(is && isOn?.has(is.name))) return [[was, undefined]];
      return is && (was || isOwn?.has(is.name)) ? [[was, is]] : [];
    },
  );
}

const withoutPlugin = (name: string): string => name.replace(/^plugin:[^:]*:/, '');

function serverGains(olds: Iterable<Server>, nows: Iterable<Server>, { now, holders }: SessionPair): Widening[] {
  const before = new Map([...olds].map(({ name, definition }) => [withoutPlugin(name), identityOf(definition)]));
  return [...nows].flatMap(({ name, file, definition }) => {
    const was = before.get(withoutPlugin(name));
    if (was === identityOf(definition)) return [];
    const document = now.machine.loader.json(file)?.document;
    const runs = code(whatItRuns(definition));
    return {
      summary: was
        ? `The MCP server ${code(name)} is redefined, as ${runs}.`
        : `The MCP server ${code(name)} now connects: ${runs}.`,
      cause: document && {
        in: document,
        at: { path: ['mcpServers', withoutPlugin(name)], part: 'key' as const },
      },
      agents: holders.ofServer(serverKey(name)),
    };
  });
}

/** A server in .mcp.json waits for each person's yes, unless settings give it. */
function approvalGains({ old, now, holders }: SessionPair): Widening[] {
  const [before, after] = [old.settings(), now.settings()];
  if (before.get('enableAllProjectMcpServers')?.value === true) return [];
  const users = () => holders.of('mcp', (tool) => accessOf(tool) === 'mcp');
  const approved = new Set(before.names('enabledMcpjsonServers'));
  const all = after.get('enableAllProjectMcpServers');
  if (all?.value === true)
    return [
      { summary: 'Every server in .mcp.json is now approved in advance.', cause: atSetting(all), agents: users() },
    ];
  return after.all('enabledMcpjsonServers').flatMap(({ layer, path, value }) =>
    asList(value).flatMap((name, index) =>
      approved.has(asText(name))
        ? []
        : {
            summary: `The MCP server ${code(asText(name))} is now approved in advance.`,
            cause: atSetting({ layer, path: [...path, index] }),
            agents: holders.ofServer(serverKey(asText(name))),
          },
    ),
  );
}

/** A guard that moves from one agent to settings holds back more of them. */
const guardsOfAgents = (session: Session): PlacedHook[] =>
  session
    .names()
    .winners()
    .flatMap((claim) => hooksOfAgent(resolve({ ...claim, session })))
    .filter(({ event }) => event === 'PreToolUse');

export function sharedGains(pair: SessionPair, sides: Sides): Widening[] {
  const { old, now } = pair;
  const affected = (hook: PlacedHook) => meeting(hook, pair);
  const ofHooks = (olds: PlacedHook[], nows: PlacedHook[], more: Partial<HookChange>) =>
    hookGains({ old, now, olds, nows, affected, ...more });
  const withIdsOfToday = (hook: PlacedHook) =>
    hook.event.startsWith('Subagent') ? { ...hook, matcher: hook.matcher?.replace(/[\w:-]+/g, pair.idToday) } : hook;
  const ofPlugins = (session: Session) => session.plugins.loaded().flatMap((plugin) => hooksOfPlugin(session, plugin));
  const wasShared = (plugin?: Plugin) => plugin && old.plugins.loaded().includes(plugin);
  const outsidePlugins = (session: Session) => [...session.servers().values()].filter(({ inPlugin }) => !inPlugin);
  return [
    ...ofHooks(hooksOfSettings(old).map(withIdsOfToday), hooksOfSettings(now), {
      cameFrom: guardsOfAgents(old),
      wentTo: ofPlugins(now),
    }),
    ...serverGains(outsidePlugins(old), outsidePlugins(now), pair),
    ...approvalGains(pair),
    ...pluginPairs(pair, sides).flatMap(([was, is]) => [
      ...ofHooks(was ? hooksOfPlugin(old, was) : [], is ? hooksOfPlugin(now, is) : [], {
        wentTo: wasShared(was) ? hooksOfSettings(now) : [],
      }),
      ...serverGains(was ? old.machine.serversOf(was) : [], is ? now.machine.serversOf(is) : [], pair),
    ]),
  ];
}
