import { relativeTo } from '../host/paths.ts';
import { type Agent, isActive, namesakesOf } from '../runtime/agent.ts';
import type { Definition } from '../runtime/load/definition.ts';
import { type Call, sessionKindOf } from '../runtime/resolve/call.ts';
import type { ModelCause } from '../runtime/resolve/model.ts';
import {
  effortReason,
  hooksOffReason,
  modelReason,
  modeReason,
  reasonFor,
  refusalReason,
} from '../runtime/resolve/reasons.ts';
import { type Resolution, resolve } from '../runtime/resolve/resolution.ts';
import type { ServerDecision } from '../runtime/resolve/servers.ts';
import type { SkillDecision } from '../runtime/resolve/skills.ts';
import type { DropCause } from '../runtime/resolve/tool-judge.ts';
import type { ToolDecision } from '../runtime/resolve/tools.ts';
import { showPathOf } from '../runtime/show-path.ts';
import type { Scope } from '../runtime/world.ts';
import type { Access } from '../spec/tools.ts';
import { masked, maskName, withoutTokens } from '../text/mask.ts';
import { firstOfEach } from '../text/values.ts';
import { shorten } from '../text/words.ts';
import { type AgentReach, describeReach } from './agent-reach.ts';
import { type CallPermission, describePermissions } from './call-permissions.ts';
import { describePlugin, type PluginSummary } from './plugin-summary.ts';
import { type ContextPart, startingContext, systemPromptOf } from './starting-context.ts';

export interface Reasoned {
  tool: string;
  reason: string;
}

/** What happens when an agent is launched, and why. Secrets are masked. */
export interface Invocation {
  agent: string;
  file: string;
  scope: Scope;
  plugin: PluginSummary | null;
  description: string;
  session: NonNullable<Call['session']>;
  runAs: NonNullable<Call['runAs']>;
  /** Where a teammate runs. */
  teammateMode: 'in-process' | 'pane' | null;
  /** Claude Code never looks where the file is, so all the rest is as if it were copied to where it does. */
  hypothetical: boolean;
  /** False when Claude Code skips the file. */
  loads: boolean;
  launches: boolean;
  /** Why it does not launch. */
  refusal: string | null;
  /** Definitions of the same name that this one hides. */
  shadows: { file: string; scope: Scope }[];
  model: string;
  modelSource: ModelCause['kind'] | 'settings';
  modelReason: string;
  effort: string | null;
  effortReason: string;
  maxTurns: number | null;
  permissionMode: string;
  permissionModeReason: string;
  background: boolean;
  /** What it gets for certain. A whole MCP server is `mcp__server__*`. */
  tools: string[];
  grants: (Reasoned & { origin: ToolDecision['origin'] })[];
  /** What it gets on some platforms, or with some features or servers. */
  conditionalTools: Reasoned[];
  droppedTools: (Reasoned & { listed: boolean; cause: DropCause })[];
  /** What it has in the foreground and not in the background. */
  foregroundOnlyTools: string[];
  /** The kinds of access that its own tools give. */
  access: Access[];
  /** What happens when it uses them. */
  permissions: CallPermission[];
  reach: AgentReach;
  /** The forking skill that runs it, and that skill's `agent` if no agent answers to it. */
  skill: { name: string; missedAgent: string | null } | null;
  mcpServers: { name: string; status: ServerDecision['status']; definition: Record<string, unknown> | null }[];
  hooks: {
    event: string;
    matcher: string | null;
    definition: Record<string, unknown>;
    runs: boolean;
    reason: string | null;
  }[];
  skills: { name: string; status: SkillDecision['status']; file: string | null }[];
  memory: { scope: string; folder: string } | null;
  /** `hook` is the file whose `WorktreeCreate` hook makes the worktree, in place of git. */
  isolation: { kind: string; base: string | null; hook: string | null } | null;
  /** The agents that it may start; `any` when nothing limits them. */
  spawns: string[] | 'any';
  context: ContextPart[];
  systemPrompt: string;
  initialPrompt: string | null;
  /** The tool call that starts it; null for the main agent. */
  call: { name: 'Agent' | 'Skill'; input: Record<string, unknown> } | null;
}

export interface InvocationRequest extends Call {
  /** The task that the agent is given. */
  prompt?: string;
  /** Include the text of each part of the context. */
  showPrompt?: boolean;
}

const modelSourceOf = (cause: ModelCause): Invocation['modelSource'] =>
  cause.kind === 'variable' && cause.variable.setting ? 'settings' : cause.kind;

function isolationOf({ isolation, agent: { session } }: Resolution): Invocation['isolation'] {
  if (!isolation) return null;
  const { kind, hook } = isolation;
  if (hook) return { kind, base: null, hook: showPathOf(session.machine, hook.document.source.path) };
  const fromHead = session.settings().text('worktree', 'baseRef')?.value === 'head';
  return { kind, base: kind === 'worktree' ? (fromHead ? 'HEAD' : 'the default branch') : null, hook: null };
}

