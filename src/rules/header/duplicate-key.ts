import type { YamlEntry, YamlNode } from '../../parse/yaml/node.js';
import { code } from '../../text/words.js';
import type { AgentContext } from '../context.js';
import type { Rule } from '../rule.js';

function checkNode(context: AgentContext, node: YamlNode): void {
  if (node.items) for (const item of node.items) checkNode(context, item);
  if (!node.entries) return;
  for (const entry of node.entries) if (entry.node.style === 'collection') checkNode(context, entry.node);
  if (node.entries.length === Object.keys(node.value as object).length && !context.head.includes('<<')) return;
  const earlier = new Map<string, YamlEntry>();
  for (const entry of node.entries) {
    const lost = earlier.get(entry.name);
    if (lost && entry.name !== '<<') {
      context.report({
        at: entry.key,
        message: `${code(entry.name)} is set again here, and Claude Code keeps only the last value. Remove one, or merge them.`,
        related: [{ in: context.definition.document, at: lost.key, message: 'This value is lost.' }],
      });
    }
    earlier.set(entry.name, entry);
  }
}

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: 'A key is set twice',
  explanation:
    'Claude Code keeps the last value without a word, so a reader who stops at the first is misled. Most other YAML parsers reject the file.',
  example: { bad: 'tools: Read\ntools: Bash', good: 'tools: Read, Bash' },
  checkAgent(context) {
    const root = context.markdown?.header?.root;
    if (root) checkNode(context, root);
  },
};
