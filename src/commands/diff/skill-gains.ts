// What agents gain through the skills that they preload or can start.
import type { Agent } from '../../runtime/agent.ts';
import { isCoveredBy } from '../../runtime/context/rule-coverage.ts';
import type { Session } from '../../runtime/context/session.ts';
import { forkOf } from '../../runtime/reach/fork.ts';
import { reachOf } from '../../runtime/reach/reach.ts';
import { type SkillCaller, skillsBeside, skillsLoadedIn } from '../../runtime/references/callers.ts';
import { traitsOf } from '../../runtime/references/skill-traits.ts';
import { type Resolution, resolve } from '../../runtime/resolve/resolution.ts';
import { hooksOfSkill } from '../../runtime/resolve/session-hooks.ts';
import type { Workspace } from '../../runtime/workspace.ts';
import { accessOf } from '../../spec/tools.ts';
import { firstOfEach, groupBy, once } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { gainsOver } from './agent-gains.ts';
import { atSetting, type Gained, type Widening } from './gain.ts';
import { hookGains } from './hooks.ts';
import { pairUp, withPlainLineEnds } from './pairing.ts';
import type { SessionPair, Sides } from './sides.ts';
import { isAmong, loadingEffectsOf } from './skill-effects.ts';
import { abilitiesWith, toolsBeyond } from './tools.ts';

/** Of namesakes, the first wins. */
function skillsIn({ subjects, isReported }: Workspace, session: Session): SkillCaller[] {
  const beside = [...subjects].flatMap(([tree, judgedIn]) =>
    tree.plugin && judgedIn === session ? skillsBeside(tree, session) : [],
  );
  const all = [...skillsLoadedIn(session), ...beside].filter(({ path }) => isReported(path));
  return firstOfEach(all, ({ skill }) => skill.name);
}

const changesThings = (launch: Resolution): boolean => reachOf(launch).has('write');

function forkGains(now: SkillCaller, old: SkillCaller | undefined): Gained[] {
  const [was, is] = [old && forkOf(old), forkOf(now)];
  const name = code(`/${now.skill.name}`);
  if (!is) {
    if (!old || !was || (was.access.includes('write') && was.access.includes('shell'))) return [];
    const summary = `${name} no longer forks into ${code(was.agent.definition.id)}, and runs with its caller's tools.`;
    return [{ summary, cause: { in: old.skill.document(), at: { path: ['context'] }, isRemoved: true } }];
  }
  const { id } = is.agent.definition;
  const isNewlyOpen =
    old !== undefined && traitsOf(now.skill).isModelInvocable && !traitsOf(old.skill).isModelInvocable;
  const earlier = isNewlyOpen ? undefined : was;
  // What the same agent gains is said under its own name.
  if (is.refusal || earlier?.agent.definition.id === id) return [];
  const tools = toolsBeyond(is, earlier).filter(({ tool }) => earlier || accessOf(tool) !== 'read');
  if (tools.length === 0 && (earlier ? gainsOver(is, earlier).length === 0 : !changesThings(is))) return [];
  const missed = is.call.skill?.missedAgent;
  const lead =
    missed === undefined ? `${name} now forks into` : `No agent is called ${code(missed)}, so ${name} forks into`;
  const summary = `${lead} ${code(id)}, which can ${tools.length > 0 ? abilitiesWith(tools) : 'do more'}.`;
  return [
    {
      summary,
      cause: { in: now.skill.document(), at: { path: ['agent' in now.skill.document().fields ? 'agent' : 'context'] } },
    },
  ];
}

/** What it runs or approves as it loads. A skill that only people can start gives no agent anything. */
function loadingGains(now: SkillCaller, old: SkillCaller | undefined): Gained[] {
  const { skill, session } = now;
  const isOpen = (it?: SkillCaller) => it && (traitsOf(it.skill).isModelInvocable || traitsOf(it.skill).forks);
  if (!isOpen(now)) return [];
  const earlier = isOpen(old) ? old : undefined;
  const known = earlier ? loadingEffectsOf(earlier.session, earlier.skill) : [];
  const barrier = earlier?.session.settings().get('disableSkillShellExecution');
  const olds = earlier ? hooksOfSkill(earlier.session, earlier.skill) : [];
  return [
    ...loadingEffectsOf(session, skill)
      .filter((it) => !isAmong(known, it) && !(it.rule && isCoveredBy(session.settings().rules, ['allow'], it.rule)))
      .map(({ words, at, rule }) =>
        barrier?.value === true && !rule
          ? { summary: 'Skills run their commands again.', cause: atSetting(barrier, true) }
          : { summary: `${code(`/${skill.name}`)} ${words}.`, cause: { in: skill.document(), at } },
      ),
    ...hookGains({ old: earlier?.session ?? session, now: session, olds, nows: hooksOfSkill(session, skill) }),
  ];
}

/** The agents that can start any skill, and those that preload each. */
function usersAmong(agents: Agent[]) {
  const launches = agents.map((agent) => resolve(agent));
  const preloads = launches.flatMap(({ agent, skills }) =>
    skills.flatMap((it) => (it.status === 'preloaded' ? { agent, file: it.skill.file } : [])),
  );
  return {
    starters: launches.filter(({ tools }) => tools.granted.includes('Skill')).map(({ agent }) => agent),
    preloaders: groupBy(preloads, ({ file }) => file),
  };
}

function bodyOf({ skill }: SkillCaller): string {
  const { source, bodyStart } = skill.document();
  return withPlainLineEnds(source.text().slice(bodyStart));
}

export function skillGains({ old, now, agents }: SessionPair, sides: Sides): Widening[] {
  const users = once(() => usersAmong(agents()));
  const usersOf = ({ skill }: SkillCaller) => [
    ...(traitsOf(skill).isModelInvocable ? users().starters : []),
    ...(users().preloaders.get(skill.file) ?? []).map(({ agent }) => agent),
  ];
  const [olds, nows] = [skillsIn(sides.before.workspace, old), skillsIn(sides.after.workspace, now)];
  return pairUp(olds, nows, [({ skill }) => skill.name, ({ skill }) => skill.file, bodyOf]).flatMap(([was, is]) =>
    is ? [...forkGains(is, was), ...loadingGains(is, was)].map((gain) => ({ ...gain, agents: usersOf(is) })) : [],
  );
}
