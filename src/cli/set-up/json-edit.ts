import { randomUUID } from 'node:crypto';
import type { Node } from 'jsonc-parser';
import { library } from '../../lazy/load.ts';
import { lineEndingOf } from '../../text/range.ts';

/** Keys lead through objects, and a final -1 to the end of a list. */
type JsonPath = (string | -1)[];

const nested = (path: JsonPath, value: unknown): unknown =>
  path.reduceRight((inner, key) => (key === -1 ? [inner] : { [key]: inner }), value);

/**
 * JSON with a value added, and all else as it was written. Undefined when something of another type is in the way.
 * `null` counts as absent.
 */
export function addToJson(written: string, path: JsonPath, value: unknown): string | undefined {
  const text = written.trim() === '' ? '{}\n' : written;
  const json = library('json');
  const overridden: number[] = [];
  let node = json.parseTree(text, [], { allowTrailingComma: true });
  let depth = 0;
  for (; node && node.type !== 'null'; depth++) {
    const key = path[depth];
    if (key === undefined || node.type !== (key === -1 ? 'array' : 'object')) return undefined;
    const same: Node[] = key === -1 ? [] : (node.children ?? []).filter(({ children }) => children?.[0]?.value === key);
    node = same.pop()?.children?.[1];
    overridden.push(...same.map(({ offset }) => offset + 1));
  }
  // Of a repeated key the last counts, but jsonc-parser would edit the first. So the others are disguised meanwhile.
  const disguise = randomUUID();
  const disguised = overridden.reduceRight((all, at) => all.slice(0, at) + disguise + all.slice(at), text);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndingOf(text) };
  const edits = json.modify(disguised, path.slice(0, depth), nested(path.slice(depth), value), { formattingOptions });
  return json.applyEdits(disguised, edits).replaceAll(disguise, '');
}
