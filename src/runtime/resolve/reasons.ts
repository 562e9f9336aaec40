import { RETIRED_TOOLS, TOOLS } from '../../spec/tools.js';
import { code } from '../../text/words.js';
import type { Agent } from '../agent.js';
import type { ToolDecision } from './tools.js';

function whyInherited({ definition }: Agent): string {
  if (definition.markdown?.fault) return "inherited, because the plugin agent's header cannot be read";
  return definition.options.tools
    ? 'inherited, because `tools` has `*`'
    : 'inherited, because the header has no `tools`';
}

/** The route by which a tool reaches the agent. */
export function routeOf(agent: Agent, { origin, entry }: ToolDecision): string {
  switch (origin) {
    case 'listed':
      return entry?.specifier ? `listed as ${code(entry.text)}, which grants the whole tool` : 'listed in `tools`';
    case 'inherited':
      return whyInherited(agent);
    case 'memory':
      return 'added by `memory`';
    case 'mcpServers':
      return 'added by `mcpServers`';
    case 'team':
      return 'given to every teammate';
  }
}

/** Why the decision fell as it did. */
export function reasonFor(agent: Agent, decision: ToolDecision): string {
  const { tool, outcome, deniedBy } = decision;
  switch (outcome) {
    case 'granted':
      return routeOf(agent, decision);
    case 'conditional':
      return `only ${TOOLS.get(tool)?.condition ?? 'where it is installed or configured'}`;
    case 'denied':
      return deniedBy?.specifier
        ? `${code(deniedBy.text)} in \`disallowedTools\` removes all of it`
        : 'in `disallowedTools`';
    case 'denied-in-settings':
      return `denied in settings by ${code(deniedBy?.text ?? tool)}`;
    case 'unknown':
      return 'no such tool';
    case 'retired':
      return `retired; ${RETIRED_TOOLS.get(tool)} does its job`;
    case 'main-only':
      return 'never given to subagents';
    case 'foreground-only':
      return 'not available in the background';
    case 'replaced-by-bash':
      return 'left out when the agent has Bash';
    case 'only-when-listed':
      return 'given only when listed in `tools`';
    case 'needs-bash':
      return 'goes when Bash is denied';
    case 'depth-limit':
      return 'at the limit set by CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH';
    case 'malformed-mcp':
      return 'not a valid MCP tool name';
    case 'unconfigured-server':
      return 'its MCP server is not configured';
  }
}
