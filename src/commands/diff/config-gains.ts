// A change does not get to set its own test: whatever it takes out of the configuration's hands is a gain.
import type { Config } from '../../config/config.ts';
import { BASELINE_NAME } from '../../config/file.ts';
import { JsonDocument } from '../../parse/json.ts';
import type { Policy } from '../../rules/context.ts';
import type { Agent } from '../../runtime/agent.ts';
import { coversMcp } from '../../runtime/context/servers.ts';
import { readersInUse } from '../../runtime/readers/in-use.ts';
import { canonicalMode } from '../../runtime/resolve/permission-mode.ts';
import { accessOf, currentName } from '../../spec/tools.ts';
import { once } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import { code, list } from '../../text/words.ts';
import type { Cause, Gained, Widening } from './gain.ts';
import type { Side, Sides } from './sides.ts';

export const ENFORCED_BY: Record<keyof Policy, string> = {
  denyTools: 'policy-tools',
  denyAccess: 'policy-tools',
  allowModels: 'policy-model',
  maxTurns: 'policy-max-turns',
  denyPermissionModes: 'policy-permission-mode',
};

/** The part of the policy whose breach is reported, or else the part whose breach fails a run. */
function inForce(config: Config, { definition }: Agent, strength: 'reported' | 'fails'): Policy {
  if (config.exclusionOf(definition.path)) return {};
  const { policy, rules } = config.appliedTo(definition);
  const holds = (id: string) =>
    rules.has(id) && (strength === 'reported' || (rules.get(id)?.severity ?? 'error') === 'error');
  return Object.fromEntries(Object.entries(policy).filter(([key]) => holds(ENFORCED_BY[key as keyof Policy])));
}

export const isUnderPolicy = (config: Config, agent: Agent): boolean =>
  Object.keys(inForce(config, agent, 'reported')).length > 0;

function missing(from: readonly string[] = [], among: readonly string[] = [], covers = fitsWildcard): string[] {
  return from.filter((item) => !among.some((other) => covers(other, item)));
}

/** The limits of `old` that `now` lacks, in words. */
function lostLimits(old: Policy, now: Policy): string[] {
  const coversTool = (a: string, b: string) => fitsWildcard(currentName(a), currentName(b)) || coversMcp(a, b);
  const isDeniedByKind = (tool: string) => now.denyAccess?.some((kind) => kind === accessOf(tool));
  const [wereDenied, areDenied] = [old, now].map((it) => it.denyPermissionModes?.map(canonicalMode));
  const allowsMore = old.allowModels && (!now.allowModels || missing(now.allowModels, old.allowModels).length > 0);
  return [
    ...missing(old.denyAccess, now.denyAccess).map((kind) => `denies ${kind} access`),
    ...missing(old.denyTools, now.denyTools, coversTool)
      .filter((tool) => !isDeniedByKind(tool))
      .map((tool) => `denies ${code(tool)}`),
    ...missing(wereDenied, areDenied).map((mode) => `denies the mode ${code(mode)}`),
    ...(allowsMore ? ['limits models as it did'] : []),
    ...((now.maxTurns ?? Infinity) > (old.maxTurns ?? Infinity) ? [`caps turns at ${old.maxTurns}`] : []),
  ];
}

const BEARS_ON_POLICY = /policy|deny|allow|maxTurns|ignore|files|agent|extends|readers|serverAccess/;

/** The first line that one side of the configuration has and the other lacks, if it can be one that bears on policy. */
function causeInConfig({ before, after, changed }: Sides): Cause | undefined {
  const linesOnlyIn = (side: Side, other: Side, file: string) => {
    const [text = '', otherText = ''] = [side, other].map(({ workspace }) => workspace.machine.loader.text(file).text);
    const plain = (line: string) => line.trim().replace(/,$/, '');
    const others = new Set(otherText.split('\n').map(plain));
    return [...text.matchAll(/\S.*/g)]
      .filter(([line]) => !others.has(plain(line)))
      .map(({ 0: line, index }) => ({ line, file, text, start: index, isRemoved: side === before }));
  };
  const files = [...changed].filter(
    (file) => !file.endsWith(BASELINE_NAME) && [before, after].some((it) => it.project.config.isConfiguration(file)),
  );
  const lines = files.flatMap((file) => [...linesOnlyIn(after, before, file), ...linesOnlyIn(before, after, file)]);
  const found = lines.find(({ line }) => BEARS_ON_POLICY.test(line)) ?? lines[0];
  if (!found) return undefined;
  const { file, text, start, isRemoved } = found;
  return { in: new JsonDocument(file, text), at: { start, end: start }, isRemoved };
}

function weakeningFor(old: Agent | undefined, now: Agent, sides: Sides, cause: () => Cause | undefined): Gained[] {
  const [was, is] = [sides.before.project.config, sides.after.project.config];
  const lostSince = (agent: Agent) => [
    ...new Set(
      (['fails', 'reported'] as const).flatMap((it) => lostLimits(inForce(was, agent, it), inForce(is, now, it))),
    ),
  ];
  const byConfig = lostSince(now);
  if (byConfig.length > 0) return [{ summary: `The policy no longer ${list(byConfig, 'or')}.`, cause: cause() }];
  const byMove = old && old.definition.scope !== 'built-in' ? lostSince(old) : [];
  if (byMove.length > 0) {
    const atName = { in: now.definition.document, at: { path: ['name'] } };
    return [{ summary: `Moved or renamed out of the policy that ${list(byMove)}.`, cause: atName }];
  }
  if (!old) return [];
  const isListedIn = ({ agentFolders }: Config) => agentFolders.some(({ path }) => path === now.tree.root);
  const isUnlisted = now.tree.isLoose && isListedIn(was) && !isListedIn(is);
  if (isUnlisted || (is.exclusionOf(now.definition.path) && !was.exclusionOf(old.definition.path)))
    return [{ summary: 'The configuration now leaves it out, so later changes go unchecked.', cause: cause() }];
  if (!isUnderPolicy(was, old)) return [];
  const readersOf = ({ readers }: Config) => readersInUse(now.session, readers).map(({ reader }) => reader.title);
  const dropped = missing(readersOf(was), readersOf(is));
  return dropped.length > 0 ? [{ summary: `The policy no longer applies in ${list(dropped)}.`, cause: cause() }] : [];
}

/** Policy takes `serverAccess` at its word, so saying less of a server, or vouching for a new one, needs a decision too. */
function vouchings({ before, after }: Sides): string[] {
  if (!after.workspace.agents.some((agent) => isUnderPolicy(before.project.config, agent))) return [];
  const [was, is] = [before, after].map(({ project }) => project.config.known.serverAccess);
  return [...(is ?? [])].flatMap(([name, access]) => {
    const earlier = was?.get(name);
    if (earlier && missing(earlier, access).length === 0) return [];
    return `\`serverAccess\` vouches that ${code(name)} has ${access.length > 0 ? `only ${list(access)}` : 'no'} access.`;
  });
}

export function configGains(sides: Sides): Widening[] {
  const cause = once(() => causeInConfig(sides));
  return [
    ...sides.pairs().flatMap(([old, now]) => {
      if (!now || now.definition.scope === 'built-in') return [];
      return weakeningFor(old, now, sides, cause).map((gain) => ({ ...gain, agents: [now] }));
    }),
    ...vouchings(sides).map((summary) => ({ summary, cause: cause(), agents: [] })),
  ];
}
