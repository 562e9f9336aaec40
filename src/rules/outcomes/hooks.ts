import type { Definition } from '../../runtime/load/definition.ts';
import { findStrayGuard, isFatalHookIssue } from '../../runtime/load/guard-hooks.ts';
import { headerScripts } from '../../runtime/resolve/files.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import type { ValuePath } from '../../text/values.ts';
import { groupBy } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import { issuesIn } from '../support/issues.ts';
import type { Emit } from './emit.ts';
import { classifyScript, type ScriptOutcomes } from './scripts.ts';

export interface HookOutcomes extends ScriptOutcomes {
  /** What looks like a guard hook stands where it is never read, so the agent is skipped. */
  strayGuard: ValuePath;
  unknownHookEvent: { issue: SchemaIssue; event: string };
  malformedHook: { issue: SchemaIssue; isFatal: boolean };
  /** Once for each well-formed group that does not match everything. */
  hookMatcher: { event: string; matcher: string; path: ValuePath };
}

export const strayGuardOf = ({ skipped, fields }: Definition): ValuePath | undefined =>
  skipped && findStrayGuard(fields);

export function classifyHooks(context: AgentContext, emit: Emit<HookOutcomes>): void {
  const { agent, definition, known } = context;
  if (context.inPlugin) return;

  const stray = strayGuardOf(definition);
  if (stray) emit('strayGuard', stray);
  for (const issue of issuesIn(context, 'hooks')) {
    if (stray?.[0] === 'hooks' && stray[1] === issue.path[1]) continue;
    const event = String(issue.path[1]);
    if (issue.kind !== 'unknown-key') emit('malformedHook', { issue, isFatal: isFatalHookIssue(issue) });
    else if (!known.hookEvents.includes(event)) emit('unknownHookEvent', { issue, event });
  }

  const { hooks } = definition.options;
  for (const [{ event, matcher, path }] of groupBy(hooks, (hook) => hook.path.slice(1, 3).join()).values())
    if (matcher && matcher !== '*') emit('hookMatcher', { event, matcher, path: [...path.slice(0, 3), 'matcher'] });
  for (const outcome of headerScripts(agent)) classifyScript(outcome, definition.document, emit);
}
