import type { Range } from '../text/range.ts';
import type { ValuePath } from '../text/values.ts';
import type { Source } from './source.ts';

/** A symbolic place in a document: the value at a path, its key, or a word inside it. */
export interface Place {
  path: ValuePath;
  part?: 'key';
  word?: string;
  /** Which of several equal words, from 0. */
  occurrence?: number;
}

export interface Locatable {
  source: Source;
  /** Falls back on the nearest place that exists. */
  locate(place: Place): Range;
}

const isWordCharacter = (character: string | undefined): boolean =>
  character !== undefined && /[\w*.-]/.test(character);

/** Where `word` stands by itself in the range. Undefined when escapes or folding spell it differently. */
export function findWord(text: string, within: Range, { word = '', occurrence = 0 }: Place): Range | undefined {
  if (word === '') return undefined;
  let remaining = occurrence;
  let depth = 0;
  for (let start = within.start; start + word.length <= within.end; start++) {
    const end = start + word.length;
    const standsAlone =
      depth === 0 && text.startsWith(word, start) && !isWordCharacter(text[start - 1]) && !isWordCharacter(text[end]);
    if (standsAlone && remaining-- === 0) return { start, end };
    if (text[start] === '(') depth = 1;
    else if (text[start] === ')') depth = 0;
  }
  return undefined;
}
