// Cheap signs that a rule may find something. Most rules are skipped on most files, and never compiled on a small run.
import { FILE_IMPORT, RELATIVE_LINK } from '../parse/outline.js';
import { inheritsTools } from '../runtime/load/options.js';
import type { ToolDecision } from '../runtime/resolve/tools.js';
import { TOOLS } from '../spec/tools.js';
import type { AgentContext } from './context.js';

// A set of triggers is a bit mask, so that the rules for each kind of file are picked once and then looked up.
const BITS = {
  disallowedTools: 1 << 0,
  model: 1 << 1,
  permissionMode: 1 << 2,
  skills: 1 << 3,
  mcpServers: 1 << 4,
  hooks: 1 << 5,
  memory: 1 << 6,
  'irregular-header': 1 << 7,
  'schema-issue': 1 << 8,
  /** `tools` is anything but a list of built-in tools that the agent gets as written. */
  'doubtful-tools': 1 << 9,
  policy: 1 << 10,
  'not-utf-8': 1 << 11,
  'little-prompt': 1 << 12,
  'fields-in-prompt': 1 << 13,
  link: 1 << 14,
  import: 1 << 15,
  instruction: 1 << 16,
};

/** A field that the header has, or something about the file or its configuration. */
export type Trigger = keyof typeof BITS;

const isAsWritten = ({ entry, tool, outcome }: ToolDecision): boolean =>
  !entry || (entry.text === tool && TOOLS.has(tool) && (outcome === 'granted' || outcome === 'replaced-by-bash'));

function hasDoubtfulTools(context: AgentContext): boolean {
  const { options } = context.definition;
  if (!options.tools) return false;
  return options.tools.length === 0 || inheritsTools(options) || !context.tools.decisions.every(isAsWritten);
}

export function triggersOf(context: AgentContext): number {
  const { definition, markdown, head, outline } = context;
  const { fields } = definition;
  let triggers = 0;
  if (fields.disallowedTools !== undefined) triggers |= BITS.disallowedTools;
  if (fields.model !== undefined) triggers |= BITS.model;
  if (fields.permissionMode !== undefined) triggers |= BITS.permissionMode;
  if (fields.skills !== undefined) triggers |= BITS.skills;
  if (fields.mcpServers !== undefined) triggers |= BITS.mcpServers;
  if (fields.hooks !== undefined) triggers |= BITS.hooks;
  if (fields.memory !== undefined) triggers |= BITS.memory;
  const hasPlainClosing = !markdown || head.endsWith('\n---\n') || head.endsWith('\n---\r\n');
  if (!context.isIntact || context.repair || !hasPlainClosing) triggers |= BITS['irregular-header'];
  if (definition.issues.length > 0 || definition.skipped) triggers |= BITS['schema-issue'];
  if (hasDoubtfulTools(context)) triggers |= BITS['doubtful-tools'];
  if (Object.keys(context.preferences.policy).length > 0) triggers |= BITS.policy;
  if (!outline.isUtf8) triggers |= BITS['not-utf-8'];
  if (outline.mayBeEmpty) triggers |= BITS['little-prompt'];
  if (outline.mayHoldFields) triggers |= BITS['fields-in-prompt'];
  for (const search of outline.found)
    triggers |= search === RELATIVE_LINK ? BITS.link : search === FILE_IMPORT ? BITS.import : BITS.instruction;
  return triggers;
}

/** A rule that names no trigger always runs. */
export const isTriggered = (when: readonly Trigger[] | undefined, triggers: number): boolean =>
  when?.some((trigger) => triggers & BITS[trigger]) ?? true;
