import { asText } from '../../parse/yaml/node.ts';
import { EFFORT_LEVELS, HOOK_EVENTS } from '../../spec/fields.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import { isRecord, startsWithPath, type ValuePath } from '../../text/values.ts';
import { isWildcard, type ListEntry, readList, readTools, type ToolEntry } from './tool-list.ts';

export interface ServerEntry {
  name: string;
  path: ValuePath;
  /** Undefined for a reference to a configured server. */
  inline?: Record<string, unknown>;
}

export interface Hook {
  event: string;
  matcher?: string;
  /** Of the hook itself: `hooks`, event, group, `hooks`, index. */
  path: ValuePath;
  definition: Record<string, unknown>;
}

/** The optional fields as Claude Code takes them: what it would ignore is left out. */
export interface AgentOptions {
  /** Undefined when the field is absent. */
  tools?: ToolEntry[];
  /** `tools` is absent, or has `*`. */
  inheritsTools: boolean;
  disallowedTools: ToolEntry[];
  skills: ListEntry[];
  mcpServers: ServerEntry[];
  hooks: Hook[];
  model?: string;
  maxTurns?: number;
  effort?: string | number;
  permissionMode?: string;
  memory?: string;
  isolation?: string;
  initialPrompt?: string;
  background: boolean;
  omitClaudeMd: boolean;
}

const NONE: never[] = [];

function readMaxTurns(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const turns = typeof value === 'number' ? value : Number.parseInt(asText(value), 10);
  return Number.isInteger(turns) && turns > 0 ? turns : undefined;
}

export function readEffort(value: unknown): string | number | undefined {
  if (value === undefined) return undefined;
  const level = asText(value).toLowerCase();
  if (level === 'med') return 'medium';
  if (EFFORT_LEVELS.includes(level)) return level;
  const amount = Number.parseInt(level, 10);
  return Number.isNaN(amount) ? undefined : amount;
}

const isOn = (value: unknown): boolean => value === true || value === 'true';

type Validity = (path: ValuePath) => boolean;

function readServers(value: unknown, isValid: Validity): ServerEntry[] {
  return (Array.isArray(value) ? value : []).flatMap((item, index): ServerEntry[] => {
    const path = ['mcpServers', index];
    if (!isValid(path)) return [];
    if (typeof item === 'string') return [{ name: item, path }];
    return Object.entries<Record<string, unknown>>(item).map(([name, inline]) => ({ name, path, inline }));
  });
}

export function readHooks(value: unknown, isValid: Validity = () => true): Hook[] {
  return Object.entries(isRecord(value) ? value : {}).flatMap(([event, groups]) =>
    (HOOK_EVENTS.includes(event) && Array.isArray(groups) ? groups : []).flatMap((group, groupIndex) => {
      const groupPath = ['hooks', event, groupIndex];
      if (!isRecord(group) || !Array.isArray(group.hooks) || !isValid([...groupPath, 'matcher'])) return [];
      const matcher = group.matcher as string | undefined;
      return group.hooks
        .map((definition, index): Hook => ({ event, matcher, definition, path: [...groupPath, 'hooks', index] }))
        .filter(({ path }) => isValid(path));
    }),
  );
}

export function readOptions(
  fields: Record<string, unknown>,
  issues: SchemaIssue[],
  splitsLists: boolean,
): AgentOptions {
  const isValid: Validity = (path) => !issues.some((issue) => startsWithPath(issue.path, path));
  const validText = (field: string) => (field in fields && isValid([field]) ? (fields[field] as string) : undefined);
  const toolsIn = (field: string) => readTools(fields[field], field, splitsLists);
  const tools = fields.tools === undefined ? undefined : toolsIn('tools');
  return {
    tools,
    inheritsTools: tools?.some(isWildcard) ?? true,
    disallowedTools: fields.disallowedTools ? toolsIn('disallowedTools') : NONE,
    skills: fields.skills ? readList(fields.skills, 'skills', splitsLists) : NONE,
    mcpServers: fields.mcpServers ? readServers(fields.mcpServers, isValid) : NONE,
    hooks: fields.hooks ? readHooks(fields.hooks, isValid) : NONE,
    model: validText('model')?.trim(),
    maxTurns: readMaxTurns(fields.maxTurns),
    effort: readEffort(fields.effort),
    permissionMode: validText('permissionMode'),
    memory: validText('memory'),
    isolation: validText('isolation'),
    initialPrompt: validText('initialPrompt'),
    background: isOn(fields.background),
    omitClaudeMd: isOn(fields.omitClaudeMd),
  };
}
