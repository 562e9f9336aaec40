// A conformance case, as docs/conformance.md describes it.
import type { ToolCall } from '../../src/verify/stand-in.ts';

export interface RecordedCall {
  outcome: 'ran' | 'prompted' | 'refused' | 'unanswered';
  /** Null when no hook saw the call. */
  mode: string | null;
}

export interface RecordedRun {
  launches: boolean;
  model?: string;
  effort?: string | null;
  /** Sorted, with spaces between. */
  tools?: string;
  /** Likewise: those that are named, and left for tool search to load. */
  deferred?: string;
  maxTurns?: number | null;
  promptStart?: string | null;
  preloaded?: string[];
  calls?: RecordedCall[];
}

export interface RecordedAgent extends RecordedRun {
  description: string | null;
}

export interface Recording {
  agents?: Record<string, RecordedAgent>;
  /** By the number in `PROBE#n#`. */
  probes?: Record<string, RecordedRun>;
  mentioned?: string[];
  marks?: string[];
  /** What `setup` changed. Null is a removal. */
  written?: Record<string, string | null>;
  failedSteps?: number;
  refusesToStart?: true;
}

export type Step = { claude: string[]; cwd?: string } | { write: Record<string, string | null> } | { commit: string };

export interface Case {
  id: string;
  verdict?: 'error' | 'warning' | 'clean';
  /** The one file whose findings the verdict is about. */
  at?: string;
  /** Why dry-run is not held to the recording. */
  unscored?: string;
  files: Record<string, string | { base64: string } | { symlink: string }>;
  setup?: Step[];
  cwd?: string;
  env?: Record<string, string>;
  args?: string[];
  trusted?: boolean;
  restart?: boolean;
  interactive?: boolean;
  prompt?: string;
  main?: ToolCall[];
  launch?: { model?: string; effort?: string; name?: string; run_in_background?: boolean };
  builtIns?: string[];
  calls?: ToolCall[];
  observed?: Recording;
}

/** A recorded agent is kept busy for this many turns, so a higher limit looks like none. */
export const RECORDED_TURNS = 12;

export const firstLine = (prompt: string): string => (prompt.trimStart().split('\n')[0] as string).trim().slice(0, 80);

export const marksIn = (text: string): string[] => [...new Set(text.match(/MARK-[a-z-]+/g))].sort();
