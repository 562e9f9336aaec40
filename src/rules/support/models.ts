import { familyOf, LONG_CONTEXT_SUFFIX, MODEL_FAMILIES, MODEL_ID, MODEL_WORDS } from '../../spec/models.js';
import { closest } from '../../text/suggest.js';
import { fitsWildcard } from '../../text/wildcard.js';
import type { AgentContext } from '../context.js';
import { isDamagedByRepair } from './issues.js';

/** The alias that a model name plainly means, though no API would take it: `sonet`, `Claude Sonnet 4`. */
export function meantModel(model: string): string | undefined {
  const family = [...MODEL_FAMILIES.keys()].find((name) => model.toLowerCase().includes(name));
  return /\s/.test(model) ? family : closest(model.replace(LONG_CONTEXT_SUFFIX, ''), MODEL_WORDS);
}

/** The `model` field, if it is neither an alias nor a well-formed id, nor taught by the configuration. */
export function unrecognisedModel(context: AgentContext): string | undefined {
  const { model } = context.definition.options;
  if (model === undefined || familyOf(model) || model.toLowerCase() === 'inherit') return undefined;
  if (MODEL_ID.test(model.replace(LONG_CONTEXT_SUFFIX, '')) || isDamagedByRepair(context, 'model')) return undefined;
  return context.known.models.some((pattern) => fitsWildcard(pattern, model)) ? undefined : model;
}
