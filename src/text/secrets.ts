// Secrets that are known by their own form, or by the words just before them.
import { applyEdits, replace } from './edit.ts';
import { type Range, textIn } from './range.ts';
import { once } from './values.ts';

// In each pattern, the group that matched is the secret. Repetition before it is bounded, so that matching stays linear.
const ISSUED_TOKENS = [
  /(?:\b|(?<=__))((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|AIza)[\w-]{16,})/dg,
  /\b((?:AKIA|ASIA)[A-Z0-9]{16}|hf_[A-Za-z0-9]{30,})\b/dg,
  /(?<![\w-])(eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*)/dg,
  /hooks\.slack\.com\/services\/([\w/]{16,})/dg,
  /PRIVATE KEY(?: BLOCK)?-{2,5}(?:\s|\\[nr]){1,200}((?:[\w+/=]{8,}|(?:Proc-Type|DEK-Info): \S+)(?:(?:\s|\\[nr]){1,200}(?:[\w+/=]{16,}|DEK-Info: \S+|[\w+/=]+(?=(?:\s|\\[nr]){1,200}--)))*)/dg,
];
/** One character of each of those. Prose has few of these characters, and V8 skips to them quickly. */
export const TOKEN_MARK =
  /-(?:(?<=(?<![A-Za-z\d])(?:sk|glpat|xox.)-)(?=[\w-]{16})|(?<=KEY-|BLOCK-))|_(?<=k_live_|k_test_|gh._|_pat_|npm_|hf_)(?=[\w-]{16})|J(?<=eyJ)|I(?:(?<=A[KS]I)|(?=za))|\/(?<=k\.com\/)/;

