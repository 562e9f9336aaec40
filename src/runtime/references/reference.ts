import type { Locatable } from '../../parse/place.ts';
import type { Range } from '../../text/range.ts';
import type { Agent } from '../agent.ts';
import type { Claim } from '../context/names.ts';
import type { Session } from '../context/session.ts';
import type { Skill } from '../context/skills.ts';
import type { ContextFile } from '../load/loader.ts';
import type { MarkdownFile } from '../load/markdown-file.ts';
import type { AgentTree } from '../load/tree.ts';

/** Where a name is looked up. */
export interface Viewpoint {
  session: Session;
  /** The agents that ship with the caller, which it can count on even where they are not installed. */
  tree?: AgentTree;
}

/** A file that can name agents. A command is a `skill`, and `instructions` are CLAUDE.md and its like. */
export type Caller = Viewpoint & { path: string } & (
    | { kind: 'agent'; agent: Agent }
    | { kind: 'skill'; skill: Skill; file: MarkdownFile }
    | { kind: 'instructions'; file: MarkdownFile }
    | { kind: 'settings' | 'hooks'; json: ContextFile }
  );

export type ReferenceKind =
  /** `agent:` in a skill that has `context: fork`. */
  | 'fork'
  /** `agent:` in one that has not, which starts nothing. */
  | 'unforked'
  /** `subagent_type`. */
  | 'call'
  /** `@agent-x` or `@"x (agent)"`. */
  | 'mention'
  /** "Use the x agent". */
  | 'prose'
  /** `Agent(x)` in an agent's `tools`. */
  | 'spawn-list'
  /** `Agent(x)` in settings, a skill's `allowed-tools` or an agent's `disallowedTools`. */
  | 'permission'
  /** The `agent` setting. */
  | 'main-agent'
  /** A name in the matcher of a `SubagentStart` or `SubagentStop` hook. */
  | 'matcher';

/** An agent that can be called. */
export interface Target {
  id: string;
  /** Undefined for a built-in agent. */
  claim?: Claim;
}

/** How a name differs from the id that was meant. `spelling` is case, separators, or a prefix that is nearly right. */
export type Slip = 'no-prefix' | 'spelling' | 'file-name' | 'typo';

export type Outcome =
  | { kind: 'found'; target: Target }
  /** A plugin gives its own agent's name without the prefix, and another agent answers to it. */
  | { kind: 'captured'; target: Target; meant: Target }
  /** It may exist out of sight: under `known.agents`, or in a plugin whose files are not here. */
  | { kind: 'unseen' }
  | { kind: 'ambiguous'; candidates: Target[] }
  | { kind: 'near-miss'; slip: Slip; candidates: Target[] }
  /** A file has that name, and Claude Code does not load it. */
  | { kind: 'skipped'; claim: Claim }
  | { kind: 'missing' };

/** A name as it stands in a file. */
export interface Occurrence {
  kind: ReferenceKind;
  name: string;
  document: Locatable;
  /** Of the name alone, or of the whole value where escapes spell the name differently. */
  range(): Range;
  /** An `example` may be made up, and a `counter-example` is wrong on purpose. */
  illustrates?: 'example' | 'counter-example';
  /** For a matcher that is a pattern, which ids it fits. */
  matches?(id: string): boolean;
}

export interface Reference extends Occurrence {
  caller: Caller;
  outcome: Outcome;
}

/** The one agent that a name stands for, though it may not reach it. */
export function meantBy(outcome: Outcome): Target | undefined {
  if (outcome.kind === 'found') return outcome.target;
  const isSure = outcome.kind === 'near-miss' && outcome.slip !== 'typo' && outcome.candidates.length === 1;
  return isSure ? outcome.candidates[0] : outcome.kind === 'captured' ? outcome.target : undefined;
}

/** The agent that answers to the name, if one does. */
export const targetOf = (outcome: Outcome): Target | undefined =>
  outcome.kind === 'found' || outcome.kind === 'captured' ? outcome.target : undefined;
