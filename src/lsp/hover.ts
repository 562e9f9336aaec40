import type { Hover, TextDocumentPositionParams } from 'vscode-languageserver';
import { describeInvocation } from '../commands/invocation.ts';
import { markdownCode, markdownMessage } from '../reporters/markdown.ts';
import type { Agent } from '../runtime/agent.ts';
import { describeSkip } from '../runtime/load/skip.ts';
import { cursorAt } from './cursor.ts';
import { documentationAt } from './schema-lookup.ts';
import type { View } from './view.ts';

const TOOL_FIELDS = ['name', 'tools', 'disallowedTools', 'memory', 'mcpServers'];

function resolved(field: string | undefined, agent: Agent): string[] {
  if (field !== 'model' && !TOOL_FIELDS.includes(field ?? '')) return [];
  const { refusal, tools, droppedTools, model, modelReason } = describeInvocation(agent);
  if (agent.definition.skipped)
    return [`**Does not load:** ${markdownMessage(describeSkip(agent.definition.skipped))}`];
  if (field === 'model') return [`**Runs on** ${markdownCode(model)} (${markdownMessage(modelReason)})`];
  const dropped = droppedTools
    .filter(({ listed }) => listed)
    .map(({ tool, reason }) => `${markdownCode(tool)} (${markdownMessage(reason)})`);
  return [
    `**Gets:** ${tools.map(markdownCode).join(', ') || 'no tools'}`,
    ...(dropped.length > 0 ? [`**Dropped:** ${dropped.join(', ')}`] : []),
    ...(refusal ? [`**Does not launch:** ${markdownMessage(refusal)}`] : []),
  ];
}

export function hoverAt(view: View, { position }: TextDocumentPositionParams): Hover | null {
  const [cursor, agent] = [cursorAt(view.document.getText(), view.document.offsetAt(position)), view.agent()];
  if (!cursor || !agent) return null;
  const keys = cursor.key ? [...cursor.parents, cursor.key] : cursor.parents;
  const documentation = keys.length > 0 && documentationAt(keys);
  if (!documentation) return null;
  const value = [`${markdownCode(keys.at(-1) as string)}: ${documentation}`, ...resolved(keys[0], agent)].join('\n\n');
  return { contents: { kind: 'markdown', value } };
}
