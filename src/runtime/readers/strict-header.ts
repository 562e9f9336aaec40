// A header as most programs read it: whole `---` lines around YAML that needs no repair.
import type { MarkdownDocument } from '../../parse/document.ts';
import { isYamlError, type YamlError, type YamlNode } from '../../parse/yaml/node.ts';
import { parseYaml } from '../../parse/yaml/parse.ts';
import { LIMITS } from '../../spec/limits.ts';
import { textIn } from '../../text/range.ts';
import type { ValuePath } from '../../text/values.ts';
import type { HeaderFlaw, StrictHeader } from './reader.ts';

const OPENING = /^---[ \t]*\r?\n/;
const CLOSING = /(?<=\n)---[ \t]*(?:\r?\n|$)/;
/** What YAML forbids and Claude Code's parser lets through: control characters, a leading comma, a line of tabs. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: see above
const ONLY_CLAUDE_CODE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]|(?<=^[\w-]{1,40}: ),|^\t+\r?$/m;
/** Digits that are text to Copilot CLI's parser, and a number to js-yaml. */
const LEADING_ZERO = /^[-+]?0\d+$/;
const QUOTED_OR_BRACKETED = /^[\w-]+: +(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\[[^[\]]*\])/gms;

/** libyaml lets quoted text and a bracketed list go on at the margin, which js-yaml refuses. */
function parseAsLibyaml(yaml: string, base: number): YamlNode | YamlError {
  const asWritten = parseYaml(yaml, base);
  if (!isYamlError(asWritten)) return asWritten;
  const indented = parseYaml(yaml.replace(QUOTED_OR_BRACKETED, (value) => value.replaceAll('\n', '\n ')));
  return isYamlError(indented) ? asWritten : indented;
}

function findRepeatedKey({ entries = [], items = [] }: YamlNode): ValuePath | undefined {
  const seen = new Set<string>();
  for (const [step, node] of [...entries.map(({ name, node }) => [name, node] as const), ...items.entries()]) {
    if (typeof step === 'string' && seen.size === seen.add(step).size) return [step];
    const below = node.style === 'collection' && findRepeatedKey(node);
    if (below) return [step, ...below];
  }
  return undefined;
}

export function strictHeader({ source, header, fault }: MarkdownDocument): StrictHeader | HeaderFlaw {
  if (fault?.kind === 'unreadable' || fault?.kind === 'limit') return { kind: 'unreadable' };
  const start = OPENING.exec(source.head)?.[0].length;
  if (start === undefined) return { kind: 'no-header' };
  const closing = CLOSING.exec(source.head) ?? CLOSING.exec(source.text());
  if (!closing) return { kind: 'no-header' };
  if (closing.index > LIMITS.headerCharacters) return { kind: 'unreadable' };

  const yaml = textIn(closing.input, { start, end: closing.index });
  const forbidden = yaml.search(ONLY_CLAUDE_CODE);
  if (forbidden >= 0) return { kind: 'invalid-yaml', offset: start + forbidden };
  const isParsed = header?.yaml.end === closing.index && !header.repair;
  const root = (isParsed && header.root) || parseAsLibyaml(yaml, start);
  if (isYamlError(root)) return { kind: 'invalid-yaml', offset: Math.min(root.offset, closing.index) };
  const repeated = findRepeatedKey(root);
  if (repeated) return { kind: 'repeated-key', path: repeated };
  const readValue = (node: YamlNode) =>
    typeof node.value === 'number' ? (LEADING_ZERO.exec(textIn(closing.input, node))?.[0] ?? node.value) : node.value;
  return {
    // From the entries, since a merge key is an ordinary key here.
    fields: Object.fromEntries((root.entries ?? []).map(({ name, node }) => [name, readValue(node)])),
    hasPrompt: () => /\S/.test(source.text().slice(closing.index + closing[0].length)),
  };
}

export const isFlaw = (header: StrictHeader | HeaderFlaw): header is HeaderFlaw => 'kind' in header;

export const nameIn = (fields: Record<string, unknown>, fallback: string): string =>
  typeof fields.name === 'string' && fields.name !== '' ? fields.name : fallback;
