import type { Foreign } from '../../runtime/foreign/foreign.ts';
import type { Difference } from '../../runtime/readers/difference.ts';
import type { Grant, ReaderFile } from '../../runtime/readers/reader.ts';
import type { ReaderView } from '../../runtime/readers/view.ts';
import type { AgentContext, Policy } from '../context.ts';
import type { Emit } from './emit.ts';

export type DifferingView = ReaderView & { grant: Grant; difference: Difference };
export type ReplacedView = ReaderView & { standing: { by: ReaderFile } };

/** Each carries all the readers that it holds for. */
export interface ReaderOutcomes {
  /** Written for another program. This stands for every field that `changes` names. */
  foreignFile: Foreign;
  gainsInReaders: DifferingView[];
  losesInReaders: DifferingView[];
  rejectedByReaders: ReaderView[];
  replacedInReaders: ReplacedView[];
  /** The readers in which something runs under the agent's name, whether or not Claude Code loads it. */
  underPolicyInReaders: { policy: Policy; views: ReaderView[] };
}

export function classifyPolicyInReaders({ readers, preferences }: AgentContext, emit: Emit<ReaderOutcomes>): void {
  const views = readers.filter(({ loads }) => loads);
  if (views.length > 0) emit('underPolicyInReaders', { policy: preferences.policy, views });
}

/** Only for an agent that runs in Claude Code: one that does not has a finding already, and nothing to differ from. */
export function classifyInReaders({ readers, launch, agent }: AgentContext, emit: Emit<ReaderOutcomes>): void {
  if (launch.standing.status !== 'active' || launch.tools.isRefused) return;
  const isInProject = agent.tree.scope === 'project' && !agent.tree.isLoose;
  const rejected = readers.filter(
    ({ standing: { status } }) => status === 'rejected' || (status === 'unread' && isInProject),
  );
  if (rejected.length > 0) emit('rejectedByReaders', rejected);
  const replaced = readers.filter((view): view is ReplacedView => view.standing.status === 'replaced');
  if (replaced.length > 0) emit('replacedInReaders', replaced);

  const running = readers.filter(
    (view): view is DifferingView => view.standing.status !== 'replaced' && !!view.difference,
  );
  const gaining = running.filter(({ difference }) => difference.gained.length > 0);
  if (gaining.length > 0) emit('gainsInReaders', gaining);
  const losing = running.filter(({ difference }) => difference.lost.length > 0);
  if (losing.length > 0) emit('losesInReaders', losing);
}
