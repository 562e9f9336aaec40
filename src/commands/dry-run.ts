import path from 'node:path';
import { type Options, openProject } from '../engine/project.ts';
import { type Agent, agentNamed, isActive } from '../runtime/agent.ts';
import { describeAbsence } from '../runtime/context/plugin-store.ts';
import type { Session } from '../runtime/context/session.ts';
import { agentFor, forkOf } from '../runtime/reach/fork.ts';
import { lookUp } from '../runtime/references/look-up.ts';
import { targetOf } from '../runtime/references/reference.ts';
import { describeUnread, whyUnread } from '../runtime/references/unread.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { closest } from '../text/suggest.ts';
import { UsageError } from '../text/usage-error.ts';
import { firstOfEach, isString } from '../text/values.ts';
import { code, list } from '../text/words.ts';
import { everySkill, findSkill } from './find-skill.ts';
import { describeInvocation, type Invocation, type InvocationRequest } from './invocation.ts';
import { everyAgent, requireStart } from './roster.ts';

export interface DryRunOptions extends Omit<Options, 'paths'>, Omit<InvocationRequest, 'skill'> {
  /** A name, a plugin id, a file, or `/` and a forking skill's name. When left out, every custom agent that loads here and wins its name. */
  agent?: string;
}

const stemOf = ({ definition }: Agent): string => path.basename(definition.path, '.md');

const couldBe = (name: string, ids: string[]) =>
  new UsageError(`${code(name)} could be ${list(ids.map(code), 'or')}. Give the exact id.`);

/** The best match among agents: by id, then by a plugin agent's bare name, then by file name. */
function findAmong(agents: Agent[], name: string): Agent | undefined {
  const best = (matches: Agent[]) => matches.find(isActive) ?? matches[0];
  const exact = best(agents.filter(({ definition }) => definition.id === name));
  if (exact) return exact;
  const inPlugins = agents.filter(
    ({ definition }) => definition.scope === 'plugin' && definition.id.endsWith(`:${name}`),
  );
  const ids = [...new Set(inPlugins.map(({ definition }) => definition.id))];
  if (ids.length > 1) throw couldBe(name, ids);
  return best(inPlugins) ?? agents.find((agent) => agent.definition.skipped && stemOf(agent) === name);
}

/** As the Agent tool matches a name that is not exact. */
function findLoosely(session: Session, name: string): Agent | undefined {
  const outcome = lookUp({ kind: 'call', name }, { session });
  if (outcome.kind === 'ambiguous')
    throw couldBe(
      name,
      outcome.candidates.map(({ id }) => id),
    );
  const target = targetOf(outcome);
  return target && agentFor(target, session);
}

function findByFile(options: DryRunOptions, file: string): Agent {
  // `ignore` is about findings, and a dry-run has none.
  const workspace = openProject({ ...options, paths: [file] }).open({ exclusionOf: undefined });
  requireStart(workspace);
  const agent = workspace.agents.find(({ definition }) => workspace.named?.includes(definition.path));
  if (agent) return agent;
  throw new UsageError(`Claude Code does not read ${file} as an agent. \`agentlint ${file}\` may say why.`);
}

export function findAgent(options: DryRunOptions, name: string): Agent {
  const project = openProject(options);
  const { host } = project;
  if (/\.\w+$/.test(name) && host.kindOf(path.resolve(host.cwd, name)) === 'file') return findByFile(options, name);

  // Most names load here, and finding those needs no search of the repository.
  const nearby = project.open({ searches: false });
  requireStart(nearby);
  const loaded = agentNamed(nearby.here, name);
  if (loaded) return loaded;
  if (skillNameIn(name))
    throw new UsageError(
      `This takes an agent, not a skill. ${code(`agentlint dry-run ${name}`)} shows which agent a skill runs.`,
    );
  const workspace = project.open();
  const agents = everyAgent(workspace);
  const found = findAmong(agents, name) ?? findLoosely(workspace.here, name);
  if (found) return found;

  const absent = nearby.here.plugins.unseenOwnerOf(name);
  if (absent)
    throw new UsageError(`${describeAbsence(absent.switch, absent.absence)}, so ${code(name)} cannot be read.`);
  if (everySkill(workspace).some(({ skill }) => skill.name === name))
    throw new UsageError(
      `${code(name)} is a skill, not an agent. ${code(`agentlint dry-run /${name}`)} shows which agent it runs.`,
    );
  const ids = agents.filter(isActive).map(({ definition }) => definition.id);
  const likely = [
    closest(name, ids),
    ...agents.filter((agent) => stemOf(agent) === name).map(({ definition }) => definition.id),
    ...ids.filter((id) => id.includes(name)),
  ];
  const suggestions = [...new Set(likely.filter(isString))].slice(0, 5);
  throw new UsageError(
    `There is no agent ${code(name)}. ${suggestions.length > 0 ? `Did you mean ${list(suggestions.map(code), 'or')}?` : '`agentlint list` shows them all.'}`,
  );
}

/** The agents that win their name here. The repository's own plugins count, as if they were enabled. */
function launchableAgents(workspace: Workspace): Agent[] {
  requireStart(workspace);
  const isHere = ({ session, tree }: Agent) =>
    session === workspace.here && (tree.plugin || tree.isLoose || session.trees.includes(tree));
  const winners = everyAgent(workspace).filter((agent) => isHere(agent) && isActive(agent));
  return firstOfEach(winners, ({ definition }) => definition.id);
}

export const selectAgents = (options: DryRunOptions): Agent[] =>
  options.agent === undefined ? launchableAgents(openProject(options).open()) : [findAgent(options, options.agent)];

/** A path has a second slash, or an extension. */
const skillNameIn = (argument = ''): string | undefined => /^\/([^/\\]+)(?<!\.md)$/.exec(argument)?.[1];

function dryRunSkill(options: DryRunOptions, name: string): Invocation {
  if (options.runAs || options.callModel || options.callEffort)
    throw new UsageError('A skill makes no Agent call: leave out --run-as, --call-model and --call-effort.');
  const workspace = openProject(options).open();
  requireStart(workspace);
  const skill = findSkill(workspace, name);
  const unread = whyUnread(skill);
  if (unread) throw new UsageError(`The file of ${code(`/${name}`)} ${describeUnread(unread)}.`);
  const launch = forkOf(skill, options);
  if (launch) return describeInvocation(launch.agent, { ...options, ...launch.call });
  throw new UsageError(
    `${code(`/${name}`)} starts no agent: without \`context: fork\`, it runs in the conversation that calls it.`,
  );
}

/** What would happen, without calling a model or starting anything. */
export function dryRun(options: DryRunOptions = {}): { invocations: Invocation[] } {
  const skill = skillNameIn(options.agent);
  if (skill) return { invocations: [dryRunSkill(options, skill)] };
  return { invocations: selectAgents(options).map((agent) => describeInvocation(agent, options)) };
}
