import { relativeTo } from '../host/paths.ts';
import type { Session } from '../runtime/context/session.ts';
import type { ReaderId } from '../runtime/readers/reader.ts';
import { describeDifference, describeStanding, evidenceFor, GRANT_WORDS } from '../runtime/readers/reasons.ts';
import type { ReaderStanding, ReaderView } from '../runtime/readers/view.ts';
import { showPathOf } from '../runtime/show-path.ts';
import type { Access } from '../spec/tools.ts';
import { maskName, maskText, withoutTokens } from '../text/mask.ts';

/** One file in another program that reads it. */
export interface InReader {
  reader: ReaderId;
  status: ReaderStanding['status'];
  /** Why it does not simply load. */
  reason: string | null;
  /** `inherit` for the parent's. For a replaced file, this and the access are those of its replacement. */
  model: string | null;
  access: Access[];
  /** Kinds of access that it may or may not have: no recording or document settles them. */
  unsettledAccess: Access[];
}

export interface ReaderInvocation extends InReader {
  agent: string;
  file: string;
  /** `observed` when the real program was recorded, and `read` when this rests on its docs or source. */
  evidence: 'observed' | 'read';
  basis: string;
  /** Null when that is not known. */
  loads: boolean | null;
  /** Whether this file runs when the model calls the agent; null when that is not known. */
  launches: boolean | null;
  /** In the program's own names; `*` is every tool of the parent. */
  tools: string[];
  toolsReason: string | null;
  /** Entries of `tools` that give nothing there. */
  droppedEntries: string[];
  /** Kinds of access beyond, and short of, what it has in Claude Code. */
  gains: Access[];
  losses: Access[];
  /** Those and the other differences, in words. */
  differences: string[];
}

export function describeInReader(
  { reader, standing, grant, access, unsettled }: ReaderView,
  session: Session,
): InReader {
  return {
    reader: reader.id,
    status: standing.status,
    reason: describeStanding(standing, (file) => showPathOf(session.machine, file)) ?? null,
    model: grant ? maskText(grant.model ?? 'inherit') : null,
    access,
    unsettledAccess: unsettled,
  };
}

export function describeReaderInvocation(
  name: string,
  file: string,
  view: ReaderView,
  session: Session,
): ReaderInvocation {
  const { reader, standing, grant, difference } = view;
  const isOpen = standing.status === 'open';
  return withoutTokens({
    agent: maskName(name),
    file: relativeTo(session.machine.host.cwd, file),
    ...describeInReader(view, session),
    evidence: reader.evidence.kind,
    basis: evidenceFor(reader),
    loads: isOpen ? null : standing.status === 'loads' || standing.status === 'manual',
    launches: isOpen ? null : standing.status === 'loads',
    tools: grant?.tools ?? [],
    toolsReason: grant ? GRANT_WORDS[grant.cause] : null,
    droppedEntries: grant?.dropped.map((entry) => maskText(entry)) ?? [],
    gains: difference?.gained.map(({ access }) => access) ?? [],
    losses: difference?.lost ?? [],
    differences: describeDifference(view),
  });
}