function agentToolCall({ id }: Definition, request: InvocationRequest): Invocation['call'] {
  if (request.runAs === 'main') return null;
  if (request.skill) return { name: 'Skill', input: { skill: request.skill.name, args: request.prompt } };
  const prompt = request.prompt ?? '<the task>';
  const input: Record<string, unknown> = {
    subagent_type: id,
    description: shorten(prompt.trim().split(/\s+/, 5).join(' '), 60),
    prompt,
  };
  if (request.callModel) input.model = request.callModel;
  if (request.callEffort) input.effort = request.callEffort;
  if (request.runAs === 'teammate') input.name = id;
  else if (request.foreground && request.runAs !== 'fork') input.run_in_background = false;
  return { name: 'Agent', input };
}

export function describeInvocation(agent: Agent, request: InvocationRequest = {}): Invocation {
  const { definition, session } = agent;
  const { options } = definition;
  const { runAs = 'subagent' } = request;
  const launch = resolve(agent, request);
  const { tools, memory, skills } = launch;
  const show = (path: string) => showPathOf(session.machine, path);
  const relative = (path: string) => relativeTo(session.machine.host.cwd, path);

  const withOutcome = (test: (outcome: ToolDecision['outcome']) => boolean) =>
    firstOfEach(
      tools.decisions.filter(({ outcome }) => test(outcome)),
      ({ tool }) => tool,
    );
  const reasoned = (decision: ToolDecision): Reasoned => ({
    tool: maskName(decision.tool),
    reason: reasonFor(agent, decision),
  });
  const otherWay = resolve(agent, { ...request, session: 'headless', foreground: tools.inBackground }).tools;
  const thisWay = resolve(agent, { ...request, session: 'headless', foreground: !tools.inBackground }).tools;
  const [foreground, background] = tools.inBackground ? [otherWay, thisWay] : [thisWay, otherWay];
  const refusal = refusalReason(launch);
  const hooksOff = hooksOffReason(launch) ?? null;
  const context = startingContext(launch).map(({ text, ...part }) => (request.showPrompt ? { ...part, text } : part));

  return withoutTokens<Invocation>({
    agent: definition.id,
    file: relative(definition.path),
    scope: definition.scope,
    plugin: describePlugin(agent),
    description: definition.description,
    session: sessionKindOf(request),
    runAs,
    teammateMode: launch.run === 'pane' ? 'pane' : launch.run === 'teammate' ? 'in-process' : null,
    hypothetical: agent.tree.isLoose,
    loads: launch.standing.status !== 'skipped',
    launches: refusal === undefined,
    refusal: refusal ?? null,
    shadows: isActive(agent)
      ? namesakesOf(agent)
          .slice(1)
          .map(({ path, scope }) => ({ file: show(path), scope }))
      : [],
    model: launch.model.id,
    modelSource: modelSourceOf(launch.model.cause),
    modelReason: modelReason(launch),
    effort: launch.effort.level,
    effortReason: effortReason(launch),
    maxTurns: launch.applied('maxTurns') ?? null,
    permissionMode: launch.mode.mode,
    permissionModeReason: modeReason(launch),
    background: tools.inBackground,
    tools: tools.granted,
    grants: withOutcome((outcome) => outcome === 'granted').map((it) => ({ ...reasoned(it), origin: it.origin })),
    conditionalTools: withOutcome((outcome) => outcome === 'conditional').map(reasoned),
    droppedTools: withOutcome((outcome) => outcome !== 'granted' && outcome !== 'conditional').map((it) => ({
      ...reasoned(it),
      listed: it.origin === 'listed',
      cause: it.outcome as DropCause,
    })),
    foregroundOnlyTools: foreground.granted.filter((tool) => !background.granted.includes(tool)),
    access: launch.access,
    permissions: describePermissions(launch),
    reach: launch.standing.status === 'skipped' ? {} : describeReach(launch),
    skill: request.skill ? { name: request.skill.name, missedAgent: request.skill.missedAgent ?? null } : null,
    mcpServers: tools.servers.map(({ entry, status }) => ({
      name: maskName(entry.name),
      status,
      definition: entry.inline ? masked(entry.inline) : null,
    })),
    hooks: options.hooks.map((hook) => ({
      event: hook.event,
      matcher: hook.matcher === undefined ? null : maskName(hook.matcher),
      definition: masked(hook.definition),
      runs: !hooksOff,
      reason: hooksOff,
    })),
    skills: skills.map((it) => ({
      name: maskName(it.entry.text),
      status: it.status,
      file: 'skill' in it && it.skill ? show(it.skill.file) : null,
    })),
    memory: memory && options.memory ? { scope: options.memory, folder: show(memory.folder) } : null,
    isolation: isolationOf(launch),
    spawns: launch.spawns,
    context,
    systemPrompt: systemPromptOf(agent),
    initialPrompt: launch.applied('initialPrompt') || null,
    call: agentToolCall(definition, request),
  });
}
