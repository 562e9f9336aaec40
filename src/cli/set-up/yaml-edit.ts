import { isYamlError, type YamlNode } from '../../parse/yaml/node.ts';
import { parseYaml } from '../../parse/yaml/parse.ts';
import { lineEndingOf } from '../../text/range.ts';

const INDENT = '  ';
/** After a key that holds nothing: the colon, and perhaps a way to write nothing. */
const EMPTY_VALUE = /^(["']?[ \t]*:)(?:[ \t]*(?:\[ *\]|\{ *\}|null|~))?(?=[ \t]*(?:#.*)?$)/m;

const under = (keys: string[], lines: string[]): string[] =>
  keys.reduceRight((inner, key) => [`${key}:`, ...inner.map((line) => INDENT + line)], lines);

const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;

/** `lines` as the first thing under a key, at the indentation of what is there. */
function insertUnder(text: string, key: YamlNode, lines: string[]): string | undefined {
  const eol = lineEndingOf(text);
  const [line = ''] = text.slice(key.end).split(/\r?\n/, 1);
  if (!EMPTY_VALUE.test(line)) return undefined;
  const rest = text.slice(key.end + line.length);
  const own = /^ */.exec(text.slice(lineStart(text, key.start)))?.[0] ?? '';
  const [, next = '', first] = /^( *)([^\s#])/m.exec(rest) ?? [];
  // A list may stand at its key's own indentation.
  const indent = next.length > own.length || (next === own && first === '-') ? next : own + INDENT;
  const added = lines.map((it) => eol + indent + it).join('');
  return text.slice(0, key.end) + line.replace(EMPTY_VALUE, '$1') + added + rest;
}

/**
 * YAML with `lines` added under the nested `keys`, and all else as it was written.
 * Undefined when that takes more than adding lines, as in a `{ flow: mapping }`.
 */
export function addToYaml(text: string, keys: string[], lines: string[]): string | undefined {
  const top = parseYaml(text);
  if (isYamlError(top)) return undefined;
  let [node, depth] = [top, 0];
  let deepest: YamlNode | undefined;
  for (const key of keys) {
    const entry = node.entries?.findLast(({ name }) => name === key);
    if (!entry) break;
    [node, deepest, depth] = [entry.node, entry.key, depth + 1];
  }
  const missing = under(keys.slice(depth), lines);
  const eol = lineEndingOf(text);
  const edited = deepest
    ? insertUnder(text, deepest, missing)
    : `${text}${/[^\n]$/.test(text) ? eol : ''}${missing.join(eol)}${eol}`;
  return edited === undefined || isYamlError(parseYaml(edited)) ? undefined : edited;
}
