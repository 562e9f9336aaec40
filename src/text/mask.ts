// The one masker. Whatever prints a user's text, a part of it or a value read from it comes through here.
import { intendedPromptStart, SECRET_BLOCK_KEY, secretBlocksIn } from './secret-blocks.ts';
import { isReference, maskTokens, possibleSecretsIn, starOut } from './secrets.ts';
import { isRecord, isString } from './values.ts';

/** Too short for any token, and with nothing that could join a name to a value. Most quoted words are like this. */
const ONE_SHORT_WORD = /^[^\s:=]{0,18}$/;

/** YAML, JSON or a command fit to print, valid or not. Keeps the length. */
export const maskText = (text: string): string =>
  ONE_SHORT_WORD.test(text) ? text : starOut(text, [...secretBlocksIn(text), ...possibleSecretsIn(text)]);

/** A whole agent file with its prompt still of use: that is prose, so only tokens are hidden in it. Keeps the length. */
export function maskAgentFile(text: string): string {
  const promptStart = intendedPromptStart(text);
  return maskText(text.slice(0, promptStart)) + maskTokens(text.slice(promptStart));
}

const ORDINARY_WORD = /^[a-z]{1,11}$/;

/** Runs of letters and digits, found without the cost of compiling `\p{L}`. */
const ROUGH_WORD = /[\dA-Za-z\x80-\uffff]{6,}/g;

/** False when `maskerOfQuotes` could find nothing of `text` to hide. A key at the margin is never hidden. */
export const mayQuoteSecretOf = (text: string, quoting: string): boolean =>
  (quoting.match(ROUGH_WORD) ?? []).some(
    (word) => /\W/.test(word) || (!ORDINARY_WORD.test(word) && text.includes(word) && !text.includes(`\n${word}:`)),
  );

/** For text made from another, such as a message: hides the words that show nowhere in `masked`, its masked form. */
export function maskerOfQuotes(text: string, masked: string): (quoting: string) => string {
  if (text === masked) return (quoting) => quoting;
  // Here and not at the top, since merely creating these takes half a millisecond.
  const anyWord = /[\p{L}\p{N}]{6,}/gu;
  // Not a variable's name, nor a key in a map on one line.
  const wordOfValue = /(?<![\p{L}\p{N}]|\$\{\w{0,80})(?!(?<=[{,] ?"?)\w{1,80}"?: )[\p{L}\p{N}]{6,}/gu;
  const shown = new Set(masked.match(anyWord));
  const hidden = new Set(text.match(wordOfValue)?.filter((word) => !shown.has(word) && !ORDINARY_WORD.test(word)));
  const isCutFromHidden = (start: string) => [...hidden].some((word) => word.startsWith(start));
  return (quoting) =>
    quoting.replace(anyWord, (word, at: number) =>
      hidden.has(word) || (quoting[at + word.length] === '…' && isCutFromHidden(word)) ? '*'.repeat(word.length) : word,
    );
}

const MASK = '***';
/** `token`, `clientSecret`, or `DB_URL`: a variable that slipped out from under `env`. */
const SECRET_KEY = /(?:token|secret|passw(?:or)?d|key|credentials?|auth(?:orization)?|cookie)$/i;
const VARIABLE_NAME = /^[A-Z][A-Z\d_]*$|^X-/;
/** Beside an empty `env` or `headers`, any other key may be an entry that lacks its indent. */
const OWN_KEY = /^(?:type|command|args|url|timeout)$/;

/** In `{KEY: a,b}` the end of a value becomes a key without one, and in `KEY:a: b` its start joins the key. */
export const mayBePartOfValue = (key: string, value: unknown): boolean => value === null || !/^[\w.-]+$/.test(key);

function hidden(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(hidden);
  if (!isRecord(value)) return value === null || (isString(value) && isReference(value)) ? value : MASK;
  return Object.fromEntries(
    Object.entries(value).map(([name, it]) => [mayBePartOfValue(name, it) ? MASK : name, hidden(it)]),
  );
}

/** Joined, so that the item after `--token` is seen for what it is. A space inside an item must not end its secret. */
function maskArguments(items: unknown[]): unknown[] {
  const texts = items.map((item) => (typeof item === 'object' ? '' : String(item)));
  const joined = maskText(texts.map((text) => `"${text.replace(/["\r\n]/g, '_')}"`).join(' '));
  let end = -2;
  return texts.map((text, index) => {
    const start = end + 3;
    end = start + text.length;
    const firstHidden = text.split('').findIndex((character, at) => joined[start + at] === '*' && character !== '*');
    if (firstHidden < 0) return maskValue(items[index]);
    const isOneWord = !/[\s"']/.test(text);
    return isOneWord ? maskText(joined.slice(start, end)) : maskText(text.slice(0, firstHidden)) + MASK;
  });
}

function maskValue(value: unknown): unknown {
  if (isString(value)) return maskText(value);
  if (Array.isArray(value)) return maskArguments(value);
  return isRecord(value) ? masked(value) : value;
}

/** A server, a hook or settings fit to print. */
export function masked(definition: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(definition);
  const hasEmptyBlock = entries.some(([key, value]) => value === null && SECRET_BLOCK_KEY.test(key));
  const isSecret = (key: string, value: unknown) =>
    SECRET_BLOCK_KEY.test(key) ||
    (!isRecord(value) && (SECRET_KEY.test(key) || VARIABLE_NAME.test(key) || (hasEmptyBlock && !OWN_KEY.test(key))));
  return Object.fromEntries(
    entries.map(([key, value]) => [maskText(key), isSecret(key, value) ? hidden(value) : maskValue(value)]),
  );
}

/** The last step for a result: any of its strings may come from a file, and a token is known in all of them. */
export function withoutTokens<Result>(result: Result): Result {
  if (isString(result)) return maskTokens(result) as Result;
  if (Array.isArray(result)) return result.map(withoutTokens) as Result;
  if (!isRecord(result)) return result;
  return Object.fromEntries(
    Object.entries(result).map(([key, value]) => [maskTokens(key), withoutTokens(value)]),
  ) as Result;
}

/** Plain words joined by colons, such as `auth:reviewer`, alone or in a rule. They only look like a key and its value. */
const QUALIFIED_NAME = /^(?:[A-Z][a-z]+\(|\/)?(?!(?:pass|password|secret|token):)[a-z-]+(?::[a-z-]+)+\)?$/;

/** What stands where a name belongs: that of a tool, an agent or a skill. Keeps the length. */
export const maskName = (text: string): string =>
  ONE_SHORT_WORD.test(text) || QUALIFIED_NAME.test(text) ? text : maskText(text);
