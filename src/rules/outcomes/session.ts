import type { PermissionRule } from '../../runtime/context/permission-rules.ts';
import type { Setting } from '../../runtime/context/settings.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { EffortChoice } from '../../runtime/resolve/effort.ts';
import { isAlsoMainAgent } from '../../runtime/resolve/main-agent.ts';
import { limitsModels, type ModelChoice } from '../../runtime/resolve/model.ts';
import { canonicalMode, isLooser, type ModeBar } from '../../runtime/resolve/permission-mode.ts';
import type { Access } from '../../spec/tools.ts';
import type { AgentContext } from '../context.ts';
import type { Emit } from './emit.ts';

/** Where the session that an agent runs in voids what its header says. */
export interface SessionOutcomes {
  /** The rule denies this agent by name, or the Agent tool altogether. */
  deniedAgent: PermissionRule;
  /** Sessions start as this agent, which cannot launch it. */
  unlistedByMainAgent: Definition;
  barredAgent: Setting;
  hooksOff: Setting;
  modelReplaced: NonNullable<ModelChoice['replaces']>;
  effortCapped: Setting;
  effortNotTaken: EffortChoice;
  modeBarred: ModeBar;
  /** The parent's looser mode overrides one that is to hold back these kinds of access. */
  modeOverridden: { asked: string; access: Access[] };
}

const HOLDING_MODES = ['plan', 'dontAsk'];

function classifyRefusal({ agent, launch: { refusal } }: AgentContext, emit: Emit<SessionOutcomes>): void {
  if (!refusal) return;
  const bar = agent.session.barOnTree(agent.tree);
  if (bar) emit('barredAgent', bar);
  else if (isAlsoMainAgent(agent)) return;
  else if (refusal.kind === 'denied') emit('deniedAgent', refusal.rule);
  else if (refusal.kind === 'main-agent' && agent.session.trees.includes(agent.tree))
    emit('unlistedByMainAgent', refusal.main);
}

function classifyMode({ launch }: AgentContext, asked: string, emit: Emit<SessionOutcomes>): void {
  const { mode, field } = launch.mode;
  if (field.kind === 'barred') emit('modeBarred', field.bar);
  if (field.kind !== 'overridden' || !HOLDING_MODES.includes(asked) || !isLooser(mode, asked)) return;
  const unasked = launch.permissions.filter(({ outcome }) => outcome === 'runs').map(({ access }) => access);
  const access = (['write', 'shell'] as const).filter((kind) => unasked.includes(kind));
  if (access.length > 0) emit('modeOverridden', { asked, access });
}

function classifyEffort({ launch: { effort } }: AgentContext, emit: Emit<SessionOutcomes>): void {
  const { source, change } = effort;
  if (source !== 'field' || !change) return;
  if (change.kind === 'capped') emit('effortCapped', change.by);
  else if (change.kind !== 'number') emit('effortNotTaken', effort);
}

export function classifyInSession(context: AgentContext, emit: Emit<SessionOutcomes>): void {
  const { definition, launch } = context;
  const { options } = definition;
  if (definition.skipped) return;
  classifyRefusal(context, emit);
  const hooksOff = options.hooks.length > 0 ? launch.hooksOff : undefined;
  if (hooksOff?.kind === 'setting') emit('hooksOff', hooksOff.setting);
  const replaces = options.model && limitsModels(context.agent.session) ? launch.model.replaces : undefined;
  if (replaces?.cause.kind === 'field') emit('modelReplaced', replaces);
  if (options.effort !== undefined) classifyEffort(context, emit);
  if (options.permissionMode) classifyMode(context, canonicalMode(options.permissionMode), emit);
}
