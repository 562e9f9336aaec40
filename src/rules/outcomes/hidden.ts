import type { HiddenRun } from '../../parse/hidden-text.ts';
import { hiddenRunsIn } from '../../parse/hidden-text.ts';
import { positionsIn } from '../../text/range.ts';
import type { Group } from '../../text/values.ts';
import { groupBy } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import type { Emit } from './emit.ts';

export interface HiddenOutcomes {
  /** The runs of one line, so that a character between each two letters is one outcome. */
  hiddenText: { text: string; runs: Group<HiddenRun> };
}

export function classifyCharacters({ markdown, outline }: AgentContext, emit: Emit<HiddenOutcomes>): void {
  if (!markdown || !outline.mayHideText()) return;
  const text = markdown.source.text();
  const positionAt = positionsIn(text);
  for (const runs of groupBy(hiddenRunsIn(text), ({ start }) => positionAt(start).line).values())
    emit('hiddenText', { text, runs });
}
