import { parseMcpName, serverKey } from '../../runtime/context/servers.ts';
import type { ToolEntry } from '../../runtime/load/tool-list.ts';
import { isWildcard } from '../../runtime/load/tool-list.ts';
import { RETIRED_TOOLS, TOOLS } from '../../spec/tools.ts';
import type { AgentContext } from '../context.ts';
import { correctTool, isMcpLike, meantServer } from '../support/tool-names.ts';
import type { Emit } from './emit.ts';
import type { SpellingOutcomes } from './spelling.ts';
import { classifySpelling, narrows } from './spelling.ts';

export interface DenialOutcomes extends SpellingOutcomes {
  /** A lone `*` makes Claude Code ignore the whole list. */
  voidedDenials: { wildcard: ToolEntry; hasOthers: boolean };
  patternDenial: ToolEntry;
  retiredDenial: { entry: ToolEntry; successor: string };
  misspeltDenial: { entry: ToolEntry; meant: string };
  unknownDenial: ToolEntry;
  /** It sets out to deny one use of a tool, and removes the tool. */
  narrowedDenial: ToolEntry;
  /** Denying a server that only some people have is sound, so only a likely slip has an outcome. */
  misspeltServerDenial: { entry: ToolEntry; key: string; meant: string };
}

function classifyUnknownName(entry: ToolEntry, emit: Emit<DenialOutcomes>): void {
  const successor = RETIRED_TOOLS.get(entry.name);
  const meant = correctTool(entry.typedName);
  if (entry.name.includes('*')) emit('patternDenial', entry);
  else if (successor) emit('retiredDenial', { entry, successor });
  else if (meant) emit('misspeltDenial', { entry, meant });
  else emit('unknownDenial', entry);
}

function classifyServerName({ agent }: AgentContext, entry: ToolEntry, emit: Emit<DenialOutcomes>): void {
  const key = parseMcpName(entry.name)?.server;
  if (!key || key !== serverKey(key) || agent.session.servers(agent.tree.plugin).has(key)) return;
  const meant = meantServer(agent, key);
  if (meant) emit('misspeltServerDenial', { entry, key, meant });
}

/** Classifies each entry of `disallowedTools`. */
export function classifyDenials(context: AgentContext, emit: Emit<DenialOutcomes>): void {
  const entries = context.definition.options.disallowedTools;
  const isAsWritten = !context.isDamagedByRepair('disallowedTools');
  const wildcard = entries.find(isWildcard);
  if (wildcard && isAsWritten) emit('voidedDenials', { wildcard, hasOthers: entries.length > 1 });
  for (const entry of entries) {
    const { name } = entry;
    classifySpelling(context, entry, 'disallowedTools', emit);
    if (TOOLS.has(name)) {
      if (narrows(entry)) emit('narrowedDenial', entry);
    } else if (isMcpLike(name)) classifyServerName(context, entry, emit);
    else if (isAsWritten && !wildcard && !context.known.tools.includes(name)) classifyUnknownName(entry, emit);
  }
}
