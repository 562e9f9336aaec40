// Sources: observed on the release in release.ts; the tools reference and sub-agents docs for tools that the
// recorded installation lacks.

export type Access = 'read' | 'write' | 'shell' | 'network' | 'mcp';

export interface ToolFacts {
  /** Which runs can have it: any, only those not in the background, or only the main conversation. */
  reach: 'background' | 'foreground' | 'main';
  access?: Access;
  /** Set when the tool exists only on some platforms or behind a feature. */
  condition?: string;
}

const FEATURE = 'where the feature is on';
const TASK_TOOLS = 'in sessions that have the task tools';
const MCP_RESOURCES = 'when an MCP server offers resources';
const INTERACTIVE = 'in interactive sessions';

export const TOOLS: ReadonlyMap<string, ToolFacts> = new Map(
  Object.entries<ToolFacts>({
    Agent: { reach: 'background' },
    Artifact: { reach: 'background', condition: FEATURE },
    AskUserQuestion: { reach: 'main', condition: INTERACTIVE },
    Bash: { reach: 'background', access: 'shell' },
    CronCreate: { reach: 'foreground' },
    CronDelete: { reach: 'foreground' },
    CronList: { reach: 'foreground' },
    Edit: { reach: 'background', access: 'write' },
    EndConversation: { reach: 'main', condition: FEATURE },
    EnterPlanMode: { reach: 'main', condition: INTERACTIVE },
    EnterWorktree: { reach: 'background' },
    ExitPlanMode: { reach: 'main', condition: INTERACTIVE },
    ExitWorktree: { reach: 'background' },
    Glob: { reach: 'background', access: 'read' },
    Grep: { reach: 'background', access: 'read' },
    ListAgents: { reach: 'foreground' },
    ListMcpResourcesTool: { reach: 'foreground', condition: MCP_RESOURCES },
    LSP: { reach: 'background', access: 'read', condition: 'with a language server plugin' },
    Monitor: { reach: 'background', access: 'shell' },
    NotebookEdit: { reach: 'background', access: 'write' },
    PowerShell: { reach: 'background', access: 'shell', condition: 'on Windows, or where it is switched on' },
    PushNotification: { reach: 'foreground', condition: FEATURE },
    Read: { reach: 'background', access: 'read' },
    ReadMcpResourceTool: { reach: 'foreground', condition: MCP_RESOURCES },
    RemoteTrigger: { reach: 'foreground', condition: FEATURE },
    ReportFindings: { reach: 'foreground' },
    ScheduleWakeup: { reach: 'main' },
    SendMessage: { reach: 'background' },
    SendUserFile: { reach: 'foreground', condition: FEATURE },
    Skill: { reach: 'background' },
    TaskCreate: { reach: 'foreground', condition: TASK_TOOLS },
    TaskGet: { reach: 'foreground', condition: TASK_TOOLS },
    TaskList: { reach: 'foreground', condition: TASK_TOOLS },
    TaskOutput: { reach: 'main', condition: FEATURE },
    TaskStop: { reach: 'background' },
    TaskUpdate: { reach: 'foreground', condition: TASK_TOOLS },
    TodoWrite: { reach: 'background', condition: 'in sessions that have the to-do list' },
    ToolSearch: { reach: 'background', condition: 'when tool search is on' },
    WaitForMcpServers: { reach: 'main', condition: FEATURE },
    WebFetch: { reach: 'background', access: 'network' },
    WebSearch: { reach: 'background', access: 'network' },
    Workflow: { reach: 'main' },
    Write: { reach: 'background', access: 'write' },
  }),
);

export const TOOL_NAMES: readonly string[] = [...TOOLS.keys()];

/** Old names that still work. */
export const RENAMED_TOOLS: ReadonlyMap<string, string> = new Map([
  ['Task', 'Agent'],
  ['KillShell', 'TaskStop'],
  ['KillBash', 'TaskStop'],
]);

export const currentName = (tool: string): string => RENAMED_TOOLS.get(tool) ?? tool;

/** Old names that grant nothing, each with the tool that does the job now. */
export const RETIRED_TOOLS: ReadonlyMap<string, string> = new Map([
  ['LS', 'Glob'],
  ['MultiEdit', 'Edit'],
  ['NotebookRead', 'Read'],
  ['TodoRead', 'TodoWrite'],
  ['BashOutput', 'Read'],
  ['SlashCommand', 'Skill'],
]);

export const MEMORY_TOOLS: readonly string[] = ['Read', 'Write', 'Edit'];

/** What a teammate has whatever `tools` says, and what it keeps although it runs in the background. */
export const TEAM_TOOLS: readonly string[] = ['SendMessage', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate'];
export const TEAMMATE_KEEPS: readonly string[] = [...TEAM_TOOLS, 'CronCreate', 'CronDelete', 'CronList'];

/** Servers that Claude Code or a claude.ai account supplies, so no file on disk names them. */
export const SUPPLIED_SERVER = /^(?:ide|claude-in-chrome|computer-use|claude_ai_.+)$/;

export const accessOf = (tool: string): Access | undefined =>
  tool.startsWith('mcp__') ? 'mcp' : TOOLS.get(tool)?.access;
