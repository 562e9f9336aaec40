import type { Definition } from '../../runtime/load/definition.ts';
import { FIELD_SINCE, IGNORED_IN_PLUGINS, PLUGIN_DESCRIPTION_KEYS } from '../../spec/fields.ts';
import { familyOf, LONG_CONTEXT_SUFFIX, MODEL_FAMILIES, MODEL_ID, MODEL_WORDS } from '../../spec/models.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import { closest } from '../../text/suggest.ts';
import { isString, showPath } from '../../text/values.ts';
import { isOlder } from '../../text/version.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import type { AgentContext } from '../context.ts';
import { meantField } from '../support/keys.ts';
import type { Emit } from './emit.ts';
import { strayGuardOf } from './hooks.ts';

export interface FieldOutcomes {
  /** `isHarmful`: for want of the field, the agent is skipped or gets more tools. */
  misspeltKey: { issue: SchemaIssue; key: string; meant: string; isSetToo: boolean; isHarmful: boolean };
  unknownKey: { issue: SchemaIssue; key: string };
  ignoredInPlugin: { field: string };
  newerThanSupported: { field: string; since: string; oldest: string };
  /** The author has not set the field, even under a misspelt key. */
  noName: SchemaIssue;
  noModel: Definition;
  noMaxTurns: Definition;
  invalidName: SchemaIssue;
  validName: string;
  /** Missing, empty or not text. */
  faultyDescription: SchemaIssue;
  validDescription: string;
  /** Of any other field but `hooks` and `mcpServers`, which are classified entry by entry. */
  invalidValue: SchemaIssue;
  misspeltModel: { model: string; meant: string };
  unknownModel: { model: string };
}

function classifyKey(context: AgentContext, issue: SchemaIssue, emit: Emit<FieldOutcomes>): void {
  const { definition, inPlugin } = context;
  const { fields } = definition;
  const key = showPath(issue.path);
  if (context.spill?.keys.some(({ name }) => name === key)) return;
  const meant = fieldMeantBy(issue);
  if (meant) {
    const isSetToo = meant in fields;
    const restricts = meant === 'tools' || meant === 'disallowedTools';
    const isHarmful = !isSetToo && (restricts || (!inPlugin && (meant === 'name' || meant === 'description')));
    if (isHarmful || !context.isKeyInUse(key)) emit('misspeltKey', { issue, key, meant, isSetToo, isHarmful });
    return;
  }
  const describesIt = inPlugin && PLUGIN_DESCRIPTION_KEYS.includes(key) && !fields.description;
  if (!context.isKeyInUse(key) && !describesIt && strayGuardOf(definition)?.[0] !== key)
    emit('unknownKey', { issue, key });
}

const fieldMeantBy = ({ kind, path }: SchemaIssue): string | undefined =>
  kind === 'unknown-key' && path.length === 1 ? meantField(String(path[0])) : undefined;

const isLeftOut = ({ fields, issues }: Definition, field: string): boolean =>
  !(field in fields) && !issues.some((issue) => fieldMeantBy(issue) === field);

function classifyIssue(context: AgentContext, issue: SchemaIssue, emit: Emit<FieldOutcomes>): void {
  const field = String(issue.path[0]);
  if (field === 'hooks' || field === 'mcpServers' || context.isDamagedByRepair(field) || context.isForeign(field))
    return;
  if (issue.kind === 'unknown-key') classifyKey(context, issue, emit);
  else if (issue.kind === 'missing') {
    if (isLeftOut(context.definition, field)) emit(field === 'name' ? 'noName' : 'faultyDescription', issue);
  } else if (field === 'name') emit('invalidName', issue);
  else if (field === 'description') emit('faultyDescription', issue);
  else if (!(context.inPlugin && IGNORED_IN_PLUGINS.includes(field))) emit('invalidValue', issue);
}

/** The alias that a model name plainly means, though no API would take it: `sonet`, `Claude Sonnet 4`. */
function meantModel(model: string): string | undefined {
  const family = [...MODEL_FAMILIES.keys()].find((name) => model.toLowerCase().includes(name));
  return /\s/.test(model) ? family : closest(model.replace(LONG_CONTEXT_SUFFIX, ''), MODEL_WORDS);
}

function classifyModel(context: AgentContext, model: string, emit: Emit<FieldOutcomes>): void {
  if (familyOf(model) || model.toLowerCase() === 'inherit') return;
  if (MODEL_ID.test(model.replace(LONG_CONTEXT_SUFFIX, '')) || context.isDamagedByRepair('model')) return;
  if (context.isForeign('model') || context.known.models.some((pattern) => fitsWildcard(pattern, model))) return;
  const meant = meantModel(model);
  if (meant) emit('misspeltModel', { model, meant });
  else emit('unknownModel', { model });
}

function validText(context: AgentContext, field: string): string | undefined {
  const { fields, issues } = context.definition;
  const value = fields[field];
  const isValid = isString(value) && !issues.some(({ path }) => path[0] === field) && !context.isDamagedByRepair(field);
  return isValid ? value : undefined;
}

export function classifyFields(context: AgentContext, emit: Emit<FieldOutcomes>): void {
  const { definition, preferences } = context;
  const { fields, issues, options } = definition;
  for (const issue of issues) classifyIssue(context, issue, emit);

  const name = validText(context, 'name');
  if (name) emit('validName', name);
  const description = validText(context, 'description');
  if (description) emit('validDescription', description);
  if (isLeftOut(definition, 'maxTurns')) emit('noMaxTurns', definition);
  if (isLeftOut(definition, 'model')) emit('noModel', definition);
  else if (options.model && !MODEL_WORDS.includes(options.model)) classifyModel(context, options.model, emit);

  if (context.inPlugin) for (const field of IGNORED_IN_PLUGINS) if (field in fields) emit('ignoredInPlugin', { field });
  const oldest = preferences.minClaudeCodeVersion;
  if (!oldest) return;
  for (const [field, since] of Object.entries(FIELD_SINCE))
    if (field in fields && isOlder(oldest, since)) emit('newerThanSupported', { field, since, oldest });
}
