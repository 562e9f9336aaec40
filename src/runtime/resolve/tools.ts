import { MEMORY_TOOLS, TEAM_TOOLS, TOOL_NAMES } from '../../spec/tools.ts';
import { remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import { parseMcpName, wholeServer } from '../context/servers.ts';
import type { Session } from '../context/session.ts';
import type { ToolEntry } from '../load/tool-list.ts';
import { type Call, type Run, runOf, sessionKindOf } from './call.ts';
import { effectiveDenials } from './denials.ts';
import { usesMemory } from './memory.ts';
import { parentMode } from './permission-mode.ts';
import { resolveServers, type ServerDecision } from './servers.ts';
import { ToolJudge, type Verdict } from './tool-judge.ts';

export interface ToolDecision extends Verdict {
  /** A whole MCP server is `mcp__server__*`. */
  tool: string;
  origin: 'listed' | 'inherited' | 'memory' | 'mcpServers' | 'team' | 'auto';
  entry?: ToolEntry;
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

const FORK_MODE = 'CLAUDE_CODE_FORK_SUBAGENT';

function runsInBackground({ definition, session }: Agent, call: Call, run: Run): boolean {
  const settings = session.settings();
  if (run === 'main' || run === 'pane' || settings.isOn('CLAUDE_CODE_DISABLE_BACKGROUND_TASKS')) return false;
  if (!call.foreground || call.runAs === 'fork' || run === 'teammate' || definition.options.background) return true;
  // Fork mode takes the choice away, and a terminal has it on.
  return sessionKindOf(call) === 'terminal' ? !settings.isOff(FORK_MODE) : settings.isOn(FORK_MODE);
}

function canonical(name: string): string {
  const mcp = parseMcpName(name);
  return mcp && mcp.tool === undefined && mcp.server !== '*' ? wholeServer(mcp.server) : name;
}

function decideTools(agent: Agent, call: Call): ToolResolution {
  const { options } = agent.definition;
  const inherits = options.inheritsTools;
  const run = runOf(agent, call);
  const inBackground = runsInBackground(agent, call, run);
  const servers = resolveServers(agent, call, run);
  const ownServers = servers.filter(({ status }) => status === 'connected').map(({ key }) => key);
  const judge = new ToolJudge(agent, { run, inBackground, ownServers, inTerminal: sessionKindOf(call) === 'terminal' });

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
  if (inherits || run !== 'main') for (const key of ownServers) decide(wholeServer(key), 'mcpServers');
  if (run === 'teammate') for (const tool of TEAM_TOOLS) decide(tool, 'team');
  if (run === 'subagent' && parentMode(agent.session, call).mode === 'auto') decide('SubagentHandback', 'auto');
  // A denial of one tool of a granted server is worth showing, though the server's other tools are unknown.
  for (const { name } of effectiveDenials(options)) {
    const mcp = parseMcpName(name);
    if (mcp?.tool && decided.has(wholeServer(mcp.server))) decide(name, 'inherited');
  }

  const granted = [...new Set(decisions.filter(({ outcome }) => outcome === 'granted').map(({ tool }) => tool))];
  const hasOwn = decisions.some(({ origin, outcome }) => outcome === 'granted' && origin !== 'auto');
  const hasUnresolved = decisions.some(({ entry, outcome }) => entry && outcome !== 'denied');
  // With tool search on, its tool resolves even where there is nothing to search for.
  const searches = () => decided.has('ToolSearch') && agent.session.settings().isOn('ENABLE_TOOL_SEARCH');
  return {
    decisions,
    granted,
    servers,
    inBackground,
    isRefused: run === 'subagent' && !hasOwn && hasUnresolved && !searches(),
  };
}

/** Answers by their inputs, one level for each. Equal lists of tools are one array. */
type Answers = Map<unknown, Answers | ToolResolution>;

const shared = new WeakMap<Session, Answers>();
const noAnswers = (): Answers => new Map();

/** Agents tend to say the same about their tools, and then share one answer. */
export function resolveTools(agent: Agent, call: Call): ToolResolution {
  const { definition, tree, session } = agent;
  const { options, scope, isHollow } = definition;
  if (options.mcpServers.length > 0) return decideTools(agent, call);
  const { memory, permissionMode, background, disallowedTools } = options;
  const inputs = [
    scope,
    isHollow,
    call.session,
    call.runAs,
    call.foreground,
    background,
    memory,
    permissionMode,
    tree.plugin,
    disallowedTools,
  ];
  let answers = remember(shared, session, noAnswers);
  for (let index = 0; index < inputs.length; index++) answers = remember(answers, inputs[index], noAnswers) as Answers;
  return remember(answers, options.tools, () => decideTools(agent, call)) as ToolResolution;
}

/** What the agent can come to hold: what it is granted, and what it lists but only some machines have. */
export const withinReach = ({ decisions }: ToolResolution): ToolDecision[] =>
  decisions.filter(
    ({ outcome, origin }) =>
      outcome === 'granted' ||
      (origin === 'listed' && (outcome === 'conditional' || outcome === 'unconfigured-server')),
  );
