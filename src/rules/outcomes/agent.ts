import type { AgentContext, Policy } from '../context.ts';
import type { DenialOutcomes } from './denials.ts';
import { classifyDenials } from './denials.ts';
import type { Emit } from './emit.ts';
import type { FieldOutcomes } from './fields.ts';
import { classifyFields } from './fields.ts';
import type { HeaderOutcomes } from './header.ts';
import { classifyHeader } from './header.ts';
import type { HiddenOutcomes } from './hidden.ts';
import { classifyCharacters } from './hidden.ts';
import type { HookOutcomes } from './hooks.ts';
import { classifyHooks } from './hooks.ts';
import type { LaunchOutcomes } from './launch.ts';
import { classifyLaunch } from './launch.ts';
import type { NameOutcomes } from './names.ts';
import { classifyName } from './names.ts';
import type { PromptOutcomes } from './prompt.ts';
import { classifyPrompt } from './prompt.ts';
import { classifyInReaders, classifyPolicyInReaders, type ReaderOutcomes } from './readers.ts';
import type { SecretOutcomes } from './secrets.ts';
import { classifySecrets } from './secrets.ts';
import type { ServerOutcomes } from './servers.ts';
import { classifyServers } from './servers.ts';
import type { ToolOutcomes } from './tools.ts';
import { classifyTools } from './tools.ts';

export interface AgentOutcomes
  extends HeaderOutcomes,
    NameOutcomes,
    FieldOutcomes,
    ToolOutcomes,
    DenialOutcomes,
    HookOutcomes,
    ServerOutcomes,
    SecretOutcomes,
    LaunchOutcomes,
    HiddenOutcomes,
    PromptOutcomes,
    ReaderOutcomes {
  /** The agent loads, and the configuration sets a policy for it. */
  underPolicy: Policy;
}

/** Classifies each part of an agent once. A part that works as it appears to has no outcome. */
export function classifyAgent(context: AgentContext, emit: Emit<AgentOutcomes>): void {
  const { definition, preferences } = context;
  const isIntact = classifyHeader(context, emit);
  classifyCharacters(context, emit);
  classifyName(context, isIntact, emit);
  if (!definition.skipped && Object.keys(preferences.policy).length > 0) emit('underPolicy', preferences.policy);
  if (context.readers.length > 0) classifyPolicyInReaders(context, emit);
  // A broken header gives one finding, and not ten.
  if (!isIntact) return;

  const { fields } = definition;
  classifyFields(context, emit);
  if (fields.tools !== undefined && !context.isForeign('tools')) classifyTools(context, emit);
  if (fields.disallowedTools !== undefined) classifyDenials(context, emit);
  if (fields.hooks !== undefined || definition.skipped) classifyHooks(context, emit);
  if (fields.mcpServers !== undefined) classifyServers(context, emit);
  classifySecrets(context, emit);
  classifyLaunch(context, emit);
  classifyPrompt(context, emit);
  if (context.foreign) emit('foreignFile', context.foreign);
  else if (context.readers.length > 0) classifyInReaders(context, emit);
}
