import { RETIRED_TOOLS, TEAM_TOOLS, TEAMMATE_KEEPS, TOOLS, type ToolFacts } from '../../spec/tools.ts';
import type { Agent } from '../agent.ts';
import type { PermissionRule } from '../context/permission-rules.ts';
import { type McpName, parseMcpName } from '../context/servers.ts';
import type { Settings } from '../context/settings.ts';
import type { ToolEntry } from '../load/tool-list.ts';
import type { Run } from './call.ts';
import { denialInFile, effectiveDenials } from './denials.ts';
import { barOnConfigured, mayExistUnseen } from './servers.ts';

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
  | 'blocked-server'
  | 'unconfigured-server';

export interface Verdict {
  /** `conditional`: it depends on the platform, a feature or a server that is out of sight. */
  outcome: 'granted' | 'conditional' | DropCause;
  deniedBy?: ToolEntry | PermissionRule;
}

const GRANTED: Verdict = { outcome: 'granted' };
const CONDITIONAL: Verdict = { outcome: 'conditional' };

interface Circumstances {
  run: Run;
  inBackground: boolean;
  inTerminal: boolean;
  /** The keys of the servers that its `mcpServers` connects. */
  ownServers: string[];
}

/** Decides single tools for one run of one agent. */
export class ToolJudge {
  private readonly agent: Agent;
  private readonly given: Circumstances;
  private readonly denials: ToolEntry[];
  private readonly settings: Settings;

  constructor(agent: Agent, given: Circumstances) {
    this.agent = agent;
    this.given = given;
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
    const inFile = denialInFile(this.denials, tool);
    const isSupplied = tool === 'SubagentHandback' || (this.given.run === 'teammate' && TEAM_TOOLS.includes(tool));
    if (inFile && !isSupplied) return { outcome: 'denied', deniedBy: inFile };
    const inSettings = this.settings.rules.denialOfTool(tool);
    return inSettings && { outcome: 'denied-in-settings', deniedBy: inSettings };
  }

  private builtIn(tool: string, { reach, condition }: ToolFacts): Verdict {
    const { options } = this.agent.definition;
    const { run, inBackground } = this.given;
    if (run === 'subagent' || run === 'teammate') {
      if (tool === 'ExitPlanMode' && options.permissionMode === 'plan') return GRANTED;
      if (reach === 'main') return { outcome: 'main-only' };
      const keepsIt = run === 'teammate' && TEAMMATE_KEEPS.includes(tool);
      if (reach === 'foreground' && inBackground && !keepsIt) return { outcome: 'foreground-only' };
      if (tool === 'Agent' && this.settings.variable('CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH')?.value === '1') {
        return { outcome: 'depth-limit' };
      }
    }
    const bashDenied = tool === 'Monitor' && this.denial('Bash');
    if (bashDenied) return { ...bashDenied, outcome: 'needs-bash' };
    if ((tool === 'Glob' || tool === 'Grep') && !this.settings.rules.denialOfTool('Bash')) {
      const hasBash =
        !this.denial('Bash') && (options.inheritsTools || options.tools?.some(({ name }) => name === 'Bash'));
      if (hasBash) return { outcome: 'replaced-by-bash' };
      if (options.inheritsTools) return { outcome: 'only-when-listed' };
    }
    return !condition || this.holds(condition) ? GRANTED : CONDITIONAL;
  }

  /** Whether the files and the environment show that a condition is met. */
  private holds(condition: NonNullable<ToolFacts['condition']>): boolean {
    if (condition === 'terminal') return this.given.inTerminal;
    if (condition === 'language-server')
      return this.agent.session.plugins.beside(this.agent.tree.plugin).some((plugin) => plugin.hasLanguageServer());
    if (condition !== 'todo-list' && condition !== 'task-tools') return false;
    const hasTodoList = this.settings.isOff('CLAUDE_CODE_ENABLE_TASKS');
    return this.settings.isOn('CLAUDE_CODE_ENABLE_TODO_TOOLS') && hasTodoList === (condition === 'todo-list');
  }

  private mcp({ server, tool }: McpName): Verdict {
    if (!/^[\w-]+$/.test(server) || (tool !== undefined && !/^[\w-]+$/.test(tool))) return { outcome: 'malformed-mcp' };
    if (this.given.ownServers.includes(server) || this.agent.session.servers(this.agent.tree.plugin).has(server))
      return GRANTED;
    if (barOnConfigured(this.agent, server)) return { outcome: 'blocked-server' };
    return mayExistUnseen(this.agent, server) ? CONDITIONAL : { outcome: 'unconfigured-server' };
  }
}
