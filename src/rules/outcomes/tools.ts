import { parseMcpName, serverKey } from '../../runtime/context/servers.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { ToolEntry } from '../../runtime/load/tool-list.ts';
import { isWildcard } from '../../runtime/load/tool-list.ts';
import { isAlsoMainAgent } from '../../runtime/resolve/main-agent.ts';
import { barOnConfigured, unseenPluginOf } from '../../runtime/resolve/servers.ts';
import type { ToolDecision } from '../../runtime/resolve/tools.ts';
import { TOOLS } from '../../spec/tools.ts';
import type { Group } from '../../text/values.ts';
import { asList, groupBy, isRecord, isString } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import { issuesIn } from '../support/issues.ts';
import { correctTool, isMcpLike } from '../support/tool-names.ts';
import type { Emit } from './emit.ts';
import type { LaunchOutcomes } from './launch.ts';
import type { ServerOutcomes } from './servers.ts';
import type { SpellingOutcomes } from './spelling.ts';
import { classifySpelling, narrows } from './spelling.ts';

type Listed = ToolDecision & { entry: ToolEntry };

export interface ToolOutcomes
  extends SpellingOutcomes,
    Pick<LaunchOutcomes, 'restsOnAbsentPlugin'>,
    Pick<ServerOutcomes, 'barredServer'> {
  emptyTools: Definition;
  wildcardAmongTools: ToolEntry;
  /** Nothing resolves, and no single entry is to blame. */
  noUsableTools: Listed[];
  misspeltTool: { entry: ToolEntry; meant: string };
  unknownTool: ToolEntry;
  retiredTool: ToolEntry;
  mainOnlyTool: ToolEntry;
  foregroundOnlyTool: ToolEntry;
  listedAndDenied: Listed;
  /** All the entries that name one server. */
  toolsOfUnknownServer: { key: string; entries: Group<ToolEntry> };
  /** All the entries that set out to narrow one tool, which is granted whole. */
  narrowedGrant: { name: string; entries: Group<ToolEntry> };
  /** `Agent(a, b)` narrows only the main agent, and nothing shows that this is run as one. */
  spawnListInSubagent: ToolEntry;
}

const explainsRefusal = ({ tool, outcome, entry }: Listed): boolean =>
  outcome === 'unknown' ? correctTool(entry.typedName) !== undefined : outcome === 'conditional' && !TOOLS.has(tool);

function classifyLoss(context: AgentContext, decision: Listed, emit: Emit<ToolOutcomes>): void {
  const { entry, outcome, deniedBy } = decision;
  switch (outcome) {
    case 'unknown': {
      const meant = correctTool(entry.typedName);
      if (meant) emit('misspeltTool', { entry, meant });
      else if (!isMcpLike(entry.name) && !context.isDamagedByRepair('tools')) emit('unknownTool', entry);
      return;
    }
    case 'conditional': {
      const plugin = unseenPluginOf(context.agent, parseMcpName(entry.name)?.server ?? '');
      if (plugin) emit('restsOnAbsentPlugin', { entry, plugin });
      return;
    }
    case 'blocked-server': {
      const name = parseMcpName(entry.name)?.server ?? '';
      const bar = barOnConfigured(context.agent, name);
      if (bar) emit('barredServer', { at: entry.place, name, bar });
      return;
    }
    case 'retired':
      emit('retiredTool', entry);
      return;
    case 'main-only':
    case 'foreground-only':
      if (!isAlsoMainAgent(context.agent)) emit(outcome === 'main-only' ? 'mainOnlyTool' : 'foregroundOnlyTool', entry);
      return;
    case 'denied':
    case 'denied-in-settings':
    case 'needs-bash': {
      // A denial that removes more than it says is itself the fault.
      const isOverreach = outcome === 'denied' && deniedBy?.specifier;
      if (!isOverreach && !context.tools.isRefused) emit('listedAndDenied', decision);
    }
  }
}

/** Servers that a faulty `mcpServers` sets out to add. Their tools are lost through that fault. */
function malformedServerKeys(context: AgentContext): string[] {
  if (context.inPlugin || issuesIn(context, 'mcpServers').length === 0) return [];
  return asList(context.definition.fields.mcpServers)
    .flatMap((item) => (isRecord(item) ? Object.keys(item) : []))
    .map(serverKey);
}

function classifyLosses(context: AgentContext, emit: Emit<ToolOutcomes>): void {
  const { decisions, isRefused } = context.tools;
  const listed = decisions.filter((decision): decision is Listed => decision.entry !== undefined);
  if (isRefused && !listed.some(explainsRefusal)) {
    if (!context.isDamagedByRepair('tools')) emit('noUsableTools', listed);
    return;
  }
  for (const decision of listed) classifyLoss(context, decision, emit);
  const serverless = listed.flatMap(({ entry, outcome }) => (outcome === 'unconfigured-server' ? entry : []));
  for (const [key, entries] of groupBy(serverless, ({ name }) => parseMcpName(name)?.server ?? ''))
    if (!malformedServerKeys(context).includes(key)) emit('toolsOfUnknownServer', { key, entries });
}

const isLost = ({ entry, outcome }: ToolDecision): boolean =>
  entry !== undefined && outcome !== 'granted' && outcome !== 'replaced-by-bash';

const isPlain = ({ text }: ToolEntry): boolean => TOOLS.has(text);

function classifyWording(context: AgentContext, tools: ToolEntry[], emit: Emit<ToolOutcomes>): void {
  const wildcard = tools.find(isWildcard);
  if (wildcard && !tools.every(isWildcard)) emit('wildcardAmongTools', wildcard);
  for (const entry of tools) classifySpelling(context, entry, 'tools', emit);
  for (const [name, entries] of groupBy(tools.filter(narrows), (entry) => entry.name)) {
    if (!context.tools.granted.includes(name)) continue;
    if (name !== 'Agent') emit('narrowedGrant', { name, entries });
    else if (!isAlsoMainAgent(context.agent)) emit('spawnListInSubagent', entries[0]);
  }
}

/** Classifies `tools`: the list as a whole, how each entry is written, and what becomes of it. */
export function classifyTools(context: AgentContext, emit: Emit<ToolOutcomes>): void {
  const { definition } = context;
  const { fields, options } = definition;
  const { tools = [] } = options;
  if (options.tools?.length === 0 && (fields.tools === null || isString(fields.tools))) emit('emptyTools', definition);
  if (!tools.every(isPlain)) classifyWording(context, tools, emit);
  if (!options.inheritsTools && context.tools.decisions.some(isLost)) classifyLosses(context, emit);
}
