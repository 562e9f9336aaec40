// Where an agent says of itself, and not of a folder or a step, that it is read-only.

import type { Range } from '../../text/range.ts';
import { rangeAt } from '../../text/range.ts';
import { matchesIn, type Search } from '../search.ts';
import { sentenceBefore, sentenceFrom } from './sentence.ts';

const PHRASE: Search = {
  clues: ['only', 'Only', 'ONLY'],
  pattern: /only(?:(?<=\bread-only)\b|(?<=\bread only)(?=[.,;]| mode))/iy,
};
const BEFORE_CLUE = 'read-'.length;
const SELF =
  /(?:^|, |: )[\W\d]*(?:you(?: are|['’]re| operate| work| run| must (?:stay|remain|be))|this (?:sub)?agent (?:is|operates|runs))(?: (?:an?|the|in|strictly|strict|entirely|purely|always))* [*_]*$/i;
const THIS_IS = /^[\W\d]*this is (?:an? )?(?:strictly )?[*_]*$/i;
const OCCUPATION = /^[*_]* (?:[\w-]+[*_]* ){0,2}(?:(?:sub)?agent|task|role|workflow|review|audit|research)\b/i;
const YOU_HAVE = /^[\W\d]*you (?:only )?have [*_]*$/i;
const TO_EVERYTHING = /^[*_]* (?:access|tools)[*_]*(?: to (?:the|this) (?:codebase|repo(?:sitory)?|project))?\s*$/i;
/** "**Read-only**: never modify files". */
const AS_A_RULE =
  /^[*_]*(?::| [—–-]+)[*_]* (?:(?:you )?(?:never|do not|don't|no) (?:create|modify|edit|write)|Write and Edit)\b/i;
const OPENS_SENTENCE = /^[\W\d]*(?:an? )?(?:strictly )?$/i;
const OFFERED_AS = /^\W*use (?:(?:it|this(?: (?:sub)?agent)?|proactively) )*(?:(?:for|as) (?:an? )?)?$/i;
const OF_A_THING = /^ (?:access to|replicas?|file ?systems?|mounts?|fields?|propert|database|sql|quer)/i;
const QUALIFIED =
  /\b(?:except|unless|until|other than|apart from|by default|with respect to|during|if|when|while|phase|but (?:may|can))\b/i;
const LIMITED_TO = /^[*_]* (?:on|for|regarding|towards?|against|in|outside)\b/i;

function isOfItself(before: string, after: string, isDescription: boolean): boolean {
  if (isDescription && (OPENS_SENTENCE.test(before) || OFFERED_AS.test(before))) return !OF_A_THING.test(after);
  if (isDescription && before.endsWith('(') && after === ')') return true;
  return (
    SELF.test(before) ||
    (OPENS_SENTENCE.test(before) && AS_A_RULE.test(after)) ||
    (THIS_IS.test(before) && OCCUPATION.test(after)) ||
    (YOU_HAVE.test(before) && TO_EVERYTHING.test(after))
  );
}

const isClaim = (before: string, after: string, isDescription: boolean): boolean =>
  isOfItself(before, after, isDescription) && !QUALIFIED.test(before + after) && !LIMITED_TO.test(after);

/** The claims in a description or a prompt, in code or not. */
export const readOnlyClaims = (text: string, of: 'description' | 'prompt'): Range[] =>
  matchesIn(text, 0, PHRASE)
    .map(({ index }) => rangeAt(index - BEFORE_CLUE, 'read-only'.length))
    .filter(({ start, end }) => isClaim(sentenceBefore(text, start), sentenceFrom(text, end), of === 'description'));
