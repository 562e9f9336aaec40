import { distance } from 'fastest-levenshtein';

const LONGEST_WORD = 80;

/** Case and separators aside: `max_turns`, `Max-Turns` and `maxTurns` fold alike. */
export const fold = (word: string): string => word.toLowerCase().replace(/[\s_.-]+/g, '');

function swapsNeighbours(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** The candidate that `word` is most plausibly a slip for: one typo away, or two in a long word. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = fold(word);
  let allowed = typed.length < 3 ? 0 : typed.length < 9 ? 1 : 2;
  let best: string | undefined;
  for (const candidate of candidates) {
    const meant = fold(candidate);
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
  return (word) => {
    if (!answers.has(word)) answers.set(word, closest(word, vocabulary));
    return answers.get(word);
  };
}
