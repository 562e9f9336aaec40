import type { Place } from '../../parse/place.ts';
import type { ServerBar } from '../../runtime/context/server-policy.ts';
import type { ServerEntry } from '../../runtime/load/options.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import type { AgentContext } from '../context.ts';
import { issuesIn } from '../support/issues.ts';
import type { Emit } from './emit.ts';

export interface ServerOutcomes {
  malformedServer: SchemaIssue;
  /** A name that nothing configures. */
  unknownServer: ServerEntry;
  barredServer: { at: Place; name: string; bar: ServerBar };
  inlineServer: Required<ServerEntry>;
}

/** Classifies each entry of `mcpServers`. */
export function classifyServers(context: AgentContext, emit: Emit<ServerOutcomes>): void {
  if (context.inPlugin) return;
  for (const issue of issuesIn(context, 'mcpServers')) emit('malformedServer', issue);
  for (const { entry, status, bar } of context.tools.servers) {
    if (bar) emit('barredServer', { at: { path: entry.path }, name: entry.name, bar });
    if (entry.inline) emit('inlineServer', { ...entry, inline: entry.inline });
    else if (status === 'unknown') emit('unknownServer', entry);
  }
}
