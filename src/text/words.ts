import { maskName } from './mask.ts';
import { spellOut } from './printable.ts';

const LONGEST_QUOTE = 60;
const MOST_LISTED = 8;
/** Any white space but a space or tab: it may be the whole fault, and would not show. */
const UNSEEN_SPACE = /[^\S \t]/g;

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** A user's text as a message shows it: short, on one line, and without secrets. */
export const code = (text: string): string =>
  `\`${shorten(maskName(text.slice(0, LONGEST_QUOTE * 10)), LONGEST_QUOTE).replace(UNSEEN_SPACE, spellOut)}\``;

export const figure = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${figure(amount)} ${amount === 1 ? noun : plural}`;

export function list(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const shown =
    items.length > MOST_LISTED + 1 ? [...items.slice(0, MOST_LISTED), `${items.length - MOST_LISTED} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const didYouMean = (suggestion: string | undefined): string =>
  suggestion === undefined ? '' : ` Did you mean ${code(suggestion)}?`;

/** By code unit, so that output is the same in every locale. */
export const alphabetically = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
