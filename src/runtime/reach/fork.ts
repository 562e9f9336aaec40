import { DEFAULT_AGENT } from '../../spec/built-in-agents.ts';
import { type Agent, agentNamed } from '../agent.ts';
import type { Session } from '../context/session.ts';
import type { SkillCaller } from '../references/callers.ts';
import { lookUp } from '../references/look-up.ts';
import { type Target, targetOf } from '../references/reference.ts';
import { traitsOf } from '../references/skill-traits.ts';
import { type Call, sessionKindOf } from '../resolve/call.ts';
import { type Resolution, resolve } from '../resolve/resolution.ts';

export const agentFor = ({ id, claim }: Target, session: Session): Agent =>
  claim ? { ...claim, session } : (agentNamed(session, id) as Agent);

/** What a skill really runs. Undefined for one that does not fork. Source: observed. */
export function forkOf(caller: SkillCaller, call: Call = {}): Resolution | undefined {
  const { skill, session } = caller;
  const { forks, agent: name, model, effort } = traitsOf(skill);
  if (!forks) return undefined;
  const target = name === undefined ? undefined : targetOf(lookUp({ kind: 'fork', name }, caller));
  const agent = agentFor(target ?? { id: DEFAULT_AGENT }, session);
  const missedAgent = target ? undefined : name;
  const fromSkill = { foreground: true, skill: { name: skill.name, model, effort, missedAgent } };
  return resolve(agent, { ...call, ...fromSkill, session: sessionKindOf(call) });
}
