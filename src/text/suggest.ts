import { distance } from 'fastest-levenshtein';
import { once, remember } from './values.ts';

const LONGEST_WORD = 80;
/** Past this, thousands of slips against thousands of names would take quadratic time. */
const LARGEST_VOCABULARY = 2000;

interface Candidate {
  candidate: string;
  meant: string;
}

/** Case and separators aside: `max_turns`, `Max-Turns` and `maxTurns` fold alike. */
export const fold = (word: string): string => word.toLowerCase().replace(/[\s_.-]+/g, '');

function swapsNeighbours(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** The candidate that `word` is most plausibly a slip for: one typo away, or two in a long word. */
export const closest = (word: string, candidates: Iterable<string>): string | undefined =>
  closestAmong(word, folded(candidates));

const folded = (words: Iterable<string>): Candidate[] =>
  [...words].map((candidate) => ({ candidate, meant: fold(candidate) }));

function closestAmong(word: string, candidates: Candidate[]): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = fold(word);
  let allowed = typed.length < 3 ? 0 : typed.length < 9 ? 1 : 2;
  let best: string | undefined;
  for (const { candidate, meant } of candidates) {
    if (meant === typed) return candidate;
    if (allowed === 0 || Math.abs(meant.length - typed.length) > allowed) continue;
    const typos = swapsNeighbours(typed, meant) ? 1 : distance(typed, meant);
    if (typos <= allowed) [best, allowed] = [candidate, typos - 1];
  }
  return best;
}

/** `closest` over a fixed vocabulary, remembering its answers: the same slip tends to recur across a repository. */
export function speller(vocabulary: readonly string[]): (word: string) => string | undefined {
  const answers = new Map<string, string | undefined>();
  const candidates = once(() => (vocabulary.length > LARGEST_VOCABULARY ? [] : folded(vocabulary)));
  return (word) => remember(answers, word, () => closestAmong(word, candidates()));
}
