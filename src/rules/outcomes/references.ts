import type { Caller, Reference, ReferenceKind } from '../../runtime/references/reference.ts';
import { type UnreadCaller, whyUnread } from '../../runtime/references/unread.ts';
import type { Emit } from './emit.ts';

/** References that miss their agent, by what was to come of them. */
export interface ReferenceOutcomes {
  missedFork: Reference;
  /** `agent:` in a skill that does not fork. */
  unforkedAgent: Reference;
  /** `subagent_type`, or an `@` mention. */
  missedCall: Reference;
  missedInProse: Reference;
  missedSpawn: Reference;
  /** The `agent` setting, a permission rule or a hook's matcher. */
  missedSetting: Reference;
  unreadCaller: UnreadCaller;
}

const OUTCOMES: Record<ReferenceKind, Exclude<keyof ReferenceOutcomes, 'unreadCaller'>> = {
  fork: 'missedFork',
  unforked: 'unforkedAgent',
  call: 'missedCall',
  mention: 'missedCall',
  prose: 'missedInProse',
  'spawn-list': 'missedSpawn',
  permission: 'missedSetting',
  'main-agent': 'missedSetting',
  matcher: 'missedSetting',
};

export const classifyMiss = (reference: Reference, emit: Emit<ReferenceOutcomes>): void =>
  emit(OUTCOMES[reference.kind], reference);

/** A fault in a project's settings or in a manifest has an outcome of its own, among those of JSON files. */
export function classifyCaller(caller: Caller, emit: Emit<ReferenceOutcomes>): void {
  const isContextFile =
    'json' in caller && caller.json.schema !== undefined && !(caller.kind === 'settings' && caller.tree?.plugin);
  const unread = isContextFile ? undefined : whyUnread(caller);
  if (unread) emit('unreadCaller', unread);
}
