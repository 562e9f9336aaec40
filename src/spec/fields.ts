export { EFFORT_LEVELS, FIELD_NAMES, HOOK_EVENTS, PERMISSION_MODES } from './header-schema.generated.js';

/** The release that introduced each recent field. Source: Claude Code's changelog. */
export const FIELD_SINCE: Readonly<Record<string, string>> = {
  experimental: '2.1.248',
  omitClaudeMd: '2.1.271',
  autoCompactWindow: '2.1.296',
};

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

export const FREE_TEXT_FIELDS = ['description', 'initialPrompt', 'observerMessage'];
