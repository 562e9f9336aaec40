/** The keys and indexes that lead from the top of a document to a value. */
export type ValuePath = readonly (string | number)[];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isString = (value: unknown): value is string => typeof value === 'string';

export const asList = <Item>(value: Item | Item[] | undefined): Item[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];

export const startsWithPath = (path: ValuePath, prefix: ValuePath): boolean =>
  prefix.every((step, index) => path[index] === step);

export const showPath = (path: ValuePath): string =>
  path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index === 0 ? step : `.${step}`)).join('');

export function kindOf(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object') return 'a map';
  return typeof value === 'string' ? 'text' : `a ${typeof value}`;
}

/** A list that is never empty. */
export type Group<Item> = [Item, ...Item[]];

export const groupBy = <Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key) =>
  Map.groupBy(items, keyOf) as Map<Key, Group<Item>>;

/** The first item with each key, in their order. */
export const firstOfEach = <Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Item[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function remember<Key, Value>(store: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  let value = store.get(key);
  if (value === undefined && !store.has(key)) {
    value = make();
    store.set(key, value);
  }
  return value as Value;
}

export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** For what is too large to keep for every file. Files are taken one at a time, so the last answer is enough. */
export function rememberingLast<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  let last: { key: Key; value: Value } | undefined;
  return (key) => {
    if (last === undefined || last.key !== key) last = { key, value: make(key) };
    return last.value;
  };
}

/** JSON with its keys in order, so that equal values give equal text. */
export const fingerprint = (value: unknown): string =>
  JSON.stringify(value, (_, inner) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
