// Plain orders to do work that takes more than reading.

import type { Range } from '../../text/range.ts';
import { asList, once } from '../../text/values.ts';
import { capitalised } from '../../text/words.ts';
import type { Prose } from '../prose.ts';
import type { Search } from '../search.ts';
import { introductionsOf, isNegated, sentenceFrom, unwrappedSentenceBefore } from './sentence.ts';

export type Need = 'shell' | 'write' | 'network';

const LONGEST_COMMAND = 200;

const PROGRAM = String.raw`(?:npm|npx|pnpm|yarn|bunx?|node|deno|git|gh|cargo|pytest|python3?|pip|uvx?|poetry|ruff|mypy|tox|tsc|eslint|prettier|jest|vitest|mvn|gradle|dotnet|rspec|rake|composer|docker|kubectl|terraform|curl)\b`;
/** Programs whose names are also words count only in backticks. */
const QUOTED_COMMAND = String.raw`\x60(?:${PROGRAM}|(?:go|make|bundle|mix|swift|just|bash|sh|ls|find) |\.\/|[\w/-]+\.sh\b|[\w-]+ (?:[\w-]+ )?--?\w)`;
const CHECKS = String.raw`(?:(?:the|all|full|whole|entire|existing|relevant|unit|integration|project's) ){0,4}(?:tests\b(?! mentally)|test suite|linters?\b|build(?=[.,;]| and\b)|following (?:shell )?commands?)`;
const PATH = String.raw`[\x60*"]{0,3}[\w./~$<>{}[\]-]{0,100}[\w>}\]]\.(?:md|txt|json|ya?ml|csv|html|log|toml)\b`;
const FILE = String.raw`(?:${PATH}|\x60[\w./~-]{1,100}\/\x60|(?:an? |the )?(?:[\w-]+ )?(?:files?|disk)(?=[.,;:\r\n]| (?:at|in|named|called|and)\b|$))`;

const RUNNING = String.raw`:? (?=(${QUOTED_COMMAND}|${PROGRAM} [a-z-]|${CHECKS}))\2`;
const COMMITTING = String.raw`(?: (?:(?:the|your|all|each) (?:changes?|fix(?:es)?|work|results?|report|files?)|it|them|everything|and push)\b|(?=\.?(?:[\r\n]|$)|\. )(?<=\b(?:[Rr]un|[Ss]ave|[Ss]tage|[Ww]rite|[Ff]ix|[Ee]dit|[Uu]pdate|[Aa]pply)\b(?:(?!\. ).){0,150} commit))`;
const INTO_A_FILE = String.raw` (?:[\w'-]+ ){0,6}(?:to|into|in|as|at):? (?=(${FILE}))\2`;
const A_REPORT = String.raw` (?:an?|the|your) (?:[\w-]+ )?(?:report|file)\b`;
const A_NAMED_FILE = ` (?:(?:an?|the) (?:new )?)?(?:file )?${PATH}`;
const A_FILE = String.raw` (?:an?|the|each) (?:new |source |affected )?files?(?=[.,;]| (?:at|in|to|named|called|and|directly|using)\b)`;
const THE_WEB = String.raw` (?:the (?:web|internet)|online)\b(?! (?:app|folder|directory|package))`;
const AN_ADDRESS = String.raw` (?:[\w-]+ ){0,5}[\x60<]?https?:\/\/`;

/**
 * A search takes as long as its clue's first letter is common, so a lower-case verb is looked for by its ending.
 * Any other verb counts only when capitalised.
 */
const ENDINGS: Partial<Record<string, string>> = {
  run: 'un',
  execute: 'xecute',
  commit: 'mmit',
  save: 've',
  write: 'write',
  create: 'create',
  update: 'pdate',
  search: 'ch',
  fetch: 'fetch',
};

function order(verbs: string[], object: string): Search {
  const forms = verbs.map(
    (verb) => `\\b${capitalised(verb)}${ENDINGS[verb] ? `|${ENDINGS[verb]}(?<=\\b${verb})` : ''}`,
  );
  return {
    clues: verbs.flatMap((verb) => [capitalised(verb), ...asList(ENDINGS[verb]?.padEnd(3))]),
    // Inside a lookahead the object is compiled once, and not again for each form of the verb.
    pattern: new RegExp(String.raw`(?:${forms.join('|')})(?:\*\*)?(?=(${object}))\1`, 'y'),
  };
}

