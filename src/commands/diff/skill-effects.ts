import type { Place } from '../../parse/place.ts';
import { type RuleText, ruleFrom } from '../../runtime/context/permission-rules.ts';
import { coversRule } from '../../runtime/context/rule-coverage.ts';
import type { Session } from '../../runtime/context/session.ts';
import type { Skill } from '../../runtime/context/skills.ts';
import { readList } from '../../runtime/load/tool-list.ts';
import { commandsRunBy } from '../../runtime/reach/own.ts';
import { accessOf } from '../../spec/tools.ts';
import type { Range } from '../../text/range.ts';
import { code } from '../../text/words.ts';

/** A command that a skill runs as it loads, or a rule by which it approves calls. */
export interface LoadingEffect {
  text: string;
  rule?: RuleText;
  at: Place | Range;
  words: string;
}

/** Reading needs no approval. */
export function loadingEffectsOf(session: Session, skill: Skill): LoadingEffect[] {
  const commands = commandsRunBy(session, skill).map(({ command, range }) => ({
    text: command,
    at: range,
    words: `runs ${code(command)} as it loads`,
  }));
  const approvals = readList(skill.document().fields['allowed-tools'], 'allowed-tools', true)
    .map(({ text, place }) => ({
      text,
      rule: ruleFrom('allow', text),
      at: place,
      words: `allows ${code(text)} without asking`,
    }))
    .filter(({ rule }) => ![undefined, 'read'].includes(accessOf(rule.name)));
  return [...commands, ...approvals];
}

export const isAmong = (effects: LoadingEffect[], { text, rule }: LoadingEffect): boolean =>
  effects.some((it) => (rule && it.rule ? coversRule(it.rule, rule) : !rule && !it.rule && it.text === text));
