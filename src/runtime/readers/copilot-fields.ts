// The headers that Copilot CLI refuses. Source: observed.
import { isRecord, isString, type ValuePath } from '../../text/values.ts';
import type { Rejection } from './reader.ts';

type Expected = Extract<Rejection, { kind: 'wrong-type' }>['expected'];

const isTextList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isString);

const HAS_TYPE: Record<Expected, (value: unknown) => boolean> = {
  text: isString,
  list: isTextList,
  'text-or-list': (value) => isString(value) || isTextList(value),
  boolean: (value) => typeof value === 'boolean',
  map: isRecord,
  policy: (value) => value === 'preferred' || value === 'required',
};

export const COPILOT_OWN_FIELDS: Record<string, Expected> = {
  github: 'map',
  infer: 'boolean',
  'user-invocable': 'boolean',
  'disable-model-invocation': 'boolean',
  'deferred-tool-loading': 'boolean',
  'strict-tools-list': 'boolean',
  'include-custom-instructions': 'boolean',
  'reasoning-effort': 'text',
  'model-policy': 'policy',
};

const FIELDS: Record<string, Expected> = {
  name: 'text',
  description: 'text',
  tools: 'text-or-list',
  model: 'text-or-list',
  skills: 'list',
  hooks: 'map',
  ...COPILOT_OWN_FIELDS,
};

/** Each is also accepted with a lowercase first letter. */
const EVENTS = [
  'ErrorOccurred',
  'Notification',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'PreCompact',
  'PreToolUse',
  'SessionEnd',
  'SessionStart',
  'SubagentStart',
  'SubagentStop',
];
const OTHER_EVENTS = ['Stop', 'agentStop', 'UserPromptSubmit', 'userPromptSubmitted', 'preMcpToolCall'];
/** The events that make no use of a matcher, and so do not check it. */
const UNMATCHED = /^(?:ErrorOccurred|PostToolUseFailure|Session(?:End|Start)|(?:agent|Subagent)?Stop|UserPrompt.*)$/i;

const isEvent = (name: string): boolean =>
  OTHER_EVENTS.includes(name) || EVENTS.includes(name.charAt(0).toUpperCase() + name.slice(1));

function isBadMatcher(matcher: unknown, event: string): boolean {
  if (!isString(matcher) || UNMATCHED.test(event) || matcher === '*' || matcher === '**') return false;
  try {
    return new RegExp(matcher).source === '(?:)';
  } catch {
    return true;
  }
}

function isHandler(handler: unknown, event: string): boolean {
  if (!isRecord(handler)) return false;
  const { type = 'command', timeout = 1, command, bash, powershell, url, prompt } = handler;
  if (typeof timeout !== 'number' || timeout <= 0) return false;
  if (type === 'prompt') return /^sessionStart$/i.test(event) && isString(prompt);
  return type === 'http' ? isString(url) : type === 'command' && isString(command ?? bash ?? powershell);
}

/** An item is a group of handlers, as in Claude Code, or one handler. */
function checkHookItem(item: unknown, event: string, path: ValuePath): Rejection | undefined {
  if (isRecord(item) && isBadMatcher(item.matcher, event)) return { kind: 'matcher', path: [...path, 'matcher'] };
  if (!isRecord(item) || !Array.isArray(item.hooks)) return isHandler(item, event) ? undefined : { kind: 'hook', path };
  const index = item.hooks.findIndex((handler) => !isHandler(handler, event));
  return index < 0 ? undefined : { kind: 'hook', path: [...path, 'hooks', index] };
}

function checkHooks(hooks: Record<string, unknown>): Rejection | undefined {
  for (const [event, items] of Object.entries(hooks)) {
    const path = ['hooks', event];
    if (!isEvent(event)) return { kind: 'hook-event', path };
    if (!Array.isArray(items)) return { kind: 'hook', path };
    const fault = items.map((item, index) => checkHookItem(item, event, [...path, index])).find(Boolean);
    if (fault) return fault;
  }
  return undefined;
}

function checkServers(servers: unknown): Rejection | undefined {
  if (!isRecord(servers)) return { kind: 'wrong-type', path: ['mcp-servers'], expected: 'map' };
  const toolless = Object.entries(servers).find(([, server]) => !isRecord(server) || !Array.isArray(server.tools));
  return toolless && { kind: 'missing-field', path: ['mcp-servers', toolless[0], 'tools'] };
}

export function whyCopilotRejects(fields: Record<string, unknown>): Rejection | undefined {
  if (fields.description === undefined) return { kind: 'missing-field', path: ['description'] };
  for (const [key, expected] of Object.entries(FIELDS)) {
    const value = fields[key];
    if (value !== undefined && !HAS_TYPE[expected](value)) return { kind: 'wrong-type', path: [key], expected };
  }
  const { model, hooks } = fields;
  if (Array.isArray(model) && model.length === 0) return { kind: 'wrong-type', path: ['model'], expected: 'text' };
  return checkServers(fields['mcp-servers'] ?? {}) ?? (isRecord(hooks) ? checkHooks(hooks) : undefined);
}
