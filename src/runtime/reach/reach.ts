// What an agent can get done, itself or through the agents and skills that it can start.
import { once, remember } from '../../text/values.ts';
import { type Agent, agentNamed, builtInAgents } from '../agent.ts';
import type { Session } from '../context/session.ts';
import type { AgentTree } from '../load/tree.ts';
import { type SkillCaller, skillsBeside, skillsLoadedIn } from '../references/callers.ts';
import { traitsOf } from '../references/skill-traits.ts';
import { type Resolution, resolve } from '../resolve/resolution.ts';
import type { ToolDecision } from '../resolve/tools.ts';
import { forkOf } from './fork.ts';
import { ownReach, ownWays, reachOfCommands } from './own.ts';
import { behind, type Reach, type Step, shortest } from './route.ts';

type Launcher = 'Agent' | 'Skill';

/** All that one of the two launching tools can start. */
class Targets {
  private readonly started: Started[];
  private readonly commands: Reach[];
  readonly reach = once(() => {
    const behindSteps = ({ steps, launch }: Started) => prefixed(steps, ownReach(launch));
    return shortest([...this.started.map(behindSteps), ...this.commands]);
  });

  constructor(started: Started[], commands: Reach[] = []) {
    this.started = started;
    this.commands = commands;
  }

  /** With what lies behind the other launching tool, if anything that this one starts has it. */
  reachWith(other: Launcher, beyond: (agent: Agent) => Targets): Reach {
    for (const { steps, launch } of this.started) {
      const decision = decisionOn(launch, other);
      if (decision)
        return shortest([this.reach(), prefixed([...steps, { kind: 'tool', decision }], beyond(launch.agent).reach())]);
    }
    return this.reach();
  }
}

interface Started {
  steps: Step[];
  launch: Resolution;
}

const prefixed = (steps: Step[], reach: Reach): Reach => steps.reduceRight((rest, step) => behind(step, rest), reach);

function decisionOn({ tools }: Resolution, tool: Launcher): ToolDecision | undefined {
  return tools.granted.includes(tool) ? tools.decisions.find((it) => it.tool === tool) : undefined;
}

function agentTargets(agents: Agent[]): Targets {
  const launches = agents.map((agent) => resolve(agent)).filter(({ refusal }) => !refusal);
  return new Targets(
    launches.map((launch) => ({ steps: [{ kind: 'agent', name: launch.agent.definition.id }], launch })),
  );
}

function skillTargets(callers: SkillCaller[]): Targets {
  const usable = callers.filter(
    ({ session, skill }) => traitsOf(skill).isModelInvocable && !session.settings().rules.denialOfSkill(skill.name),
  );
  const stepTo = ({ skill }: SkillCaller): Step => ({ kind: 'skill', name: skill.name });
  const forks = usable.flatMap((caller): Started[] => {
    const launch = forkOf(caller);
    if (!launch || launch.refusal) return [];
    return [{ steps: [stepTo(caller), { kind: 'agent', name: launch.agent.definition.id }], launch }];
  });
  return new Targets(
    forks,
    usable.map((caller) => behind(stepTo(caller), reachOfCommands(caller.session, caller.skill))),
  );
}

const anyAgent = new WeakMap<Session, Targets>();
const anySkill = new WeakMap<Session, Targets>();
const pluginsSkills = new WeakMap<AgentTree, Targets>();
const closures = new WeakMap<Targets, Reach>();

const agentsFor = ({ session }: Agent): Targets =>
  remember(anyAgent, session, () =>
    agentTargets([
      ...builtInAgents(session),
      ...session
        .names()
        .winners()
        .map((claim) => ({ ...claim, session })),
    ]),
  );

const skillsFor = ({ session }: Agent): Targets =>
  remember(anySkill, session, () => skillTargets(skillsLoadedIn(session)));

function targetsOf(launch: Resolution, tool: Launcher): Targets[] {
  const { agent } = launch;
  const { session, tree } = agent;
  if (tool === 'Skill') {
    const own = tree.plugin && remember(pluginsSkills, tree, () => skillTargets(skillsBeside(tree, session)));
    return own ? [own, skillsFor(agent)] : [skillsFor(agent)];
  }
  const { spawns } = launch;
  return [spawns === 'any' ? agentsFor(agent) : agentTargets(spawns.flatMap((id) => agentNamed(session, id) ?? []))];
}

/** What it reaches by starting others with one tool. */
export function reachThrough(launch: Resolution, tool: Launcher): Reach {
  const decision = decisionOn(launch, tool);
  if (!decision) return new Map();
  const closureOf = (targets: Targets) =>
    remember(closures, targets, () =>
      tool === 'Agent' ? targets.reachWith('Skill', skillsFor) : targets.reachWith('Agent', agentsFor),
    );
  return behind({ kind: 'tool', decision }, shortest(targetsOf(launch, tool).map(closureOf)));
}

const throughOthers = (launch: Resolution): Reach[] => [reachThrough(launch, 'Agent'), reachThrough(launch, 'Skill')];

/** One for each first step: each is a way that would have to be closed. */
export const waysOf = (launch: Resolution): Reach[] => [...ownWays(launch), ...throughOthers(launch)];

export const reachOf = (launch: Resolution): Reach => shortest([ownReach(launch), ...throughOthers(launch)]);
