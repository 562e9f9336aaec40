/** A sticky pattern, tried only where one of its clues starts. A clue is found soonest if its first character is rare. */
export interface Search {
  clues: readonly string[];
  pattern: RegExp;
}

export function matchesAt(text: string, offset: number, pattern: RegExp): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** Where a search next matches at one of its clues, or -1. */
function nextMatch(text: string, from: number, pattern: RegExp, clue: string): number {
  let at = text.indexOf(clue, from);
  while (at >= 0 && !matchesAt(text, at, pattern)) at = text.indexOf(clue, at + 1);
  return at;
}

export function matchesAnywhere(text: string, from: number, { clues, pattern }: Search): boolean {
  for (let index = 0; index < clues.length; index++)
    if (nextMatch(text, from, pattern, clues[index] as string) >= 0) return true;
  return false;
}

/** In order. */
export function matchesIn(text: string, from: number, { clues, pattern }: Search): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  for (const clue of clues) {
    for (let at = nextMatch(text, from, pattern, clue); at >= 0; at = nextMatch(text, at + 1, pattern, clue)) {
      pattern.lastIndex = at;
      found.push(pattern.exec(text) as RegExpExecArray);
    }
  }
  return found.sort((a, b) => a.index - b.index);
}
