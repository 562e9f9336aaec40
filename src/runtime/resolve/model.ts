import {
  DEFAULT_FAMILY,
  familyOf,
  LONG_CONTEXT_SUFFIX,
  MODEL_FAMILIES,
  REDIRECTED_TO_OPUS,
} from '../../spec/models.js';
import type { Agent } from '../agent.js';
import type { Session } from '../context/session.js';
import type { Settings, Sourced } from '../context/settings.js';
import type { Call } from './call.js';

export interface ModelChoice {
  /** What is sent to the API. */
  id: string;
  /** The alias or id that leads to it. */
  requested: string;
  source: 'call' | 'field' | 'variable' | 'settings' | 'parent';
  reason: string;
}

const SUBAGENT_MODEL = 'CLAUDE_CODE_SUBAGENT_MODEL';

function modelId(requested: string, settings: Settings): string {
  const id = requested.trim().replace(LONG_CONTEXT_SUFFIX, '');
  const family = REDIRECTED_TO_OPUS.test(id) ? 'opus' : familyOf(id);
  if (!family) return id;
  const remapped = settings.variable(`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`)?.value;
  return remapped?.replace(LONG_CONTEXT_SUFFIX, '') ?? (MODEL_FAMILIES.get(family) as string);
}

const named = (variable: string, { file }: Sourced<string>): string => (file ? `${variable} in settings` : variable);

/** The main conversation's model. */
export function parentModel(session: Session): Omit<ModelChoice, 'source'> {
  const settings = session.settings();
  const variable = settings.variable('ANTHROPIC_MODEL');
  const [requested, reason] =
    [
      [session.machine.world.model, '--model'],
      [variable?.value, variable && named('ANTHROPIC_MODEL', variable)],
      [settings.text('model')?.value, '`model` in settings'],
    ].find(([value]) => value) ?? [];
  return requested && reason && requested !== 'default'
    ? { id: modelId(requested, settings), requested, reason }
    : { id: modelId(DEFAULT_FAMILY, settings), requested: DEFAULT_FAMILY, reason: "Claude Code's default" };
}

type Request = Omit<ModelChoice, 'id'>;

function requestedModel({ definition, session }: Agent, call: Call): Request | undefined {
  const { model } = definition.options;
  const fromField: Request | undefined = model
    ? { requested: model, source: 'field', reason: 'the `model` field' }
    : undefined;
  if (call.runAs === 'main') return session.machine.world.model ? undefined : fromField;

  const settings = session.settings();
  const variable = settings.variable(SUBAGENT_MODEL);
  const fromVariable: Request | undefined = variable && {
    requested: variable.value,
    source: variable.file ? 'settings' : 'variable',
    reason: named(SUBAGENT_MODEL, variable),
  };
  if (settings.isOn(`${SUBAGENT_MODEL}_FORCE`)) {
    return fromVariable && { ...fromVariable, reason: `${fromVariable.reason}, forced by ${SUBAGENT_MODEL}_FORCE` };
  }
  if (call.callModel) return { requested: call.callModel, source: 'call', reason: "the call's `model`" };
  return fromField ?? fromVariable;
}

export function resolveModel(agent: Agent, call: Call = {}): ModelChoice {
  const settings = agent.session.settings();
  const parent = parentModel(agent.session);
  const request = requestedModel(agent, call);
  const parents = (why: string): ModelChoice => ({
    ...parent,
    source: 'parent',
    reason: `${why}, from ${parent.reason}`,
  });
  if (!request) return parents(call.runAs === 'main' ? "the session's" : "the parent's");
  const alias = request.requested.toLowerCase();
  if (alias === 'inherit') return parents("`inherit` takes the parent's");
  if (call.runAs !== 'main' && MODEL_FAMILIES.has(alias) && parent.id.includes(`claude-${alias}`)) {
    return { ...request, id: parent.id, requested: parent.requested };
  }
  const id = modelId(request.requested, settings);
  const available = settings.names('availableModels');
  const isAvailable = available.some((allowed) => allowed === alias || id.includes(familyOf(allowed) ?? allowed));
  return available.length === 0 || isAvailable
    ? { ...request, id }
    : parents("not in `availableModels`, so the parent's");
}
