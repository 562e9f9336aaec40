import {
  MEMORY_TOOLS,
  RETIRED_TOOLS,
  TEAM_TOOLS,
  TEAMMATE_KEEPS,
  TOOL_NAMES,
  TOOLS,
  type ToolFacts,
} from '../../spec/tools.js';
import type { Agent } from '../agent.js';
import { type McpName, parseMcpName, wholeServer } from '../context/servers.js';
import type { PermissionRule, Settings } from '../context/settings.js';
import type { ToolEntry } from '../load/tool-list.js';
import type { Call } from './call.js';
import { denialInFile, denialInSettings, effectiveDenials } from './denials.js';
import { usesMemory } from './memory.js';
import { mayExistUnseen, resolveServers, type ServerDecision } from './servers.js';

export type DropCause =
  | 'denied'
  | 'denied-in-settings'
  | 'unknown'
  | 'retired'
  | 'main-only'
  | 'foreground-only'
  | 'replaced-by-bash'
  | 'only-when-listed'
  | 'needs-bash'
  | 'depth-limit'
  | 'malformed-mcp'
  | 'unconfigured-server';

export interface ToolDecision {
  /** A whole MCP server is `mcp__server__*`. */
  tool: string;
  origin: 'listed' | 'inherited' | 'memory' | 'mcpServers' | 'team';
  entry?: ToolEntry;
  /** `conditional`: it depends on the platform, a feature or a server that is out of sight. */
  outcome: 'granted' | 'conditional' | DropCause;
  deniedBy?: ToolEntry | PermissionRule;
}

export interface ToolResolution {
  decisions: ToolDecision[];
  /** What the agent gets for certain, each once. */
  granted: string[];
  servers: ServerDecision[];
  inBackground: boolean;
  /** Tools are listed and none resolves, so Claude Code will not launch it as a subagent. */
  isRefused: boolean;
}

type Verdict = Pick<ToolDecision, 'outcome' | 'deniedBy'>;

const GRANTED: Verdict = { outcome: 'granted' };
const CONDITIONAL: Verdict = { outcome: 'conditional' };

function runsInBackground({ definition, session }: Agent, call: Call): boolean {
  const settings = session.settings();
  if (call.runAs === 'main' || settings.isOn('CLAUDE_CODE_DISABLE_BACKGROUND_TASKS')) return false;
  const isForced = call.runAs === 'fork' || call.runAs === 'teammate' || definition.options.background;
  return !call.foreground || isForced || settings.isOn('CLAUDE_CODE_FORK_SUBAGENT');
}

/** Decides single tools for one run of one agent. */
class ToolJudge {
  private readonly denials: ToolEntry[];
  private readonly settings: Settings;

  constructor(
    private readonly agent: Agent,
    private readonly call: Call,
    private readonly inBackground: boolean,
    private readonly ownServers: string[],
  ) {
    this.denials = effectiveDenials(agent.definition.options);
    this.settings = agent.session.settings();
  }

  judge(tool: string): Verdict {
    const denied = this.denial(tool);
    if (denied) return denied;
    const facts = TOOLS.get(tool);
    if (facts) return this.builtIn(tool, facts);
    const mcp = parseMcpName(tool);
    if (mcp) return this.mcp(mcp);
    if (this.agent.session.machine.known.tools.includes(tool)) return CONDITIONAL;
    return { outcome: RETIRED_TOOLS.has(tool) ? 'retired' : 'unknown' };
  }

  private denial(tool: string): Verdict | undefined {
    if (this.denials.length === 0 && this.settings.denials.length === 0) return undefined;
    const inFile = denialInFile(this.denials, tool);
    if (inFile) return { outcome: 'denied', deniedBy: inFile };
    const inSettings = denialInSettings(this.settings, tool);
    return inSettings && { outcome: 'denied-in-settings', deniedBy: inSettings };
  }

