import type { Agent } from '../runtime/agent.js';
import { coversMcp } from '../runtime/resolve/denials.js';
import { resolveEffort, resolveModel } from '../runtime/resolve/model.js';
import { canonicalMode, resolvePermissionMode } from '../runtime/resolve/permission-mode.js';
import { resolveTools, withinReach } from '../runtime/resolve/tools.js';
import { asList, isRecord, isString } from '../text/values.js';
import { alphabetically } from '../text/words.js';
import { refusalOf } from './invocation.js';
import { masked } from './masking.js';

/** What an agent can do, free of how its file is written. Two agents with equal effects behave alike. */
export interface Effect {
  launches: boolean;
  /** In any ordinary launch; with those it lists but only some machines have. */
  tools: string[];
  /** Single MCP tools that are denied although their server is granted. */
  exceptions: string[];
  /** Each by a key that tells any two apart, to a label that holds no secret. */
  servers: Map<string, string>;
  hooks: Map<string, string>;
  permissionMode: string;
  model: string;
  effort: string | null;
  maxTurns: number | null;
}

/** JSON with its keys in order. */
const fingerprint = (value: unknown): string =>
  JSON.stringify(value, (_, inner) =>
    isRecord(inner) ? Object.entries(inner).sort(([a], [b]) => alphabetically(a, b)) : inner,
  );

/** What a hook or server runs, in a few words. */
export function whatItRuns(definition: Record<string, unknown>): string {
  const { command, args, url, prompt, server, tool } = masked(definition);
  return [command, ...asList(args), url, prompt, server, tool].filter(isString).join(' ');
}

export function effectOf(agent: Agent): Effect {
  const { options } = agent.definition;
  const tools = resolveTools(agent, { foreground: true });
  const model = resolveModel(agent).id;
  const reachable = [...new Set(withinReach(tools).map(({ tool }) => tool))].sort();
  return {
    launches: refusalOf(agent, resolveTools(agent)) === undefined,
    tools: reachable,
    exceptions: tools.decisions
      .filter(({ tool, outcome }) => outcome === 'denied' && reachable.some((it) => coversMcp(it, tool)))
      .map(({ tool }) => tool)
      .sort(),
    servers: new Map(
      options.mcpServers.map(({ name, inline }) => [
        fingerprint([name, inline]),
        inline ? `${name} (${whatItRuns(inline)})` : name,
      ]),
    ),
    hooks: new Map(
      options.hooks.map(({ event, matcher, definition }) => [
        fingerprint([event, matcher, definition]),
        `${event}${matcher ? `(${matcher})` : ''}: ${whatItRuns(definition)}`,
      ]),
    ),
    // What it asks for counts too: a mode that today's parent overrides applies under another.
    permissionMode: options.permissionMode ? canonicalMode(options.permissionMode) : resolvePermissionMode(agent).mode,
    model,
    effort: resolveEffort(agent, model).level,
    maxTurns: options.maxTurns ?? null,
  };
}
