// Cheap signs that a rule may find something. Most rules are skipped on most files, and never compiled on a small run.
import { FILE_IMPORT, RELATIVE_LINK } from '../parse/outline.js';
import type { ToolDecision } from '../runtime/resolve/tools.js';
import { MODEL_WORDS } from '../spec/models.js';
import type { SchemaIssue } from '../spec/validate.js';
import type { AgentContext } from './context.js';

// A set of triggers is a bit mask, so that the rules for each kind of file are picked once and then looked up.
const BITS = {
  disallowedTools: 1 << 0,
  permissionMode: 1 << 1,
  skills: 1 << 2,
  mcpServers: 1 << 3,
  hooks: 1 << 4,
  memory: 1 << 5,
  /** `model` is anything but an alias as the docs spell it. */
  'unusual-model': 1 << 6,
  'irregular-header': 1 << 7,
  skipped: 1 << 8,
  'unknown-key': 1 << 9,
  'faulty-name-or-description': 1 << 10,
  'invalid-value': 1 << 11,
  /** An entry of `tools` has an old name or parentheses. */
  'reworded-tool': 1 << 12,
  'foreground-only': 1 << 13,
  retired: 1 << 14,
  'unconfigured-server': 1 << 15,
  /** `tools` is empty, has `*`, resolves to nothing, or loses an entry for a cause other than the three above. */
  'doubtful-tools': 1 << 16,
  policy: 1 << 17,
  'not-utf-8': 1 << 18,
  'little-prompt': 1 << 19,
  'fields-in-prompt': 1 << 20,
  link: 1 << 21,
  import: 1 << 22,
  instruction: 1 << 23,
  /** The header has a character that can start a comment, a tag or an anchor. */
  'comment-or-tag': 1 << 24,
  /** Set for every file, and so the trigger of a rule that names none. */
  always: 1 << 25,
};

/** A field that the header has, or something about the file or its configuration. */
export type Trigger = keyof typeof BITS;

function withIssue(triggers: number, { kind, path }: SchemaIssue): number {
  if (kind === 'unknown-key') return triggers | BITS['unknown-key'];
  return (
    triggers | BITS[path[0] === 'name' || path[0] === 'description' ? 'faulty-name-or-description' : 'invalid-value']
  );
}

function withDecision(triggers: number, { entry, outcome }: ToolDecision): number {
  if (!entry) return triggers;
  if (entry.text !== entry.name) triggers |= BITS['reworded-tool'];
  if (outcome === 'granted' || outcome === 'replaced-by-bash' || outcome === 'conditional') return triggers;
  const hasOwnTrigger = outcome === 'foreground-only' || outcome === 'retired' || outcome === 'unconfigured-server';
  return triggers | BITS[hasOwnTrigger ? outcome : 'doubtful-tools'];
}

function toolTriggers(context: AgentContext): number {
  const { tools, inheritsTools } = context.definition.options;
  if (!tools) return 0;
  if (tools.length === 0 || inheritsTools) return BITS['doubtful-tools'] | BITS['reworded-tool'];
  const { decisions, isRefused } = context.tools;
  return decisions.reduce(withDecision, isRefused ? BITS['doubtful-tools'] : 0);
}

export function triggersOf(context: AgentContext): number {
  const { definition, markdown, head, outline } = context;
  const { fields, options } = definition;
  let triggers = definition.issues.reduce(withIssue, BITS.always | toolTriggers(context));
  if (fields.disallowedTools !== undefined) triggers |= BITS.disallowedTools;
  if (fields.permissionMode !== undefined) triggers |= BITS.permissionMode;
  if (fields.skills !== undefined) triggers |= BITS.skills;
  if (fields.mcpServers !== undefined) triggers |= BITS.mcpServers;
  if (fields.hooks !== undefined) triggers |= BITS.hooks;
  if (fields.memory !== undefined) triggers |= BITS.memory;
  if (options.model !== undefined && !MODEL_WORDS.includes(options.model)) triggers |= BITS['unusual-model'];
  const hasPlainClosing = !markdown || head.endsWith('\n---\n') || head.endsWith('\n---\r\n');
  if (!context.isIntact || context.repair || !hasPlainClosing) triggers |= BITS['irregular-header'];
  if (/[#!&]/.test(head)) triggers |= BITS['comment-or-tag'];
  if (definition.skipped) triggers |= BITS.skipped;
  if (Object.keys(context.preferences.policy).length > 0) triggers |= BITS.policy;
  if (!outline.isUtf8) triggers |= BITS['not-utf-8'];
  if (outline.mayBeEmpty) triggers |= BITS['little-prompt'];
  if (outline.mayHoldFields) triggers |= BITS['fields-in-prompt'];
  for (const search of outline.found)
    triggers |= search === RELATIVE_LINK ? BITS.link : search === FILE_IMPORT ? BITS.import : BITS.instruction;
  return triggers;
}

/** A rule runs on a file when their masks share a bit. */
export const maskOf = (when: readonly Trigger[] = ['always']): number =>
  when.reduce((mask, trigger) => mask | BITS[trigger], 0);