  private builtIn(tool: string, { reach, condition }: ToolFacts): Verdict {
    const { options } = this.agent.definition;
    const { runAs } = this.call;
    if (runAs !== 'main') {
      if (tool === 'ExitPlanMode' && options.permissionMode === 'plan') return GRANTED;
      if (reach === 'main') return { outcome: 'main-only' };
      const keepsIt = runAs === 'teammate' && TEAMMATE_KEEPS.includes(tool);
      if (reach === 'foreground' && this.inBackground && !keepsIt) return { outcome: 'foreground-only' };
      if (tool === 'Agent' && this.settings.variable('CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH')?.value === '1') {
        return { outcome: 'depth-limit' };
      }
    }
    if (tool === 'Monitor' && this.denial('Bash')) return { outcome: 'needs-bash' };
    if ((tool === 'Glob' || tool === 'Grep') && !denialInSettings(this.settings, 'Bash')) {
      const hasBash =
        !this.denial('Bash') && (options.inheritsTools || options.tools?.some(({ name }) => name === 'Bash'));
      if (hasBash) return { outcome: 'replaced-by-bash' };
      if (options.inheritsTools) return { outcome: 'only-when-listed' };
    }
    return condition ? CONDITIONAL : GRANTED;
  }

  private mcp({ server, tool }: McpName): Verdict {
    if (!/^[\w-]+$/.test(server) || (tool !== undefined && !/^[\w-]+$/.test(tool))) return { outcome: 'malformed-mcp' };
    if (this.ownServers.includes(server) || this.agent.session.servers(this.agent.tree.plugin).has(server))
      return GRANTED;
    return mayExistUnseen(this.agent, server) ? CONDITIONAL : { outcome: 'unconfigured-server' };
  }
}

function canonical(name: string): string {
  const mcp = parseMcpName(name);
  return mcp && mcp.tool === undefined && mcp.server !== '*' ? wholeServer(mcp.server) : name;
}

export function resolveTools(agent: Agent, call: Call = {}): ToolResolution {
  const { options } = agent.definition;
  const inherits = options.inheritsTools;
  const inBackground = runsInBackground(agent, call);
  const servers = resolveServers(agent, call);
  const ownServers = servers.filter(({ status }) => status === 'connected').map(({ key }) => key);
  const judge = new ToolJudge(agent, call, inBackground, ownServers);

  const decisions: ToolDecision[] = [];
  const decided = new Set<string>();
  const decide = (tool: string, origin: ToolDecision['origin'], entry?: ToolEntry) => {
    if (!entry && decided.has(tool)) return;
    decided.add(tool);
    const { outcome, deniedBy } = judge.judge(tool);
    decisions.push({ tool, origin, entry, outcome, deniedBy });
  };

  if (inherits) {
    for (const tool of TOOL_NAMES) decide(tool, 'inherited');
    for (const key of agent.session.servers(agent.tree.plugin).keys()) decide(wholeServer(key), 'inherited');
  } else for (const entry of options.tools ?? []) decide(canonical(entry.name), 'listed', entry);
  if (usesMemory(agent)) for (const tool of MEMORY_TOOLS) decide(tool, 'memory');
  // The main agent's list filters its own servers' tools too; a subagent's does not.
  if (inherits || call.runAs !== 'main') for (const key of ownServers) decide(wholeServer(key), 'mcpServers');
  if (call.runAs === 'teammate') for (const tool of TEAM_TOOLS) decide(tool, 'team');
  // A denial of one tool of a granted server is worth showing, though the server's other tools are unknown.
  for (const { name } of effectiveDenials(options)) {
    const mcp = parseMcpName(name);
    if (mcp?.tool && decided.has(wholeServer(mcp.server))) decide(name, 'inherited');
  }

  const granted = [...new Set(decisions.filter(({ outcome }) => outcome === 'granted').map(({ tool }) => tool))];
  const hasUnresolved = decisions.some(({ entry, outcome }) => entry && outcome !== 'denied');
  return {
    decisions,
    granted,
    servers,
    inBackground,
    isRefused: call.runAs !== 'main' && granted.length === 0 && hasUnresolved,
  };
}

/** What the agent can come to hold: what it is granted, and what it lists but only some machines have. */
export const withinReach = ({ decisions }: ToolResolution): ToolDecision[] =>
  decisions.filter(
    ({ outcome, origin }) =>
      outcome === 'granted' ||
      (origin === 'listed' && (outcome === 'conditional' || outcome === 'unconfigured-server')),
  );
