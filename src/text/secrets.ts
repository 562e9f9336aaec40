import { applyEdits, replace } from './edit.js';
import type { Range } from './range.js';

const SECRET_NAME = '(?:token|secret|passw(?:or)?d|(?:api|access|private|secret)[_-]?key|credentials?|authorization)';
const VALUE = String.raw`([^\s"'\x60,;&}\]\\]{6,})`;

/** Each pattern's first group is the secret. Repetition before it is bounded, so that matching stays linear. */
const TOKEN_FORMS = [
  /\b((?:sk-|sk_live_|rk_live_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza)[\w-]{16,})/dg,
  /\b((?:AKIA|ASIA)[A-Z0-9]{16})\b/dg,
  /\b(eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*)/dg,
  /hooks\.slack\.com\/services\/([\w/]{16,})/dg,
  /:\/\/[^\s:/@]{0,100}:([^\s/@]{1,200})@/dg,
];
/** These go by the words before a value, which a sentence may have too. */
const PATTERNS = [
  ...TOKEN_FORMS,
  /\b(?:Bearer|Basic) {1,4}([\w.~+/=-]{8,})/dg,
  new RegExp(String.raw`${SECRET_NAME}["']?[:=]\s{0,40}["']?${VALUE}`, 'dgi'),
  new RegExp(String.raw`--[\w-]{0,20}${SECRET_NAME}["']?,?\s{1,40}(?:- )?["']?${VALUE}`, 'dgi'),
];
/** Part of each pattern above, in lower case. Most text fails this, and then none of them need be compiled. */
const MAY_HOLD_SECRET =
  /\b(?:[sr]k[-_]|gh._|github_|glpat|xox|npm_|aiza|a[ks]ia|eyj)|slack|:\/\/|(?:bearer|basic|token|secret|passw(?:or)?d|(?:api|access|private|secret).?key|credentials?|authorization)["',:=\s]/;
const PLACEHOLDER =
  /^[$<{%/~*-]|^\.\.?\/|\$[{(]|^(?:bearer|basic)$|^(?:your|my|example|dummy|changeme|placeholder|xxx)|(?:here|x{6})$/i;

/** Too short for any token, and with nothing that could join a name to a value. Most quoted words are like this. */
const ONE_SHORT_WORD = /^[^\s:=]{0,18}$/;

/** Where text holds what looks like a literal credential, in order and without overlaps. */
export function findSecrets(text: string, patterns = PATTERNS): Range[] {
  if (ONE_SHORT_WORD.test(text) || !MAY_HOLD_SECRET.test(text.toLowerCase())) return [];
  const found: Range[] = [];
  for (const pattern of patterns) {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices?.[1] ?? [0, 0];
      if (!PLACEHOLDER.test(text.slice(start, end))) found.push({ start, end });
    }
  }
  const merged: Range[] = [];
  for (const range of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
    else merged.push(range);
  }
  return merged;
}

/** Keeps the length, so that positions in the text still hold. */
export function maskSecrets(text: string, patterns = PATTERNS): string {
  const edits = findSecrets(text, patterns).map((range) => replace(range, '*'.repeat(range.end - range.start)));
  return edits.length === 0 ? text : applyEdits(text, edits);
}

/** For sentences, where only the form of a token tells it. */
export const maskTokens = (text: string): string => maskSecrets(text, TOKEN_FORMS);
