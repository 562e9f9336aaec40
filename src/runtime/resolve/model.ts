import { MODEL_CEILING } from '../../spec/built-in-agents.ts';
import {
  DEFAULT_FAMILY,
  familyOf,
  LONG_CONTEXT_SUFFIX,
  MODEL_FAMILIES,
  REDIRECTED_TO_OPUS,
} from '../../spec/models.ts';
import { remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import type { Session } from '../context/session.ts';
import type { Setting, Settings, Variable } from '../context/settings.ts';
import { availableModels, isAvailable } from './available-models.ts';
import type { Call } from './call.ts';
import { mainAgentOf } from './main-agent.ts';

export type ParentModelCause =
  { kind: 'flag' | 'main-agent' | 'setting' | 'enforced' | 'default' } | { kind: 'variable'; variable: Variable };

export type ModelCause =
  | { kind: 'call' | 'skill' | 'field' }
  | { kind: 'variable'; variable: Variable; isForced: boolean }
  | { kind: 'parent'; isAskedFor: boolean; parent: ParentModelCause };

interface Request<Cause> {
  /** An alias or an id. */
  requested: string;
  cause: Cause;
}

export interface ModelChoice<Cause = ModelCause> extends Request<Cause> {
  /** What is sent to the API. */
  id: string;
  /** What was asked for first, and the `availableModels` that lacks it. */
  replaces?: Request<Cause> & { by: Setting };
}

export const SUBAGENT_MODEL = 'CLAUDE_CODE_SUBAGENT_MODEL';

function modelId(requested: string, settings: Settings): string {
  const id = requested.trim().replace(LONG_CONTEXT_SUFFIX, '');
  const family = REDIRECTED_TO_OPUS.test(id) ? 'opus' : familyOf(id);
  if (!family) return id;
  const remapped = settings.variable(`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`)?.value;
  return remapped?.replace(LONG_CONTEXT_SUFFIX, '') ?? (MODEL_FAMILIES.get(family) as string);
}

function sessionModel(session: Session, main: Agent | undefined): ModelChoice<ParentModelCause> {
  const settings = session.settings();
  const available = availableModels(settings);
  const choice = (requested: string | undefined, cause: ParentModelCause) =>
    requested ? { requested, cause, id: modelId(requested, settings) } : undefined;
  const fromVariable = (name: string) => {
    const variable = settings.variable(name);
    return variable && choice(variable.value, { kind: 'variable', variable });
  };
  const isAllowed = ({ requested, id }: ModelChoice<unknown>) => !available || isAvailable(available, requested, id);

  const own = main?.definition.options.model;
  const chosen =
    choice(session.machine.world.model, { kind: 'flag' }) ??
    choice(own?.toLowerCase() === 'inherit' ? undefined : own, { kind: 'main-agent' }) ??
    fromVariable('ANTHROPIC_MODEL') ??
    choice(settings.text('model')?.value, { kind: 'setting' });
  if (chosen && chosen.requested !== 'default' && isAllowed(chosen)) return chosen;
  const usual =
    fromVariable('ANTHROPIC_DEFAULT_MODEL') ??
    (choice(DEFAULT_FAMILY, { kind: 'default' }) as ModelChoice<ParentModelCause>);
  return (available?.isEnforced && !isAllowed(usual) && choice(available.entries[0], { kind: 'enforced' })) || usual;
}

const parentModels = new WeakMap<Session, ModelChoice<ParentModelCause>>();

/** The main conversation's model. */
export const parentModel = (session: Session): ModelChoice<ParentModelCause> =>
  remember(parentModels, session, () => sessionModel(session, mainAgentOf(session)));

/** What is asked for, then what is tried if that is not available. */
function requestsFor({ definition, session }: Agent, { callModel, skill }: Call): Request<ModelCause>[] {
  const settings = session.settings();
  const variable = settings.variable(SUBAGENT_MODEL);
  const isForced = settings.isOn(`${SUBAGENT_MODEL}_FORCE`);
  const fallback: Request<ModelCause>[] = variable
    ? [{ requested: variable.value, cause: { kind: 'variable', variable, isForced } }]
    : [];
  const isCapped =
    definition.scope === 'built-in' &&
    definition.id === MODEL_CEILING.agent &&
    parentModel(session).id.includes(MODEL_CEILING.above);
  const requested = callModel || skill?.model || (isCapped ? MODEL_CEILING.instead : definition.options.model);
  return requested && !isForced
    ? [{ requested, cause: { kind: callModel ? 'call' : skill?.model ? 'skill' : 'field' } }, ...fallback]
    : fallback;
}

/** Spares resolving the model of every agent, where nothing could replace one. */
export const limitsModels = (session: Session): boolean => session.settings().get('availableModels') !== undefined;

export function resolveModel(agent: Agent, call: Call): ModelChoice {
  const isMain = call.runAs === 'main';
  const parent = isMain ? sessionModel(agent.session, agent) : parentModel(agent.session);
  if (isMain && parent.cause.kind === 'main-agent') return { ...parent, replaces: undefined, cause: { kind: 'field' } };

  const settings = agent.session.settings();
  const available = availableModels(settings);
  let replaces: ModelChoice['replaces'];
  let isAskedFor = false;
  for (const { requested, cause } of isMain ? [] : requestsFor(agent, call)) {
    const alias = requested.toLowerCase();
    isAskedFor = alias === 'inherit';
    if (isAskedFor) break;
    if (MODEL_FAMILIES.has(alias) && parent.id.includes(`claude-${alias}`))
      return { id: parent.id, requested: parent.requested, cause, replaces };
    const id = modelId(requested, settings);
    if (!available || isAvailable(available, requested, id)) return { id, requested, cause, replaces };
    replaces ??= { requested, cause, by: available.setting };
  }
  const cause: ModelCause = { kind: 'parent', isAskedFor, parent: parent.cause };
  return { id: parent.id, requested: parent.requested, cause, replaces };
}
