import { FILE_IMPORT, PLUGIN_PATH, RELATIVE_LINK } from '../../parse/outline.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import { promptTargetExists } from '../../runtime/resolve/files.ts';
import { faultOfPluginPath } from '../../runtime/resolve/prompt-variables.ts';
import type { Range } from '../../text/range.ts';
import { rangeAt } from '../../text/range.ts';
import type { AgentContext } from '../context.ts';
import type { AbilityOutcomes } from './abilities.ts';
import { classifyAbilities } from './abilities.ts';
import type { Emit } from './emit.ts';
import type { InstructionOutcomes } from './instructions.ts';
import { classifyInstructions } from './instructions.ts';
import type { StrandedOutcomes } from './stranded.ts';
import { findStrandedFields } from './stranded.ts';

export type PluginPathFault = 'missing' | 'outside' | 'unbraced' | 'no-plugin';

export interface PromptOutcomes extends StrandedOutcomes, InstructionOutcomes, AbilityOutcomes {
  emptyPrompt: Definition;
  faultyPluginPath: { fault: PluginPathFault; target: string; at: Range };
  brokenLink: { target: string; at: Range };
  /** `@docs/a.md`, outside code. */
  fileImport: { text: string; target: string; at: Range };
}

function decoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function findBrokenLinks({ agent, prose }: AgentContext, emit: Emit<PromptOutcomes>): void {
  for (const { 0: text, 1: target = '', index } of prose.matches(RELATIVE_LINK)) {
    const namesFile =
      /^\.\.?\/|\w\.[a-z]{1,5}$|\/$/.test(target) && !/^(?:path\/to|www\.)|\.(?:com|org|io)$/.test(target);
    // The cheapest test first: the last may need remark.
    if (!namesFile) continue;
    if (promptTargetExists(agent, decoded(target)) !== false || !prose.is('link', index)) continue;
    emit('brokenLink', { target, at: rangeAt(index + text.length - target.length, target.length) });
  }
}

function findImports({ prose }: AgentContext, emit: Emit<PromptOutcomes>): void {
  const found = new Set<string>();
  for (const { 0: text, 1: target = '', index } of prose.matches(FILE_IMPORT)) {
    if (found.has(target) || !prose.is('text', index)) continue;
    found.add(target);
    emit('fileImport', { text, target, at: rangeAt(index, text.length) });
  }
}

function findPluginPaths({ agent, prose, inPlugin }: AgentContext, emit: Emit<PromptOutcomes>): void {
  // A loose file may be on its way into a plugin.
  if (agent.tree.isLoose) return;
  for (const { 0: text, 1: brace = '', 2: written = '', 3: placeholder = '', index } of prose.matches(PLUGIN_PATH)) {
    if (/\.{3}|path\/to/.test(written)) continue;
    const target = placeholder ? written.replace(/[^/]*$/, '') : written.replace(/(?<=\w)\.+$/, '');
    const start = index - `$${brace}CLAUDE_PLUGIN`.length;
    const at = { start, end: index + text.length - placeholder.length - (written.length - target.length) };
    const fault = inPlugin ? faultOfPluginPath(agent, target) : 'no-plugin';
    // Left as written, the variable may be part of an example for the agent to copy.
    const isMeant = () => !fault || prose.text[start - 1] === '`' || prose.is('text', index);
    if (inPlugin && brace) {
      if (fault) emit('faultyPluginPath', { fault, target, at });
    } else if (isMeant()) emit('faultyPluginPath', { fault: inPlugin ? 'unbraced' : 'no-plugin', target, at });
  }
}

/** The prompt is decoded only where its outline shows something to classify. */
export function classifyPrompt(context: AgentContext, emit: Emit<PromptOutcomes>): void {
  const { definition, outline } = context;
  if (outline.mayBeEmpty() && definition.prompt().trim() === '') emit('emptyPrompt', definition);
  if (outline.mayHoldFields()) findStrandedFields(context, emit);
  if (outline.has(RELATIVE_LINK)) findBrokenLinks(context, emit);
  if (outline.has(FILE_IMPORT)) findImports(context, emit);
  if (outline.has(PLUGIN_PATH)) findPluginPaths(context, emit);
  classifyInstructions(context, emit);
  classifyAbilities(context, emit);
}
