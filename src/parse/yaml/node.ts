import type { Range } from '../../text/range.ts';
import { asList, isRecord } from '../../text/values.ts';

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

function setField(record: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== '__proto__') record[name] = value;
  else Object.defineProperty(record, name, { value, enumerable: true, configurable: true });
}

/** False if the value is nothing that a merge key can take. */
function merge(record: Record<string, unknown>, value: unknown): boolean {
  const maps = asList(value);
  if (maps.length === 0 || !maps.every(isRecord)) return false;
  for (const [name, inherited] of maps.flatMap(Object.entries)) {
    if (!Object.hasOwn(record, name)) setField(record, name, inherited);
  }
  return true;
}

/** The last of a repeated key wins, and merge keys work. */
export function recordOf(entries: YamlEntry[]): Record<string, unknown> {
  const record: Record<string, unknown> = {};
  entries.forEach(({ name, key, node }) => {
    if (name !== '<<' || key.style !== 'plain' || !merge(record, node.value)) setField(record, name, node.value);
  });
  return record;
}
