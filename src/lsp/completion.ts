import type { CompletionItem, TextDocumentPositionParams } from 'vscode-languageserver';
import type { Agent } from '../runtime/agent.ts';
import { TOOLS } from '../spec/tools.ts';
import { cursorAt } from './cursor.ts';
import { documentationAt, keysAt, valuesAt } from './schema-lookup.ts';
import type { View } from './view.ts';

const KIND = { property: 10, value: 12 } as const;

function valuesFor(keys: string[], { session, tree }: Agent): string[] {
  const servers = () => session.servers(tree.plugin);
  const tools = () => [
    ...[...TOOLS].filter(([, { reach }]) => reach !== 'main').map(([name]) => name),
    ...session.machine.known.tools,
  ];
  if (keys.at(-1) === 'matcher') return tools();
  switch (keys.join('.')) {
    case 'tools':
    case 'disallowedTools':
      return [...tools(), ...[...servers().keys()].map((key) => `mcp__${key}`)];
    case 'skills':
      return session.skillNames(tree.plugin);
    case 'mcpServers':
      return [...servers().values()].map(({ name }) => name);
    default:
      return valuesAt(keys);
  }
}

export function completionsAt(view: View, { position }: TextDocumentPositionParams): CompletionItem[] {
  const { document } = view;
  const [text, offset, agent] = [document.getText(), document.offsetAt(position), view.agent()];
  const cursor = cursorAt(text, offset);
  if (!cursor || !agent) return [];
  const { parents, key, isInValue, isListItem, word } = cursor;
  const range = { start: document.positionAt(word.start), end: document.positionAt(offset) };
  const item = (
    label: string,
    newText: string,
    kind: CompletionItem['kind'],
    documentation?: string,
  ): CompletionItem => ({ label, kind, documentation, textEdit: { range, newText } });

  const values = isInValue
    ? valuesFor([...parents, key as string], agent)
    : isListItem && !key
      ? valuesFor(parents, agent)
      : [];
  const gap = text[word.start - 1] === ':' ? ' ' : '';
  const isSet = (name: string) =>
    parents.length === 0 && name !== key && new RegExp(`^${name}:`, 'm').test(agent.definition.document.source.head);
  const keys = isInValue ? [] : keysAt(parents).filter((name) => !isSet(name));
  return [
    ...[...new Set(values)].map((value) => item(value, gap + value, KIND.value)),
    ...keys.map((name) => item(name, key ? name : `${name}: `, KIND.property, documentationAt([...parents, name]))),
  ];
}
