import { FIELD_NAMES, FIELD_SYNONYMS } from '../../spec/fields.ts';
import { fold, speller } from '../../text/suggest.ts';

const spell = speller([...FIELD_NAMES, ...FIELD_SYNONYMS.keys()]);
/** Real words that are one letter from a field. */
const OTHER_WORDS = ['mode', 'modes', 'game', 'same', 'books', 'looks', 'pools'];

/** The field that a key is, or is a slip for. */
export function meantField(key: string): string | undefined {
  const meant = spell(key);
  if (meant === undefined || OTHER_WORDS.includes(fold(key))) return undefined;
  return FIELD_SYNONYMS.get(meant) ?? meant;
}