const ORDERS: Record<Need, () => Search[]> = {
  shell: once(() => [order(['run', 'execute'], RUNNING), order(['commit'], COMMITTING)]),
  write: once(() => [
    order(['save', 'write', 'append'], INTO_A_FILE),
    order(['save'], A_REPORT),
    order(['write', 'create', 'edit', 'modify', 'update'], A_NAMED_FILE),
    order(['create', 'edit', 'modify'], A_FILE),
  ]),
  network: once(() => [order(['search'], THE_WEB), order(['fetch'], AN_ADDRESS)]),
};

export const ordersNeeding = (need: Need): Search[] => ORDERS[need]();

/** List marks, emphasis, and a label such as `Step 2:`. */
const DECORATION = /^(?:[\s*_+•-]|\d+[.)]|\[[ x]\])*(?:[\w ()-]{1,30}\**:\**\s)?[\s*_]*/;
const URGING = String.raw`(?:(?:always|first|then|next|finally|now|also|please|you|must|should|will|need to|have to|your (?:job|task) is to),?\** )*`;
const OCCASION = String.raw`(?:(?:when|whenever|after|before|once|if|for each|at the end)\b[^,]*, )?`;
const FIRST_VERB =
  'read|review|check|find|fix|run|execute|write|save|create|edit|update|analy[sz]e|make|apply|implement|stage|summari[sz]e|collect|search|inspect|generate';
/** All that may come before a verb in the imperative: alone, or after others that are. */
const IMPERATIVE = new RegExp(
  String.raw`^${OCCASION}${URGING}(?:(?:${FIRST_VERB})\b(?! (?:that|whether|if)\b).*(?:,| and| then) ${URGING})?\**$`,
  'i',
);
const FOR_OTHERS =
  /\b(?:users?|developers?|callers?|orchestrator|parent|they|recommend\w*|suggest\w*|advi[cs]e|examples?|next steps|templates?|anti-?patterns?|out of scope)\b|["“]/i;
/** Someone who only gives the occasion: "when the user asks". */
const ASKER = /\b(?:when|if|after|once|from|by) (?:the |an? )?(?:user|caller|orchestrator|parent)\b/gi;
const OPTIONAL = /\b(?:if|when|where) (?:[\w`]+ ){0,4}(?:available|possible|allowed|permitted|can|have access)\b/i;

/** Whether the verb at an offset tells the agent itself to act. */
function isOrder(prose: Prose, offset: number): boolean {
  const { text } = prose;
  const before = unwrappedSentenceBefore(text, offset);
  if (!IMPERATIVE.test(before.replace(DECORATION, '')) || OPTIONAL.test(before + sentenceFrom(text, offset)))
    return false;
  const isQuoted = /(?:^|\n)[ \t]*>.*$/.test(text.slice(Math.max(0, offset - LONGEST_COMMAND), offset));
  const setting = [before, ...introductionsOf(text, prose.bodyStart, offset)];
  return (
    !isQuoted && !setting.some((it) => isNegated(it) || FOR_OTHERS.test(it.replace(ASKER, ''))) && prose.isSaid(offset)
  );
}

/** A search starts inside the verb, and stops as soon as it is sure, which may be inside a word or a code span. */
function phraseAround(text: string, { 0: found, index }: RegExpExecArray): Range {
  const end = index + found.length;
  const isInSpan = found.split('`').length % 2 === 0;
  const rest = (isInSpan ? /^[^`\n]*`/ : /^\w*/).exec(text.slice(end, end + LONGEST_COMMAND))?.[0] ?? '';
  let start = index;
  while (/[a-z]/.test(text[start - 1] ?? '')) start--;
  return { start, end: end + rest.length };
}

/** The first of these orders in a prompt. */
export const firstOrder = (prose: Prose, orders: Search[]): Range | undefined =>
  orders
    .flatMap((search) => prose.matches(search))
    .map((match) => phraseAround(prose.text, match))
    .sort((a, b) => a.start - b.start)
    .find(({ start }) => isOrder(prose, start));
