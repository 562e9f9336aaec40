// What a skill or command says about how it runs. Source: observed, and the skills docs.
import { asText } from '../../parse/yaml/node.ts';
import { type Range, rangeAt } from '../../text/range.ts';
import { isString } from '../../text/values.ts';
import type { Skill } from '../context/skills.ts';
import { readEffort } from '../load/options.ts';

export interface SkillTraits {
  /** It has `context: fork`, and so runs in a subagent. */
  forks: boolean;
  agent?: string;
  /** These two beat the agent's own. */
  model?: string;
  effort?: string | number;
  /** Claude can start it with the Skill tool. */
  isModelInvocable: boolean;
  /** A person can start it with a slash. */
  isUserInvocable: boolean;
}

export function traitsOf(skill: Skill): SkillTraits {
  const { fields } = skill.document();
  const { context, agent, model, effort } = fields;
  return {
    forks: context === 'fork',
    agent: asText(agent ?? '') || undefined,
    model: isString(model) && model !== 'inherit' ? model.trim() || undefined : undefined,
    effort: readEffort(effort ?? undefined),
    isModelInvocable: !/^(?:true|yes|on)$/i.test(asText(fields['disable-model-invocation'])),
    isUserInvocable: !/^(?:false|no|off)$/i.test(asText(fields['user-invocable'])),
  };
}

const SHELL_COMMAND = /```!([^`]*(?:`(?!``)[^`]*)*)```|(?<!\S)!`([^`]+)`/g;

/** The commands that run in a shell as the skill loads: `!` before a code span, or after an opening fence. */
export function shellCommandsOf(skill: Skill): { command: string; range: Range }[] {
  const { source, bodyStart } = skill.document();
  return [...source.text().slice(bodyStart).matchAll(SHELL_COMMAND)]
    .map(({ 0: whole, 1: fenced, 2: inline, index }) => ({
      command: (fenced ?? inline ?? '').trim().replaceAll('\r\n', '\n'),
      range: rangeAt(bodyStart + index, whole.length),
    }))
    .filter(({ command }) => command !== '');
}
