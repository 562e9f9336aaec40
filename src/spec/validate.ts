import type { ErrorObject, ValidateFunction } from 'ajv';
import { library } from '../lazy/load.ts';
import type { LazySchema } from '../lazy/schema-names.ts';
import { mayBePartOfValue } from '../text/mask.ts';
import { SECRET_BLOCK_KEY } from '../text/secret-blocks.ts';
import { closest } from '../text/suggest.ts';
import { isRecord, kindOf, remember, showPath, type ValuePath } from '../text/values.ts';
import { code, list } from '../text/words.ts';
import { check as checkFlatFields } from './header-schema.generated.js';

export interface SchemaIssue {
  kind: 'missing' | 'unknown-key' | 'invalid';
  /** Ends in the key that is missing or unknown, or at the invalid value. */
  path: ValuePath;
  value: unknown;
  /** What would be valid, in words. */
  expected: string;
  /** The valid keys or values, where they can be listed. */
  allowed: readonly string[];
}

export type SchemaName = 'header' | LazySchema;

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  object: 'a map',
  boolean: '`true` or `false`',
  number: 'a number',
  integer: 'a whole number',
};

function pathOf(pointer: string, document: unknown): ValuePath {
  if (pointer === '') return [];
  let value = document;
  return pointer
    .slice(1)
    .split('/')
    .map((escaped) => {
      const step = Array.isArray(value) ? Number(escaped) : escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      value = (value as Record<string, unknown>)[step];
      return step;
    });
}

const keysBySchema = new Map<object, string[]>();

function toIssue(
  { keyword, params, instancePath, parentSchema = {}, data }: ErrorObject,
  document: unknown,
): SchemaIssue {
  const path = pathOf(instancePath, document);
  if (keyword === 'required') {
    return { kind: 'missing', path: [...path, params.missingProperty], value: undefined, expected: '', allowed: [] };
  }
  if (keyword === 'additionalProperties') {
    const key: string = params.additionalProperty;
    const value = (data as Record<string, unknown>)[key];
    return {
      kind: 'unknown-key',
      path: [...path, key],
      value,
      expected: '',
      allowed: remember(keysBySchema, parentSchema, () => Object.keys(parentSchema.properties)),
    };
  }
  const allowed = [...new Set<string>(parentSchema.enum?.map(String))];
  const kinds =
    allowed.length > 0 ? allowed.map(code) : [parentSchema.type].flat().flatMap((type) => TYPE_WORDS[type] ?? []);
  return { kind: 'invalid', path, value: data, expected: parentSchema.expected ?? list(kinds, 'or'), allowed };
}

/** The one place where Ajv's errors become issues: one for each faulty value. */
function issuesFrom(check: ValidateFunction, document: unknown): SchemaIssue[] {
  if (check(document)) return [];
  const issues: SchemaIssue[] = [];
  let previous: ErrorObject | undefined;
  for (const error of check.errors ?? []) {
    if (error.keyword === 'if') continue;
    const repeats = previous?.instancePath === error.instancePath && issues.at(-1)?.kind === 'invalid';
    if (!repeats) issues.push(toIssue(error, document));
    previous = error;
  }
  return issues;
}

export function validate(schema: SchemaName, document: unknown): SchemaIssue[] {
  if (schema !== 'header') return issuesFrom(library(schema).check, document);
  let issues = issuesFrom(checkFlatFields, document);
  const { hooks, mcpServers } = document as Record<string, unknown>;
  if (hooks !== undefined) issues = issues.concat(validate('hooks', document));
  if (mcpServers !== undefined) issues = issues.concat(validate('mcpServers', document));
  return issues;
}

/** The valid key or value that the faulty one is a slip for. */
export function meantBy({ kind, path, value, allowed }: SchemaIssue): string | undefined {
  const typed = kind === 'unknown-key' ? path.at(-1) : value;
  return typeof typed === 'string' ? closest(typed, allowed) : undefined;
}

function subjectOf({ path, value }: SchemaIssue): string {
  if (path.length === 0) return 'the top level';
  const mayBeSecret = SECRET_BLOCK_KEY.test(String(path.at(-2))) && mayBePartOfValue(String(path.at(-1)), value);
  return mayBeSecret ? `an entry of ${code(showPath(path.slice(0, -1)))}` : code(showPath(path));
}

/** What is wrong, as a clause. Values under `hooks`, `env` and the like may be secret, so only their kind is named. */
export function describeIssue(issue: SchemaIssue): string {
  const { kind, path, value, expected, allowed } = issue;
  const subject = subjectOf(issue);
  if (kind === 'missing') return `${subject} is missing`;
  if (kind === 'unknown-key') return `${subject} is not a known key`;
  const isScalar = !isRecord(value) && !Array.isArray(value) && value !== null && value !== '';
  const showsValue = isScalar && (allowed.length > 0 || path.length === 1);
  return `${subject} must be ${expected}, but is ${showsValue ? code(String(value)) : kindOf(value)}`;
}