/** Up to the last `@`, since passwords are often pasted without escaping. */
const URL_PASSWORD = /:\/\/[^\s:/]{0,100}:(?!\d{1,5}\/)([^\s"]{1,500})@/dg;

const SECRET_WORD =
  '(?:token|secret|passw(?:or)?d|passphrase|(?:api|access|private|secret)[_-]?key|credentials?|authorization)';
/** These often name something else, such as a sort key. */
const DOUBTFUL_WORD = '(?:key|pass|pwd|auth|cookie|signature|dsn|[_-]pat)';
const SCHEME = '(?:(?:Bearer|Basic|Token|Bot|Api-?Key) {1,4})?';
const VALUE = String.raw`(?:\\?"([^"\r\n]{1,4000}?)\\?"|'([^'\r\n]{1,4000})'|["']?([^\s"'\x60]*[^\s"'\x60,;}\]\\]\}?))`;
/** From a flag to its value, in a command or in a YAML or JSON list. */
const TO_ARGUMENT = String.raw`(?:=|\\?["']?(?:,\s{0,80}|\s{1,80}(?:- +)?)(?:[|>][-+]?\s{1,80})?)`;

const valuesNamed = (word: string): RegExp[] => [
  new RegExp(String.raw`${word}\\?["']?[:=][ \t]{0,40}${SCHEME}${VALUE}`, 'dgi'),
  new RegExp(String.raw`--[\w-]{0,30}${word}${TO_ARGUMENT}(?!--)${VALUE}`, 'dgi'),
];

const named = (): RegExp[] => [/\b(?:Bearer|Basic) {1,4}([\w.~+/=-]{8,})/dg, ...valuesNamed(SECRET_WORD)];

/** Places where secrets go, among much else. They are hidden, and not reported. */
const doubtful = (): RegExp[] => [
  ...valuesNamed(DOUBTFUL_WORD),
  /[?&][\w.%[\]-]{1,80}=([^\s"'&]+)/dg,
  /:\/\/([^\s:/@"']{12,500})[:@](?<=@|:(?=[^\s/]{0,80}@))/dg,
  // A URL that stray dashes cut off before its `@`.
  /:\/\/[^\s:/]{0,100}:(?!\d{1,5}\b)([^\s@/"']{1,500})$/dg,
  new RegExp(String.raw`\b[A-Z][A-Z\d_]{0,80}=${VALUE}`, 'dg'),
  new RegExp(String.raw`(?<![\w-])(?:-e|--env)${TO_ARGUMENT}["']?\w{1,80}=${VALUE}`, 'dg'),
  new RegExp(String.raw`(?<![\w-])(?:-H|--headers?)${TO_ARGUMENT}?\\?["']?[\w-]{1,80}: ?([^"'\r\n]*[^"'\r\n\\])`, 'dg'),
  new RegExp(String.raw`(?<![\w-])(?:-u|--user)${TO_ARGUMENT}["']?[^\s:"']{0,100}:([^\s"']+)`, 'dg'),
  new RegExp(String.raw`\b(?:(?:mysql|mariadb)[^\r\n|;&]{0,200}? -p(?! )|sshpass -p ?)${VALUE}`, 'dg'),
  /\bAuthorization["']?: ?["']?\w{1,40} ([^"'\r\n]*[^"'\r\n\\])/dgi,
];

/** Part of every pattern but those for tokens. Most text fails this, and then none of them need be compiled. */
const MAY_NAME_SECRET =
  /=|:\/\/|-[uh]\b|--(?:user|header)|mysql|mariadb|(?:bearer|basic|token|secret|pass\w{0,6}|pwd|key|credentials?|auth(?:orization)?|cookie|signature|dsn|pat)["'\\,:\s]/i;

/** `${TOKEN}` and `Bearer $TOKEN` name a secret without holding one. */
export const isReference = (value: string): boolean =>
  /^(?:[A-Za-z]{1,8} )?(?:\$[A-Z_][A-Z\d_]*|\$\{[\w.]+(?::-)?\}|\$env:\w+|%[A-Z_]+%)$/.test(value);

const PLACEHOLDER =
  /^(?:<[\w -]+>|\{+[\w .]+\}+|\$\(.*|true|false|null|(?:your|my|example|dummy|changeme|placeholder|api|key|token|secret|pass|word|here|bearer|basic|[x*._ -])+)$/i;
const standsForSecret = (value: string): boolean => isReference(value) || PLACEHOLDER.test(value);

/** Too doubtful to report, though it is hidden. */
const UNLIKELY =
  /^.{0,5}$|^[<{/~-]|^\.\.?\/|^\$\w+$|\$[{(]|^(?:your|my)[_-]|example|dummy|changeme|placeholder|here$|x{6}/i;
/** A name such as `npm_config_registry_url`, where a token would have random characters. */
const isWords = (value: string): boolean => /^[a-z_-]+$|^[a-z]+[_-][A-Z_-]+$/.test(value);

/** In order and without overlaps. */
export function merged(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const { start, end } of ranges.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

const matchesOf = (text: string, patterns: RegExp[]): Range[] =>
  patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => {
      const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
      return { start, end };
    })
    .filter((range) => !standsForSecret(textIn(text, range)));

const issuedTokens = (text: string): Range[] =>
  TOKEN_MARK.test(text) ? matchesOf(text, ISSUED_TOKENS).filter((range) => !isWords(textIn(text, range))) : [];

/** What is known for a secret even in a sentence. */
const tokensIn = (text: string): Range[] => [
  ...issuedTokens(text),
  ...(text.includes('://') ? matchesOf(text, [URL_PASSWORD]) : []),
];

const patterns = { named: once(named), doubtful: once(doubtful) };

/** All that may be a secret in a command or in configuration. */
export const possibleSecretsIn = (text: string): Range[] => [
  ...tokensIn(text),
  ...(MAY_NAME_SECRET.test(text) ? matchesOf(text, [...patterns.named(), ...patterns.doubtful()]) : []),
];

const likelyAmong = (text: string, ranges: Range[]): Range[] =>
  merged(ranges.filter((range) => !UNLIKELY.test(textIn(text, range))));

/** The credentials worth reporting in a command or in configuration. */
export const findSecrets = (text: string): Range[] =>
  likelyAmong(text, [...tokensIn(text), ...(MAY_NAME_SECRET.test(text) ? matchesOf(text, patterns.named()) : [])]);

/** Those worth reporting in prose, where a URL with a password is nearly always an example. */
export const findTokens = (text: string): Range[] => likelyAmong(text, issuedTokens(text));

/** Keeps the length and the layout, so that positions in the text still hold. */
export function starOut(text: string, ranges: Range[]): string {
  const stars = (range: Range) => replace(range, textIn(text, range).replace(/\S/g, '*'));
  return ranges.length === 0 ? text : applyEdits(text, merged(ranges).map(stars));
}

/** For sentences, where only the form of a token tells it. */
export const maskTokens = (text: string): string => starOut(text, tokensIn(text));
