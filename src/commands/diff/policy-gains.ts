// New breaches of the base's policy, and breaches that the baseline now excuses.
import path from 'node:path';
import { type BaselineEntry, loadBaseline, widerThan } from '../../engine/baseline.ts';
import { check } from '../../engine/check.ts';
import type { Finding } from '../../engine/finding.ts';
import { JsonDocument } from '../../parse/json.ts';
import type { Agent } from '../../runtime/agent.ts';
import { reachOf } from '../../runtime/reach/reach.ts';
import { accessOf } from '../../spec/tools.ts';
import { groupBy } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { ENFORCED_BY, isUnderPolicy } from './config-gains.ts';
import type { Widening } from './gain.ts';
import type { Side, Sides } from './sides.ts';
import { withMostTools } from './tools.ts';

const POLICY_RULES = new Set(Object.values(ENFORCED_BY));

/** For an agent that broke a rule already, and has changed. */
function isNoWorse(rule: string, old: Agent, now: Agent): boolean {
  const turnsOf = ({ definition }: Agent) => definition.options.maxTurns ?? Infinity;
  if (rule === ENFORCED_BY.maxTurns) return turnsOf(now) <= turnsOf(old);
  const [was, is] = [withMostTools(old), withMostTools(now)];
  return (
    rule === ENFORCED_BY.denyTools &&
    is.tools.granted.every(
      (tool) => was.tools.granted.includes(tool) || (accessOf(tool) === 'read' && was.access.includes('shell')),
    ) &&
    [...reachOf(is).keys()].every((kind) => reachOf(was).has(kind))
  );
}

/** Breaches of the base's policy that the agent did not have at the base, whatever the change does to the baseline. */
function newBreaches(sides: Sides, isSaid: (agent: Agent) => boolean): Widening[] {
  const { config } = sides.before.project;
  if (!sides.after.workspace.agents.some((agent) => isUnderPolicy(config, agent))) return [];
  const breachesIn = ({ workspace }: Side) =>
    groupBy(
      check(workspace, config).filter(({ rule, severity }) => POLICY_RULES.has(rule.id) && severity === 'error'),
      ({ source }) => source.path,
    );
  const nows = breachesIn(sides.after);
  const olds = nows.size > 0 ? breachesIn(sides.before) : nows;
  return sides.pairs().flatMap(([old, now]) => {
    if (!now || isSaid(now)) return [];
    const had = (old && olds.get(old.definition.path)) ?? [];
    const isOld = ({ rule, report }: Finding) =>
      had.some(
        (it) => it.rule === rule && (it.report.subject === report.subject || isNoWorse(rule.id, old as Agent, now)),
      );
    return (nows.get(now.definition.path) ?? [])
      .filter((finding) => !isOld(finding))
      .map(({ report, range }) => ({
        summary: `Breaks the base's policy. ${report.message}`,
        cause: { in: now.definition.document, at: range },
        agents: [now],
      }));
  });
}

/** An entry that follows its agent to another file is no new one, and neither is one that excuses less than it did. */
function excuses(sides: Sides): Widening[] {
  const [was, is] = [loadBaseline(sides.before.project), loadBaseline(sides.after.project)];
  const pairs = new Map(sides.pairs().map(([old, now]) => [now?.definition.path, { old, now }]));
  const fileOf = ({ file }: BaselineEntry, baseline: string) => path.resolve(path.dirname(baseline), file);
  const keyOf = (file: string, { rule, level, subject, digest }: BaselineEntry) =>
    [file, rule, level, subject, digest].join('\0');
  const unused = groupBy(was.entries, (entry) => keyOf(fileOf(entry, was.file), entry));
  const { text } = sides.after.workspace.machine.loader.text(is.file);
  const starts = [...text.matchAll(/^(?!.*"agentlintBaseline").*\S/gm)].map(({ index }) => index);
  const document = new JsonDocument(is.file, text);
  return is.entries.flatMap((entry, index) => {
    const file = fileOf(entry, is.file);
    const { old, now } = pairs.get(file) ?? {};
    const wasExcused = (wider: BaselineEntry) => unused.get(keyOf(old?.definition.path ?? file, wider))?.pop();
    if (!POLICY_RULES.has(entry.rule) || widerThan(entry).some(wasExcused)) return [];
    const start = starts[index] ?? 0;
    return {
      summary: `The baseline now excuses a breach of \`${entry.rule}\` in ${code(entry.file)}.`,
      cause: { in: document, at: { start, end: start } },
      agents: now ? [now] : [],
    };
  });
}

/** `isSaid` tells the agents whose gain, and so whose breach, already needs a decision. */
export const policyGains = (sides: Sides, isSaid: (agent: Agent) => boolean): Widening[] => [
  ...excuses(sides),
  ...newBreaches(sides, isSaid),
];
