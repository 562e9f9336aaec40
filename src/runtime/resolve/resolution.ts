import { ACCESS_KINDS, type Access, accessOf } from '../../spec/tools.ts';
import { type Agent, type Standing, standingOf } from '../agent.ts';
import { applies, type Call, type Run, runOf } from './call.ts';
import { type EffortChoice, resolveEffort } from './effort.ts';
import { type HooksOff, whyHooksAreOff } from './hooks.ts';
import { type Memory, resolveMemory } from './memory.ts';
import { type ModelChoice, resolveModel } from './model.ts';
import { type ModeChoice, resolvePermissionMode } from './permission-mode.ts';
import { type Permission, permissionFor } from './permissions.ts';
import { type Refusal, refusalOf, spawnsOf } from './refusal.ts';
import { type PlacedHook, worktreeHookOf } from './session-hooks.ts';
import { resolveSkills, type SkillDecision } from './skills.ts';
import { resolveTools, type ToolResolution } from './tools.ts';

export const accessAmong = (tools: readonly string[]): Access[] =>
  ACCESS_KINDS.filter((kind) => tools.some((tool) => accessOf(tool) === kind));

/**
 * What Claude Code does with one agent for one call, with a typed cause for each decision. Rules and commands all read
 * this, and `reasons.ts` words it. A part is worked out when it is first asked for.
 */
export class Resolution {
  readonly agent: Agent;
  readonly call: Call;
  readonly run: Run;
  private knownTools?: ToolResolution;
  private knownModel?: ModelChoice;
  private knownMode?: ModeChoice;

  constructor(agent: Agent, call: Call) {
    this.agent = agent;
    this.call = call;
    this.run = runOf(agent, call);
  }

  get standing(): Standing {
    return standingOf(this.agent);
  }

  get refusal(): Refusal | undefined {
    return refusalOf(this.agent, this.call, this.standing, this.tools);
  }

  get tools(): ToolResolution {
    this.knownTools ??= resolveTools(this.agent, this.call);
    return this.knownTools;
  }

  /** The kinds of access that its own tools give. */
  get access(): Access[] {
    return accessAmong(this.tools.granted);
  }

  get model(): ModelChoice {
    this.knownModel ??= resolveModel(this.agent, this.call);
    return this.knownModel;
  }

  get effort(): EffortChoice {
    return resolveEffort(this.agent, this.call, this.run, this.model.id);
  }

  get mode(): ModeChoice {
    this.knownMode ??= resolvePermissionMode(this.agent, this.call, this.run, this.model.id);
    return this.knownMode;
  }

  /** For each tool that it holds and that gives access. */
  get permissions(): Permission[] {
    const settings = this.agent.session.settings();
    return this.tools.granted.flatMap((tool) => permissionFor(settings, tool, this.mode.mode, this.call) ?? []);
  }

  get hooksOff(): HooksOff | undefined {
    return whyHooksAreOff(this.agent, this.call, this.run);
  }

  get skills(): SkillDecision[] {
    return resolveSkills(this.agent, this.run);
  }

  get memory(): Memory | undefined {
    return resolveMemory(this.agent);
  }

  /** With `hook`, that makes the worktree, and git does not. */
  get isolation(): { kind: string; hook?: PlacedHook } | undefined {
    const { session, tree } = this.agent;
    const kind = this.applied('isolation');
    return kind ? { kind, hook: kind === 'worktree' ? worktreeHookOf(session, tree.plugin) : undefined } : undefined;
  }

  get spawns(): string[] | 'any' {
    return spawnsOf(this.agent, this.tools, this.call);
  }

  /** A field that is taken as written, if this kind of run applies it. */
  applied<Field extends 'maxTurns' | 'isolation' | 'initialPrompt' | 'omitClaudeMd'>(field: Field) {
    return applies(field, this.run) ? this.agent.definition.options[field] : undefined;
  }
}

/** By default, the ordinary launch: a subagent of a terminal session, in a trusted folder. */
export const resolve = (agent: Agent, call: Call = {}): Resolution => new Resolution(agent, call);
