import type { Header } from '../../parse/document.ts';
import type { QuotedLine } from '../../parse/repair.ts';
import type { YamlEntry, YamlNode } from '../../parse/yaml/node.ts';
import { FREE_TEXT_FIELDS } from '../../spec/fields.ts';
import type { Range } from '../../text/range.ts';
import { lineAt, textIn } from '../../text/range.ts';
import type { AgentContext } from '../context.ts';
import type { RepairEffects } from '../support/repair-effects.ts';
import type { Spill } from '../support/spill.ts';
import type { Emit } from './emit.ts';

/** Where a header that parses does not hold what it appears to. */
export interface YamlOutcomes {
  /** Claude Code's repair makes the header load, and keeps every value. */
  repaired: { repair: RepairEffects; tabs?: Range };
  damagedByRepair: { line: QuotedLine; repair: RepairEffects };
  spilledText: Spill;
  repeatedKey: { entry: YamlEntry; lost: YamlEntry };
  /** Part of an unquoted text is read as YAML syntax. `whole` is the text as it was meant. */
  truncatedText: { field: string; whole: Range; lost: Range; takenFor: 'tag' | 'comment' };
}

function findRepeatedKeys(head: string, node: YamlNode, emit: Emit<YamlOutcomes>): void {
  if (node.items) for (const item of node.items) findRepeatedKeys(head, item, emit);
  if (!node.entries) return;
  for (const entry of node.entries) if (entry.node.style === 'collection') findRepeatedKeys(head, entry.node, emit);
  if (node.entries.length === Object.keys(node.value as object).length && !head.includes('<<')) return;
  const earlier = new Map<string, YamlEntry>();
  for (const entry of node.entries) {
    const lost = earlier.get(entry.name);
    if (lost && entry.name !== '<<') emit('repeatedKey', { entry, lost });
    earlier.set(entry.name, entry);
  }
}

function classifyText(head: string, { name: field, node }: YamlEntry, emit: Emit<YamlOutcomes>): void {
  if (node.style !== 'plain' || node.start === node.end || !FREE_TEXT_FIELDS.includes(field)) return;
  const rest = head.slice(node.end, lineAt(head, node.end).end).trimEnd();
  const end = /^[ \t]+#\S/.test(rest) ? node.end + rest.length : node.end;
  const prefix = node.prefix ? textIn(head, node.prefix) : '';
  if (node.prefix && !prefix.startsWith('!!') && !head.includes(`*${prefix.slice(1)}`)) {
    emit('truncatedText', { field, whole: { start: node.prefix.start, end }, lost: node.prefix, takenFor: 'tag' });
  } else if (end > node.end) {
    const lost = { start: node.end + rest.indexOf('#'), end };
    emit('truncatedText', { field, whole: { start: node.start, end }, lost, takenFor: 'comment' });
  }
}

export function classifyYaml({ head, repair, spill }: AgentContext, header: Header, emit: Emit<YamlOutcomes>): void {
  // Quoting the lines of a spill would settle them as keys.
  if (spill) emit('spilledText', spill);
  else if (repair?.damaged.length === 0) emit('repaired', { repair, tabs: header.repair?.tabs[0] });
  if (repair) for (const line of repair.damaged) emit('damagedByRepair', { line, repair });
  if (!header.root) return;
  const spilled = spill && new Set(spill.keys);
  const root = spilled
    ? { ...header.root, value: {}, entries: header.root.entries?.filter((it) => !spilled.has(it)) }
    : header.root;
  findRepeatedKeys(head, root, emit);
  if (/[#!&]/.test(head)) for (const entry of header.root.entries ?? []) classifyText(head, entry, emit);
}
