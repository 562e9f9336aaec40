import { SkillIndex } from '../runtime/context/skills.ts';
import type { SkillCaller } from '../runtime/references/callers.ts';
import { skillsBeside, skillsLoadedIn } from '../runtime/references/callers.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { closest } from '../text/suggest.ts';
import { UsageError } from '../text/usage-error.ts';
import { code, didYouMean } from '../text/words.ts';

/** The skills and commands that load here, then the repository's. */
export const everySkill = ({ here, subjects }: Workspace): SkillCaller[] => [
  ...skillsLoadedIn(here),
  ...[...subjects].flatMap(([tree, session]) => skillsBeside(tree, session)),
];

export function findSkill(workspace: Workspace, name: string): SkillCaller {
  const callers = everySkill(workspace);
  const skills = callers.map(({ skill }) => skill);
  const skill = new SkillIndex(skills).find(name);
  const found = callers.find((caller) => caller.skill === skill);
  if (found) return found;
  const suggestion = closest(
    name,
    skills.map((it) => it.name),
  );
  throw new UsageError(
    `There is no skill or command ${code(`/${name}`)}.${didYouMean(suggestion && `/${suggestion}`)}`,
  );
}
