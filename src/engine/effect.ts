import type { Agent } from '../runtime/agent.ts';
import { coversMcp, parseMcpName, serverKey } from '../runtime/context/servers.ts';
import type { ServerEntry } from '../runtime/load/options.ts';
import { IN_FOREGROUND } from '../runtime/resolve/call.ts';
import { canonicalMode } from '../runtime/resolve/permission-mode.ts';
import { resolve } from '../runtime/resolve/resolution.ts';
import { type ToolResolution, withinReach } from '../runtime/resolve/tools.ts';
import { maskName } from '../text/mask.ts';
import { fingerprint, remember } from '../text/values.ts';
import { whatItRuns } from './masking.ts';

/** What an agent can do, free of how its file is written. */
export interface Effect {
  launches: boolean;
  /** In any ordinary launch; with those it lists but only some machines have. */
  tools: string[];
  /** Single MCP tools that are denied although their server is granted. */
  exceptions: string[];
  /** Each by a key that tells any two apart, to a label that holds no secret. */
  servers: Map<string, string>;
  hooks: Map<string, string>;
  /** The repository's servers whose tools it has, by name, each as an entry of `servers` would be. */
  reachedServers: Map<string, [key: string, label: string]>;
  permissionMode: string;
  /** A mode that today's parent overrides or refuses would apply under another. */
  askedMode: string;
  model: string;
  effort: string | null;
  maxTurns: number | null;
  isolation: string | null;
}

/** The same for two definitions of a server that differ only in what goes without saying. */
export const identityOf = ({ description: _, ...definition }: Record<string, unknown>): string =>
  fingerprint({ type: 'stdio', args: [], env: {}, headers: {}, ...definition });

/** A server that the agent only names counts as its own where the repository defines it. */
export function describeServer(
  { session, tree }: Agent,
  { name, inline }: Pick<ServerEntry, 'name' | 'inline'>,
): [key: string, label: string] {
  const configured = session.servers(tree.plugin).get(serverKey(name));
  const definition = inline ?? (configured?.file.endsWith('.mcp.json') ? configured.definition : undefined);
  return [
    fingerprint([name, definition && identityOf(definition)]),
    definition ? `${name} (${whatItRuns(definition)})` : name,
  ];
}

const byTools = new WeakMap<ToolResolution, Pick<Effect, 'tools' | 'exceptions' | 'reachedServers'>>();

function effectOfTools(agent: Agent) {
  const { tools } = resolve(agent, IN_FOREGROUND);
  return remember(byTools, tools, () => {
    const reachable = [...new Set(withinReach(tools).map(({ tool }) => tool))].sort();
    const own = new Set(agent.definition.options.mcpServers.map(({ name }) => serverKey(name)));
    return {
      tools: reachable,
      exceptions: tools.decisions
        .filter(({ tool, outcome }) => outcome === 'denied' && reachable.some((it) => coversMcp(it, tool)))
        .map(({ tool }) => tool)
        .sort(),
      reachedServers: new Map(
        reachable
          .flatMap((tool) => parseMcpName(tool)?.server ?? [])
          .filter((name) => !own.has(name))
          .map((name) => [name, describeServer(agent, { name })]),
      ),
    };
  });
}

export function effectOf(agent: Agent): Effect {
  const { options } = agent.definition;
  const launch = resolve(agent, { session: 'headless' });
  const permissionMode = launch.mode.mode;
  return {
    launches: launch.refusal === undefined,
    ...effectOfTools(agent),
    servers: new Map(options.mcpServers.map((entry) => describeServer(agent, entry))),
    hooks: new Map(
      (launch.hooksOff ? [] : options.hooks).map(({ event, matcher, definition }) => [
        fingerprint([event, matcher, definition]),
        `${event}${matcher ? `(${maskName(matcher)})` : ''}: ${whatItRuns(definition)}`,
      ]),
    ),
    permissionMode,
    askedMode: options.permissionMode ? canonicalMode(options.permissionMode) : permissionMode,
    model: launch.model.id,
    effort: launch.effort.level,
    maxTurns: options.maxTurns ?? null,
    isolation: options.isolation ?? null,
  };
}
