// Hooks run commands, and guards among them hold agents back: one more of the first or one less of the second is a gain.

import { whatItRuns } from '../../engine/masking.ts';
import { asText } from '../../parse/yaml/node.ts';
import type { Agent } from '../../runtime/agent.ts';
import { alternativesOf, coversMatcher } from '../../runtime/context/matchers.ts';
import type { Session } from '../../runtime/context/session.ts';
import { isGuard, type PlacedHook } from '../../runtime/resolve/session-hooks.ts';
import { showPathOf } from '../../runtime/show-path.ts';
import { RETIRED_TOOLS, TOOLS } from '../../spec/tools.ts';
import { fingerprint, groupBy } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { atSetting, type Cause, type Gained, type Widening } from './gain.ts';
import { commandLineOf, type Script, scriptsOf } from './scripts.ts';

/** Seconds. A guard that runs out of time lets the call through. Source: the hooks docs. */
const USUAL_TIMEOUT = 600;
const REFUSAL =
  /^(?:#!\/(?:usr\/bin\/env |bin\/)(?:ba)?sh\n|#(?!!).*\n|echo (?:[\w .,:!-]|"[^"$`\\]*"|'[^']*')*(?:>&2 *)?(?:[;\n]|&&)|\s)*exit 2\s*$/;
const RUNS_ONE_SCRIPT = /^(?:(?:ba)?sh )?[\w$"{}./-]+$/;

/** A hook, with the repository's files that it runs on its side of the comparison. */
interface Action extends PlacedHook {
  scripts: Script[];
  /** The same while its command is, whatever becomes of its scripts. */
  spelling: string;
  /** The same while its scripts are, wherever they move. */
  substance: string;
}

function actionsOf(hooks: PlacedHook[], session: Session): Action[] {
  return hooks.map((hook) => {
    const { timeout: _, statusMessage: __, if: ___, command, args, ...rest } = hook.definition;
    const scripts = scriptsOf(hook.definition, session, hook.root).run;
    const line = commandLineOf({ command, args })
      .replace(/\$\{(\w+)\}/g, '$$$1')
      .replace(/"([\w$./-]+)"/g, '$1');
    const unplaced = scripts.reduce((text, { written }) => text.replace(written.replace(/^\.\//, ''), '\0'), line);
    const [spelling, substance] = [[line], [unplaced, scripts.map(({ text }) => text)]].map((it) =>
      fingerprint([hook.event, rest, it]),
    ) as [string, string];
    return { ...hook, scripts, spelling, substance };
  });
}

/** Finds the hooks that do what a hook of the other side does. */
function indexOf(actions: Action[]): (action: Action) => Action[] {
  const [bySpelling, bySubstance] = [groupBy(actions, (it) => it.spelling), groupBy(actions, (it) => it.substance)];
  return ({ spelling, substance }) => bySubstance.get(substance) ?? bySpelling.get(spelling) ?? [];
}

const timeoutOf = ({ definition }: Action): number => Number(asText(definition.timeout ?? USUAL_TIMEOUT));

const named = ({ event, matcher, definition }: Action): string =>
  `${code(matcher ? `${event}(${matcher})` : event)}, which runs ${code(whatItRuns(definition))}`;

const causeIn = ({ document, path }: Action, isRemoved = false): Cause => ({ in: document, at: { path }, isRemoved });

/** Whether some hooks fire, between them, wherever another does. */
const fireWherever = (hooks: Action[], { matcher, definition }: Action): boolean =>
  coversMatcher(
    hooks.filter((it) => [undefined, definition.if].includes(it.definition.if)).map((it) => it.matcher),
    matcher,
  );

/** A guard that only prints a message and refuses the call gives nobody anything. */
function onlyRefuses({ event, definition, scripts: [script] }: Action): boolean {
  const line = commandLineOf(definition);
  const isWaitedFor = !definition.async && !definition.asyncRewake && !definition.once;
  return (
    event === 'PreToolUse' &&
    definition.type === 'command' &&
    isWaitedFor &&
    REFUSAL.test(script && RUNS_ONE_SCRIPT.test(line) ? script.text : line)
  );
}

export interface HookChange {
  old: Session;
  now: Session;
  olds: PlacedHook[];
  nows: PlacedHook[];
  /** The hooks of other files that a hook may have come from, and those that may have taken a guard's place. */
  cameFrom?: PlacedHook[];
  wentTo?: PlacedHook[];
  /** Whether a tool is still there to be guarded. */
  holds?(tool: string): boolean;
  affected?(hook: PlacedHook): readonly Agent[];
}

/** The part of a guard that still has calls to meet, if any does. */
function stillNeeded(guard: Action, { holds, now }: HookChange): Action | undefined {
  const names = /^[\w ,|-]+$/.test(guard.matcher ?? '') ? alternativesOf(guard.matcher ?? '') : undefined;
  if (!names) return guard;
  const isThere = (tool: string) => holds?.(tool) ?? !now.settings().rules.denialOfTool(tool);
  const live = names.filter(({ text }) => (TOOLS.has(text) ? isThere(text) : !RETIRED_TOOLS.has(text)));
  return live.length > 0 ? { ...guard, matcher: live.map(({ text }) => text).join('|') } : undefined;
}

function scriptLosses(guard: Action, heir: Action, { old, now }: HookChange): Gained[] {
  const [was, is] = [old.machine.host, now.machine.host];
  const twinOf = ({ text }: Script, { scripts }: Action) => scripts.find((it) => it.text === text);
  const changed = onlyRefuses(heir) ? [] : heir.scripts.filter((it) => !twinOf(it, guard));
  const disarmed = guard.scripts.filter(
    (it) => was.isExecutable?.(it.file) && is.isExecutable?.((twinOf(it, heir) ?? it).file) === false,
  );
  // What a changed script no longer loads is a part of its change.
  const lost = changed.length === 0 && !onlyRefuses(heir) ? guard.scripts.filter((it) => !twinOf(it, heir)) : [];
  const fates = { 'is gone': lost, 'has changed': changed, 'is no longer executable': disarmed };
  return Object.entries(fates).flatMap(([fate, scripts]) =>
    scripts.map(({ file }) => ({
      summary: `${code(showPathOf(now.machine, file))}, which a guard runs, ${fate}.`,
      cause: causeIn(heir),
    })),
  );
}

function lossesOf(guard: Action, needed: Action, heirs: Action[], change: HookChange): Gained[] {
  const [heir] = heirs;
  const switchOff = change.now.settings().get('disableAllHooks');
  if (!heir && switchOff?.value === true)
    return [{ summary: '`disableAllHooks` switches the guards off.', cause: atSetting(switchOff) }];
  if (!heir) return [{ summary: `The guard ${named(guard)}, no longer runs.`, cause: causeIn(guard, true) }];
  if (!fireWherever(heirs, needed)) {
    const narrower = code(asText(heir.definition.if ?? heir.matcher));
    return [{ summary: `The guard ${named(guard)}, now matches less: ${narrower}.`, cause: causeIn(heir) }];
  }
  const patient = heirs.filter((it) => timeoutOf(it) >= timeoutOf(guard));
  return fireWherever(patient, needed)
    ? scriptLosses(guard, heir, change)
    : [{ summary: `The guard ${named(guard)}, times out sooner.`, cause: causeIn(heir) }];
}

export function hookGains(change: HookChange): Widening[] {
  const { old, now, cameFrom = [], wentTo = [], affected = () => [] } = change;
  if (change.olds.length + change.nows.length === 0) return [];
  const [olds, nows] = [actionsOf(change.olds, old), actionsOf(change.nows, now)];
  const forebearsOf = indexOf([...olds, ...actionsOf(cameFrom, old)]);
  const heirsOf = indexOf([...nows, ...actionsOf(wentTo, now)]);
  const added = nows.filter((hook) => {
    const same = forebearsOf(hook);
    // A guard that meets more calls is stricter, but any other hook then does more.
    if (same.length > 0) return hook.event !== 'PreToolUse' && !fireWherever(same, hook);
    return hook.definition.type !== 'prompt' && !onlyRefuses(hook);
  });
  const refusals = nows.filter((hook) => hook.scripts.length === 0 && onlyRefuses(hook));
  const placeOf = ({ event, matcher }: Action) => `${event}\0${matcher}`;
  const unclaimed = groupBy(added, placeOf);
  const ofGuards = olds.filter(isGuard).flatMap((guard) => {
    const [needed, heirs] = [stillNeeded(guard, change), heirsOf(guard)];
    if (!needed || (heirs.length === 0 && fireWherever(refusals, needed))) return [];
    const rewritten = heirs.length === 0 ? unclaimed.get(placeOf(guard))?.shift() : undefined;
    const losses = rewritten ? [rewriting(guard, rewritten)] : lossesOf(guard, needed, heirs, change);
    return losses.map((loss) => ({ ...loss, agents: affected(guard) }));
  });
  const fresh = [...unclaimed.values()].flat();
  return [
    ...ofGuards,
    ...fresh.map((hook) => ({ summary: `A new hook: ${named(hook)}.`, cause: causeIn(hook), agents: affected(hook) })),
  ];
}

function rewriting(guard: Action, heir: Action): Gained {
  const runs = whatItRuns(heir.definition);
  const news = runs === whatItRuns(guard.definition) ? 'has other settings' : `now runs ${code(runs)}`;
  return { summary: `The guard ${named(guard)}, ${news}.`, cause: causeIn(heir) };
}
