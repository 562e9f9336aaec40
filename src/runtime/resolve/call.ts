/** How an agent is run. */
export interface Call {
  /** `subagent` when left out. `main` is `claude --agent`; `fork` is a subagent in a session with fork mode on. */
  runAs?: 'subagent' | 'main' | 'teammate' | 'fork';
  /** The Agent tool call sets `run_in_background: false`. */
  foreground?: boolean;
  /** The Agent tool call's `model`. */
  callModel?: string;
  /** The folder has not been trusted. */
  untrusted?: boolean;
}
