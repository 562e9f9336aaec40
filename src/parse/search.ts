/** A sticky pattern, tried only where one of its clues starts. A clue is found soonest if its first character is rare. */
export interface Search {
  clues: readonly string[];
  pattern: RegExp;
}

export function matchesAt(text: string, offset: number, pattern: RegExp): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

export function matchesAnywhere(text: string, from: number, { clues, pattern }: Search): boolean {
  for (let index = 0; index < clues.length; index++) {
    const clue = clues[index] as string;
    for (let at = text.indexOf(clue, from); at >= 0; at = text.indexOf(clue, at + 1))
      if (matchesAt(text, at, pattern)) return true;
  }
  return false;
}

/** In order. */
export function matchesIn(text: string, from: number, { clues, pattern }: Search): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  for (const clue of clues) {
    for (let at = text.indexOf(clue, from); at >= 0; at = text.indexOf(clue, at + 1)) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) found.push(match);
    }
  }
  return found.sort((a, b) => a.index - b.index);
}
