import type { Need } from '../../parse/english/orders.ts';
import { firstOrder, ordersNeeding } from '../../parse/english/orders.ts';
import { readOnlyClaims } from '../../parse/english/read-only.ts';
import type { Place } from '../../parse/place.ts';
import type { Hook } from '../../runtime/load/options.ts';
import type { ToolEntry } from '../../runtime/load/tool-list.ts';
import { accessAmong } from '../../runtime/resolve/resolution.ts';
import type { ToolDecision, ToolResolution } from '../../runtime/resolve/tools.ts';
import { withinReach } from '../../runtime/resolve/tools.ts';
import { accessOf } from '../../spec/tools.ts';
import type { Range } from '../../text/range.ts';
import { textIn } from '../../text/range.ts';
import { remember } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import { meantField } from '../support/keys.ts';
import { correctTool } from '../support/tool-names.ts';
import type { Emit } from './emit.ts';

/** Where what an agent is told, or says of itself, does not fit its tools. */
export interface AbilityOutcomes {
  /** The first order that needs a kind of access which the agent lacks. */
  impossibleOrder: { need: Need; at: Range };
  /** `writers` are the tools that change files. */
  falseReadOnlyClaim: { at: Place | Range; writers: ToolDecision[] };
}

interface Abilities {
  lacks: Need[];
  writers: ToolDecision[];
}

const NEEDS: Need[] = ['shell', 'write', 'network'];

function abilitiesOf(tools: ToolResolution): Abilities {
  const held = withinReach(tools);
  // A listed tool that is lost has its own outcome.
  const access = accessAmong([...held, ...tools.decisions.filter(({ entry }) => entry)].map(({ tool }) => tool));
  // A shell, a server or another agent may do anything.
  const isUnbounded = access.includes('shell') || access.includes('mcp') || tools.granted.includes('Agent');
  return {
    lacks: isUnbounded ? [] : NEEDS.filter((need) => !access.includes(need)),
    writers: held.filter(({ tool, origin }) => accessOf(tool) === 'write' && origin !== 'memory'),
  };
}

/** Agents that say the same about their tools share a resolution. */
const known = new WeakMap<ToolResolution, Abilities>();

/** Where a slip in the header gives the agent other tools than were meant, the slip is the one outcome. */
function hasToolsAsMeant(context: AgentContext): boolean {
  const { fields, issues, options } = context.definition;
  const isList = (key: unknown) => key === 'tools' || key === 'disallowedTools';
  const isSlip = ({ name, typedName }: ToolEntry) => name === typedName && correctTool(name) !== undefined;
  return !(
    fields.tools === null ||
    context.tools.isRefused ||
    context.repair?.damaged.some(({ key }) => isList(key)) ||
    issues.some(({ path }) => isList(meantField(String(path[0])))) ||
    [...(options.tools ?? []), ...options.disallowedTools].some(isSlip)
  );
}

function findReadOnlyClaim(context: AgentContext): Place | Range | undefined {
  const { description } = context.definition;
  const [inDescription] = readOnlyClaims(description, 'description');
  if (inDescription) return { path: ['description'], word: textIn(description, inDescription) };
  if (!context.outline.mayHold('readOnly')) return undefined;
  const { prose } = context;
  return readOnlyClaims(prose.text, 'prompt').find(({ start }) => start > prose.bodyStart && prose.isSaid(start));
}

/** Plan mode, or a hook that sees each write, may make the claim true. */
function isRestrained({ definition: { options } }: AgentContext): boolean {
  const guardsWrites = ({ event, matcher = '' }: Hook) => event === 'PreToolUse' && /^\.?\*?$|Write|Edit/.test(matcher);
  return options.permissionMode === 'plan' || options.hooks.some(guardsWrites);
}

export function classifyAbilities(context: AgentContext, emit: Emit<AbilityOutcomes>): void {
  const { tools, outline } = context;
  const { lacks, writers } = remember(known, tools, () => abilitiesOf(tools));
  for (const need of lacks) {
    const orders = ordersNeeding(need).filter((search) => outline.has(search));
    const at = orders.length > 0 && firstOrder(context.prose, orders);
    if (at && hasToolsAsMeant(context)) emit('impossibleOrder', { need, at });
  }
  const at = writers.length > 0 && findReadOnlyClaim(context);
  if (at && !isRestrained(context) && hasToolsAsMeant(context)) emit('falseReadOnlyClaim', { at, writers });
}
