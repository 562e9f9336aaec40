import type { Range } from '../../text/range.js';
import { asList, isRecord } from '../../text/values.js';

export interface YamlNode extends Range {
  value: unknown;
  style: 'plain' | 'quoted' | 'block' | 'alias' | 'collection';
  /** A `!tag` or `&anchor` in front of the value. */
  prefix?: Range;
  entries?: YamlEntry[];
  items?: YamlNode[];
}

export interface YamlEntry {
  name: string;
  key: YamlNode;
  node: YamlNode;
}

export interface YamlError {
  error: 'syntax' | 'limit';
  reason: string;
  offset: number;
}

export const isYamlError = (result: YamlNode | YamlError): result is YamlError => 'error' in result;

/** What `String` gives, without calling a `toString` key that the file may have supplied. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => (item === null ? '' : asText(item))).join(',');
  return isRecord(value) ? '[object Object]' : String(value);
}

/** The last of a repeated key wins, and merge keys work. */
export function recordOf(entries: YamlEntry[]): Record<string, unknown> {
  const record: Record<string, unknown> = {};
  const set = (name: string, value: unknown) => {
    if (name !== '__proto__') record[name] = value;
    else Object.defineProperty(record, name, { value, enumerable: true, configurable: true });
  };
  for (const { name, key, node } of entries) {
    const merged = name === '<<' && key.style === 'plain' ? asList(node.value) : [];
    if (merged.length === 0 || !merged.every(isRecord)) set(name, node.value);
    else {
      for (const [inherited, value] of merged.flatMap(Object.entries)) {
        if (!Object.hasOwn(record, inherited)) set(inherited, value);
      }
    }
  }
  return record;
}
