import { applyEdits, type Edit, offsetsBefore, replace } from '../text/edit.ts';
import { linesIn, type Range, textIn } from '../text/range.ts';
import { parseFullYaml } from './yaml/full.ts';
import { isYamlError, type YamlError, type YamlNode } from './yaml/node.ts';
import { parseYaml } from './yaml/parse.ts';

/** A top-level `key: value` line whose value the repair puts in double quotes. */
export interface QuotedLine extends Range {
  key: string;
  value: string;
  endsInCarriageReturn: boolean;
}

export interface Repair {
  quoted: QuotedLine[];
  /** Runs of tabs at the start of a line. */
  tabs: Range[];
}

export interface Reading {
  result: YamlNode | YamlError;
  /** Present when the YAML does not parse as written and the repair had something to try. */
  repair?: Repair;
  /** The repair would have worked with LF line ends. */
  blockedByCrlf?: boolean;
}

const KEY_AND_VALUE = /^([a-zA-Z_-]+):\s+(.+)$/;
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: /;
/** With CRLF, Claude Code gives up rather than quote what may be a comment, block, alias or tag. */
const MAY_BE_SYNTAX = /^[|>&!#]|\s#|^\*[\w-]+\s*$/;
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '[': ']' };

function parsesAs(value: string, test: (parsed: unknown) => boolean): boolean {
  const parsed = parseYaml(value);
  return !isYamlError(parsed) && test(parsed.value);
}

function isLeftAlone(value: string): boolean {
  const first = value[0];
  if (first === '"' || first === "'") return value.endsWith(first) || parsesAs(value, (it) => typeof it === 'string');
  return first === '[' && parsesAs(value, Array.isArray);
}

function planRepair(text: string, yaml: Range): Repair {
  const repair: Repair = { quoted: [], tabs: [] };
  for (const line of linesIn(text, yaml)) {
    const content = textIn(text, line);
    const tabs = /^\t+/.exec(content);
    if (tabs) repair.tabs.push({ start: line.start, end: line.start + tabs[0].length });
    const [, key, value] = KEY_AND_VALUE.exec(content) ?? [];
    if (key && value && NEEDS_QUOTES.test(value) && !isLeftAlone(value)) {
      const endsInCarriageReturn = text[line.end] === '\r';
      repair.quoted.push({ key, value, start: line.end - value.length, end: line.end, endsInCarriageReturn });
    }
  }
  return repair;
}

export const untab = (tabs: Range): Edit => replace(tabs, '  '.repeat(tabs.end - tabs.start));

function parseRepaired(text: string, yaml: Range, { quoted, tabs }: Repair): YamlNode | YamlError {
  const edits = [
    ...quoted.map((line) => replace(line, `"${line.value.replace(/[\\"]/g, '\\$&')}"`)),
    ...tabs.map(untab),
  ];
  const toFile = offsetsBefore(edits);
  const repaired = applyEdits(text.slice(0, yaml.end), edits).slice(yaml.start);
  return parseFullYaml(repaired, (offset) => toFile(yaml.start + offset));
}

function mayBeSyntax({ value }: QuotedLine): boolean {
  if (value.startsWith('{') && (!value.includes('}') || parsesAs(value, () => true))) return true;
  const closer = CLOSERS[value[0] as string];
  const mayContinueBelow = closer !== undefined && !value.trimEnd().endsWith(closer);
  return mayContinueBelow || MAY_BE_SYNTAX.test(value);
}

/** Reads YAML as Claude Code does: as written, then with the LF lines repaired, then with the CRLF lines too. */
export function readYaml(text: string, yaml: Range): Reading {
  const asWritten = parseYaml(textIn(text, yaml), yaml.start);
  if (!isYamlError(asWritten) || asWritten.error === 'limit') return { result: asWritten };

  const repair = planRepair(text, yaml);
  const ofLfLines = { ...repair, quoted: repair.quoted.filter((line) => !line.endsInCarriageReturn) };
  const hasLfWork = ofLfLines.quoted.length + ofLfLines.tabs.length > 0;
  const first = hasLfWork ? parseRepaired(text, yaml, ofLfLines) : asWritten;
  if (!isYamlError(first)) return { result: first, repair: ofLfLines };

  const second = ofLfLines.quoted.length < repair.quoted.length ? parseRepaired(text, yaml, repair) : first;
  if (isYamlError(second)) return { result: second.error === 'limit' ? second : asWritten, repair };
  return repair.quoted.some(mayBeSyntax)
    ? { result: asWritten, repair, blockedByCrlf: true }
    : { result: second, repair };
}
