import type { Agent } from '../agent.ts';

export interface SkillCall {
  name: string;
  model?: string;
  effort?: string | number;
  /** The skill's `agent`, when no agent answers to it and the default one runs instead. */
  missedAgent?: string;
}

/** How an agent is run. */
export interface Call {
  /** How Claude Code was started. `terminal` when left out, unless the call asks for the foreground. */
  session?: 'terminal' | 'headless';
  /** `subagent` when left out. `main` is `claude --agent`; `fork` is a subagent in a session with fork mode on. */
  runAs?: 'subagent' | 'main' | 'teammate' | 'fork';
  /** The Agent tool call sets `run_in_background: false`. */
  foreground?: boolean;
  /** The Agent tool call's `model`. */
  callModel?: string;
  /** The Agent tool call's `effort`. */
  callEffort?: string;
  /** It is started by a skill with `context: fork`, not by the Agent tool. */
  skill?: SkillCall;
  /** The folder has not been trusted. */
  untrusted?: boolean;
}

/** The launch in which an agent has the most tools. */
export const IN_FOREGROUND: Call = { foreground: true };

export const sessionKindOf = ({ session, foreground }: Call): NonNullable<Call['session']> =>
  session ?? (foreground ? 'headless' : 'terminal');

/** A `teammate` runs in the lead's process, and a `pane` is a teammate with a Claude Code of its own. */
export type Run = 'subagent' | 'main' | 'teammate' | 'pane';

export function runOf({ session }: Agent, call: Call): Run {
  if (call.runAs === 'main') return 'main';
  if (call.runAs !== 'teammate' || call.session === 'headless') return 'subagent';
  const settings = session.settings();
  const mode = settings.text('teammateMode')?.value;
  return mode === 'tmux' || mode === 'iterm2' || (mode === 'auto' && settings.variable('TMUX')) ? 'pane' : 'teammate';
}

/** The fields that only some kinds of run apply. Source: observed. */
const APPLIED_BY = {
  effort: ['subagent', 'teammate'],
  hooks: ['subagent', 'main', 'pane'],
  initialPrompt: ['main'],
  isolation: ['subagent'],
  maxTurns: ['subagent'],
  mcpServers: ['subagent', 'main'],
  omitClaudeMd: ['subagent'],
  permissionMode: ['subagent'],
  skills: ['subagent'],
} satisfies Record<string, Run[]>;

export const applies = (field: keyof typeof APPLIED_BY, run: Run): boolean =>
  (APPLIED_BY[field] as Run[]).includes(run);

/** Hooks and inline servers that came with a folder wait until the folder is trusted. */
export const isDistrusted = ({ definition }: Agent, call: Call): boolean =>
  call.untrusted === true && (definition.scope === 'project' || definition.scope === 'add-dir');
