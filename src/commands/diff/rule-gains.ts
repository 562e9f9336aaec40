import type { Agent } from '../../runtime/agent.ts';
import { namesTool, type PermissionRule, type PermissionRules } from '../../runtime/context/permission-rules.ts';
import { isCoveredBy } from '../../runtime/context/rule-coverage.ts';
import { coversMcp } from '../../runtime/context/servers.ts';
import type { Session } from '../../runtime/context/session.ts';
import { lookUp } from '../../runtime/references/look-up.ts';
import { accessOf } from '../../spec/tools.ts';
import { code } from '../../text/words.ts';
import { atSetting, type Widening } from './gain.ts';
import type { Holders } from './holders.ts';
import type { SessionPair } from './sides.ts';

function concernedBy(rule: PermissionRule, holders: Holders): readonly Agent[] {
  const { name, specifier } = rule;
  if (name === 'Agent' && specifier && !/^(?:model|effort|name|isolation):/.test(specifier))
    return holders.named(specifier);
  const isOnPaths = specifier !== undefined && (name === 'Read' || name === 'Edit');
  return holders.of(
    `rule ${name} ${isOnPaths}`,
    (tool) =>
      namesTool(rule, tool) ||
      coversMcp(tool, name) ||
      (isOnPaths && [accessOf(name), 'shell'].includes(accessOf(tool))),
  );
}

/** As in .gitignore, `!` takes back what came before. Source: the permissions docs. */
const isException = ({ kind, name, specifier = '' }: PermissionRule): boolean =>
  kind !== 'allow' && (name === 'Read' || name === 'Edit') && specifier.startsWith('!');

function onlyIn(rules: PermissionRules, others: PermissionRules): PermissionRule[] {
  const texts = new Set(others.all.map(({ kind, text }) => kind + text));
  return rules.all.filter(({ kind, text }) => !texts.has(kind + text));
}

function hasAgent(session: Session, name: string): boolean {
  const outcome = lookUp({ kind: 'permission', name }, { session });
  return outcome.kind === 'found' || session.machine.known.agents.includes(name);
}

/** Only what a rule matches counts, so one that is respelt, split, moved or made stricter is no gain. */
export function ruleGains({ old, now, holders, idToday }: SessionPair): Widening[] {
  const [before, after] = [old.settings().rules, now.settings().rules];
  const gain = (rule: PermissionRule, fate: string, isRemoved = false): Widening => ({
    summary: `${code(rule.text)} ${fate}.`,
    cause: atSetting(rule, isRemoved),
    agents: concernedBy(rule, holders),
  });
  const [added, removed] = [onlyIn(after, before), onlyIn(before, after)];
  const isAboutTheDeparted = ({ name, specifier = '' }: PermissionRule) =>
    name === 'Agent' && hasAgent(old, specifier) && !hasAgent(now, specifier);
  const renamed = new Set(removed.filter(isAboutTheDeparted).map((it) => `${it.kind} ${idToday(it.specifier ?? '')}`));
  const allowed = added
    .filter(({ kind, name, specifier }) => kind === 'allow' && !(name === 'Agent' && renamed.has(`allow ${specifier}`)))
    .filter((rule) => !isCoveredBy(before, ['allow'], rule) && !isCoveredBy(after, ['deny', 'ask'], rule));
  const said = new Set(allowed.map(({ text }) => text));
  const freed = removed
    .filter((rule) => rule.kind !== 'allow' && !said.has(rule.text) && !isException(rule) && !isAboutTheDeparted(rule))
    .filter((rule) => !isCoveredBy(after, ['deny', rule.kind], rule));
  return [
    ...allowed.map((rule) => gain(rule, 'is now allowed without asking')),
    ...added.filter(isException).map((rule) => gain(rule, 'makes an exception to the rules before it')),
    ...freed.map((rule) => gain(rule, rule.kind === 'deny' ? 'is no longer denied' : 'no longer has to ask', true)),
  ];
}
