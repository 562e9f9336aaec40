import { printablePrompt } from '../../engine/masking.ts';
import { LEADS_OUT } from '../../host/boundary.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import { canonicalMode, isLooser } from '../../runtime/resolve/permission-mode.ts';
import { refusalReason } from '../../runtime/resolve/reasons.ts';
import type { Resolution } from '../../runtime/resolve/resolution.ts';
import { UsageError } from '../../text/usage-error.ts';
import { code } from '../../text/words.ts';
import type { InvocationRequest } from '../invocation.ts';

export interface HandOffRequest extends InvocationRequest {
  maxBudgetUsd?: number;
  /** In place of the agent's own limit; `headless` only. */
  maxTurns?: number;
  timeoutSec?: number;
  /** A session to continue. */
  resume?: string;
  /** Run on the logged-in subscription rather than an API key; `headless` only. */
  subscription?: boolean;
}

/** What the target cannot express, in words. */
export interface Noted {
  notes: string[];
}

/** Dollars; an agent that can change things tends to work for longer. */
export const usualBudget = (readsOnly: boolean): number => (readsOnly ? 1.5 : 4);

export function requireLaunch(launch: Resolution): void {
  const refusal = refusalReason(launch);
  if (refusal)
    throw new UsageError(
      `${code(launch.agent.definition.id)} does not launch, so there is nothing to hand off: ${refusal}.`,
    );
}

export function requirePrompt({ prompt }: HandOffRequest, target: string): string {
  if (!prompt?.trim())
    throw new UsageError(`--as ${target} needs the task: agentlint dry-run AGENT PROMPT --as ${target}`);
  return prompt;
}

/** The agent's own prompt, for a runner that cannot read its file. */
export function promptToCarry(definition: Definition): string {
  if (definition.document.source.leadsOut)
    throw new UsageError(
      `The prompt of ${code(definition.id)} is not handed off, because ${LEADS_OUT}. Name the real file in place of the agent.`,
    );
  return printablePrompt(definition);
}

/** The stricter of the mode that the agent asks for and the one that it gets. Undefined when it asks for none. */
export function modeToCarry({ agent, mode: { mode } }: Resolution): string | undefined {
  const { permissionMode } = agent.definition.options;
  const asked = permissionMode && canonicalMode(permissionMode);
  return asked && isLooser(asked, mode) ? mode : asked;
}

export const MASKED_NOTE = 'Values shown as *** are masked; put them back before use.';

export const notesWhere = (candidates: [applies: unknown, note: string][]): string[] =>
  candidates.flatMap(([applies, note]) => (applies ? note : []));
