import { BUNDLED_SKILLS } from '../../spec/release.js';
import type { Agent } from '../agent.js';
import { type Skill, whyNotPreloadable } from '../context/skills.js';
import type { ListEntry } from '../load/tool-list.js';

export type SkillDecision = { entry: ListEntry } & (
  | { status: 'preloaded'; skill: Skill }
  | { status: 'not-preloadable'; skill: Skill; reason: string }
  | { status: 'unseen' | 'missing' }
);

export function resolveSkills({ definition, tree, session }: Agent): SkillDecision[] {
  return definition.options.skills.map((entry): SkillDecision => {
    const name = entry.text;
    const skill = session.findSkill(name, tree.plugin);
    if (skill) {
      const reason = whyNotPreloadable(skill);
      return reason ? { entry, status: 'not-preloadable', skill, reason } : { entry, status: 'preloaded', skill };
    }
    const isUnseen =
      BUNDLED_SKILLS.includes(name) || session.machine.known.skills.includes(name) || session.mayBeInUnseenPlugin(name);
    return { entry, status: isUnseen ? 'unseen' : 'missing' };
  });
}
