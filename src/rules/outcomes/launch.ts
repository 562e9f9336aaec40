import type { AbsentPlugin } from '../../runtime/context/plugins.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { ListEntry } from '../../runtime/load/tool-list.ts';
import type { Memory } from '../../runtime/resolve/memory.ts';
import type { PlacedHook } from '../../runtime/resolve/session-hooks.ts';
import type { SkillDecision } from '../../runtime/resolve/skills.ts';
import { type UnloadedNotes, unloadedNotesOf } from '../../runtime/resolve/unloaded-notes.ts';
import { OWN_RETIREMENTS, retirementOf } from '../../spec/models.ts';
import { accessOf } from '../../spec/tools.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import type { AgentContext } from '../context.ts';
import type { Emit } from './emit.ts';
import { classifyInSession, type SessionOutcomes } from './session.ts';

/** Where the ordinary launch differs from what the header asks for. */
export interface LaunchOutcomes extends SessionOutcomes {
  asksToBypass: Definition;
  retiredModel: { model: string; since: string };
  missingSkill: ListEntry;
  unloadableSkill: Extract<SkillDecision, { status: 'not-preloadable' }>;
  barredSkill: Extract<SkillDecision, { status: 'blocked' }>;
  /** A skill or tool that a plugin out of sight may supply. */
  restsOnAbsentPlugin: { entry: ListEntry; plugin: AbsentPlugin };
  worktreeByHook: PlacedHook;
  unloadedNotes: UnloadedNotes;
  memoryCut: Memory;
  /** The tools that write, all of which come from `memory`. */
  writesThroughMemory: string[];
}

function classifySkills(context: AgentContext, emit: Emit<LaunchOutcomes>): void {
  for (const decision of context.launch.skills) {
    if (decision.status === 'not-preloadable') emit('unloadableSkill', decision);
    else if (decision.status === 'blocked') emit('barredSkill', decision);
    else if (decision.status === 'missing' && !context.isDamagedByRepair('skills'))
      emit('missingSkill', decision.entry);
    else if (decision.status === 'unseen' && decision.plugin)
      emit('restsOnAbsentPlugin', { entry: decision.entry, plugin: decision.plugin });
  }
}

function classifyMemory({ launch: { memory, tools } }: AgentContext, emit: Emit<LaunchOutcomes>): void {
  if (memory?.isCut) emit('memoryCut', memory);
  const writers = tools.decisions.filter(({ tool, outcome }) => outcome === 'granted' && accessOf(tool) === 'write');
  if (writers.length > 0 && writers.every(({ origin }) => origin === 'memory'))
    emit(
      'writesThroughMemory',
      writers.map(({ tool }) => tool),
    );
}

function classifyModelId({ agent, known }: AgentContext, model: string, emit: Emit<LaunchOutcomes>): void {
  const since = retirementOf(model);
  if (!since || known.models.some((pattern) => fitsWildcard(pattern, model))) return;
  if (!OWN_RETIREMENTS.some((variable) => agent.session.settings().isOn(variable)))
    emit('retiredModel', { model, since });
}

export function classifyLaunch(context: AgentContext, emit: Emit<LaunchOutcomes>): void {
  const { agent, definition } = context;
  const { options } = definition;
  classifyInSession(context, emit);
  if (options.permissionMode === 'bypassPermissions') emit('asksToBypass', definition);
  if (options.model?.startsWith('claude-')) classifyModelId(context, options.model, emit);
  if (options.skills.length > 0) classifySkills(context, emit);
  if (options.memory) classifyMemory(context, emit);
  const notes = unloadedNotesOf(agent);
  if (notes) emit('unloadedNotes', notes);
  const hook = options.isolation && context.launch.isolation?.hook;
  if (hook) emit('worktreeByHook', hook);
}
