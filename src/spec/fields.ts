import schema from '../../schemas/agent.schema.json' with { type: 'json' };

export type FieldName = keyof typeof schema.properties;

export const FIELD_NAMES: readonly string[] = Object.keys(schema.properties);
export const HOOK_EVENTS: readonly string[] = Object.keys(schema.definitions.hooks.properties);
export const PERMISSION_MODES: readonly string[] = schema.properties.permissionMode.enum;
export const EFFORT_LEVELS: readonly string[] = schema.properties.effort.else.enum;

export interface SchemaNode {
  type?: string | readonly string[];
  required?: readonly string[];
  description?: string;
  enum?: readonly unknown[];
  examples?: readonly unknown[];
  properties?: Record<string, SchemaNode | undefined>;
  additionalProperties?: SchemaNode | boolean;
  definitions?: Record<string, SchemaNode>;
  items?: SchemaNode;
  $ref?: string;
  allOf?: readonly SchemaNode[];
  then?: SchemaNode;
  else?: SchemaNode;
}

export const HEADER_SCHEMA: SchemaNode = schema;

/** The release that introduced each recent field. Source: Claude Code's changelog. */
export const FIELD_SINCE: Readonly<Record<string, string>> = {
  experimental: '2.1.248',
  omitClaudeMd: '2.1.271',
  autoCompactWindow: '2.1.296',
} satisfies Partial<Record<FieldName, string>>;

/** Source: observed, and the sub-agents docs. */
export const IGNORED_IN_PLUGINS: readonly string[] = ['hooks', 'mcpServers', 'permissionMode'];

/** Where a plugin looks for a description, in order. Source: observed. */
export const PLUGIN_DESCRIPTION_KEYS: readonly string[] = ['description', 'when_to_use', 'when-to-use'];

/** Events whose hooks can veto an action. Claude Code skips an agent rather than run it without one. Source: observed. */
export const GUARD_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'];

/** Events whose matcher is held against a tool name. Source: the hooks docs. */
export const TOOL_EVENTS: readonly string[] = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PermissionRequest',
  'PermissionDenied',
];

/** Keys from skills, commands and other programs' agents that mean one of our fields, in folded form. */
export const FIELD_SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['allowedtools', 'tools'],
  ['allowtools', 'tools'],
  ['toolsallowed', 'tools'],
  ['deniedtools', 'disallowedTools'],
  ['denytools', 'disallowedTools'],
  ['blockedtools', 'disallowedTools'],
  ['forbiddentools', 'disallowedTools'],
  ['excludetools', 'disallowedTools'],
  ['disabledtools', 'disallowedTools'],
  ['maxsteps', 'maxTurns'],
  ['maxiterations', 'maxTurns'],
  ['reasoningeffort', 'effort'],
]);
