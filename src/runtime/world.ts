import type { Access } from '../spec/tools.ts';

/** Names that exist where agentlint cannot see them. */
export interface Known {
  tools: readonly string[];
  models: readonly string[];
  mcpServers: readonly string[];
  skills: readonly string[];
  agents: readonly string[];
  keys: readonly string[];
  hookEvents: readonly string[];
  /** What MCP servers do, by the key that tool names use, or by a single tool's name. */
  serverAccess: ReadonlyMap<string, readonly Access[]>;
}

export const NOTHING_KNOWN: Known = {
  tools: [],
  models: [],
  mcpServers: [],
  skills: [],
  agents: [],
  keys: [],
  hookEvents: [],
  serverAccess: new Map(),
};

/** How Claude Code is started. The first six are its own flags, with its meaning. */
export interface World {
  pluginDir?: readonly string[];
  addDir?: readonly string[];
  /** JSON, or the path of a JSON file. */
  agents?: string;
  /** Each is JSON, or the path of a JSON file. */
  mcpConfig?: readonly string[];
  model?: string;
  permissionMode?: string;
  /** Take the folder as not trusted, whatever `~/.claude.json` says. */
  untrusted?: boolean;
  /** True also reports on personal agents; false leaves the home folder unread. Otherwise they are context. */
  user?: boolean;
}

/** Highest precedence first. */
export type Scope = 'managed' | 'flag' | 'project' | 'add-dir' | 'user' | 'plugin' | 'built-in';

export interface AgentFolder {
  path: string;
  scope: Scope;
}

/** Why a file is not reported on: the entry of `ignore`, and the configuration that has it. */
export interface Exclusion {
  glob: string;
  file: string;
}
