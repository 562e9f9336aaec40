import { FREE_TEXT_FIELDS } from '../../spec/fields.ts';
import { type Range, textIn } from '../../text/range.ts';
import { findSecrets, findTokens } from '../../text/secrets.ts';
import type { AgentContext } from '../context.ts';
import type { Emit } from './emit.ts';

export interface SecretOutcomes {
  /** In a hook or server, whether or not Claude Code reads it. */
  secretInCommand: { field: string; at: Range };
  /** In text that the model is sent: a field, or else the prompt. */
  tokenInText: { field?: string; at: Range };
}

const placed = (find: (text: string) => Range[], text: string, within: Range): Range[] =>
  find(textIn(text, within)).map(({ start, end }) => ({ start: within.start + start, end: within.start + end }));

export function classifySecrets(context: AgentContext, emit: Emit<SecretOutcomes>): void {
  const { definition, head, outline } = context;
  const inField = (find: typeof findSecrets, field: string) =>
    definition.fields[field] ? placed(find, head, definition.document.locate({ path: [field] })) : [];
  for (const field of ['hooks', 'mcpServers'])
    for (const at of inField(findSecrets, field)) emit('secretInCommand', { field, at });
  if (context.markdown && !outline.mayHold('token')) return;
  for (const field of FREE_TEXT_FIELDS) for (const at of inField(findTokens, field)) emit('tokenInText', { field, at });
  const { text, bodyStart } = context.prose;
  for (const at of placed(findTokens, text, { start: bodyStart, end: text.length })) emit('tokenInText', { at });
}
