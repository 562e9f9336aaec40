import type { Session } from '../../runtime/context/session.ts';
import type { ContextFile } from '../../runtime/load/loader.ts';
import { scriptOutcomes } from '../../runtime/resolve/hook-scripts.ts';
import { settingsHooks } from '../../runtime/resolve/session-hooks.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import type { Range } from '../../text/range.ts';
import { isRecord } from '../../text/values.ts';
import type { Emit } from './emit.ts';
import { classifyPermissions, type PermissionOutcomes } from './permissions.ts';
import { classifyMarketplace, classifySwitches, type MarketplaceOutcomes, type SwitchOutcomes } from './plugins.ts';
import { classifyScript, type ScriptOutcomes } from './scripts.ts';

/** Of the settings, MCP and plugin files that agents depend on, and of `--agents`. */
export interface JsonOutcomes extends MarketplaceOutcomes, SwitchOutcomes, ScriptOutcomes, PermissionOutcomes {
  /** It leads out of the repository, and was not read. */
  jsonLinkOutside: ContextFile;
  unreadableJson: { detail: string };
  jsonSyntaxError: { reason: string; range: Range };
  jsonIssue: SchemaIssue;
  /** `agent.allowedTools`, which some tutorials recommend. */
  allowedToolsSetting: SchemaIssue;
  agentsFlagIssue: SchemaIssue;
}

const isAllowedToolsSetting = ({ path, value }: SchemaIssue): boolean =>
  path.length === 1 && path[0] === 'agent' && isRecord(value) && 'allowedTools' in value;

/** A personal file bears on every project, so its plugins and rules are judged only when asked for, and its scripts never. */
function classifySettings(file: ContextFile, session: Session, emit: Emit<JsonOutcomes>): void {
  const layer = session.settings().layers.find((it) => it.file === file);
  const isProjects = layer?.scope === 'project' || layer?.scope === 'local';
  if (!isProjects && !session.machine.world.user) return;
  if (file.value?.enabledPlugins) classifySwitches(file, session, emit);
  if (file.value?.permissions && layer && layer.scope !== 'managed')
    classifyPermissions(layer, session.settings(), emit);
  if (!isProjects) return;
  for (const outcome of scriptOutcomes(settingsHooks(file), { session, bases: session.projectFolders }))
    classifyScript(outcome, file.document, emit);
}

export function classifyJson(file: ContextFile, session: Session, emit: Emit<JsonOutcomes>): void {
  const { schema, document, unreadable, issues } = file;
  if (schema === 'agentsFlag') {
    for (const issue of issues) emit('agentsFlagIssue', issue);
    return;
  }
  const isSettings = schema === 'settings';
  const { head } = document.source;
  if (file.leadsOut) emit('jsonLinkOutside', file);
  else if (unreadable) emit('unreadableJson', { detail: unreadable });
  else if (document.value === undefined && !(isSettings && head.trim() === ''))
    emit('jsonSyntaxError', document.syntaxError());
  for (const issue of issues)
    emit(isSettings && isAllowedToolsSetting(issue) ? 'allowedToolsSetting' : 'jsonIssue', issue);
  if (isSettings) classifySettings(file, session, emit);
  else if (schema === 'marketplace') classifyMarketplace(file, session, emit);
}
