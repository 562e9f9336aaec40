import { isInside } from '../../host/paths.ts';
import { BUNDLED_SKILLS } from '../../spec/release.ts';
import { speller } from '../../text/suggest.ts';
import { remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import type { AbsentPlugin } from '../context/plugins.ts';
import type { Session } from '../context/session.ts';
import type { Setting } from '../context/settings.ts';
import type { Skill } from '../context/skills.ts';
import type { Plugin } from '../load/plugin.ts';
import type { ListEntry } from '../load/tool-list.ts';
import { traitsOf } from '../references/skill-traits.ts';
import { applies, type Run } from './call.ts';

/** Why Claude Code will not preload a skill that exists. Only a plugin's needs a description. */
export type PreloadBar = 'not-model-invocable' | 'no-description';

export type SkillDecision = { entry: ListEntry } & (
  | { status: 'preloaded'; skill: Skill }
  | { status: 'not-preloadable'; skill: Skill; cause: PreloadBar }
  | { status: 'missing' }
  /** `plugin` is an enabled one, out of sight, that may have it. */
  | { status: 'unseen'; plugin?: AbsentPlugin }
  | { status: 'not-applied'; skill?: Skill }
  | { status: 'blocked'; skill: Skill; by: Setting }
);

function barOnPreloading(skill: Skill): PreloadBar | undefined {
  if (!traitsOf(skill).isModelInvocable) return 'not-model-invocable';
  const { fields } = skill.document();
  return skill.inPlugin && !fields.description && !fields.when_to_use ? 'no-description' : undefined;
}

const spellers = new WeakMap<Session, Map<Plugin | undefined, ReturnType<typeof speller>>>();

/** The skill within an agent's sight that a name is likely a slip for. */
export function closestSkill({ session, tree: { plugin } }: Agent, name: string): string | undefined {
  const byPlugin = remember(spellers, session, () => new Map());
  return remember(byPlugin, plugin, () => speller(session.skillNames(plugin)))(name);
}

export function resolveSkills(agent: Agent, run: Run): SkillDecision[] {
  const { definition, tree, session } = agent;
  return definition.options.skills.map((entry): SkillDecision => {
    const name = entry.text;
    const skill = session.findSkill(name, tree.plugin);
    if (!applies('skills', run)) return { entry, status: 'not-applied', skill };
    if (skill) {
      const isOrganisations = skill.inPlugin || isInside(skill.file, session.machine.host.managedFolder);
      const by = isOrganisations ? undefined : session.settings().pluginOnly('skills');
      if (by) return { entry, status: 'blocked', skill, by };
      const cause = barOnPreloading(skill);
      return cause ? { entry, status: 'not-preloadable', skill, cause } : { entry, status: 'preloaded', skill };
    }
    if (BUNDLED_SKILLS.includes(name) || session.machine.known.skills.includes(name))
      return { entry, status: 'unseen' };
    // A plugin's skill answers to its bare name too, unless that is more likely a slip for one that is here.
    const mayBeBare = /^[\w-]+$/.test(name) && session.plugins.unseen().length > 0 && !closestSkill(agent, name);
    const plugin = mayBeBare ? session.plugins.unseen()[0] : session.plugins.unseenOwnerOf(name);
    return plugin ? { entry, status: 'unseen', plugin } : { entry, status: 'missing' };
  });
}
