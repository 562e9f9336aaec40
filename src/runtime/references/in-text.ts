// Names in running text. Code blocks count, since that is where commands put their calls.
import type { MarkdownDocument } from '../../parse/document.ts';
import { matchesAnywhere, matchesIn, type Search } from '../../parse/search.ts';
import { LETTER } from '../../text/letters.ts';
import { lastAtOrBefore, rangeAt } from '../../text/range.ts';
import { once } from '../../text/values.ts';
import type { Occurrence, ReferenceKind } from './reference.ts';

/** No call or mention is without one of these. */
const CALL: Search = { clues: ['ype'], pattern: /ype(?<=\b[Ss]ub[-_]?[Aa]gent[-_ ]?[tT]ype)/y };
const MENTION: Search = { clues: ['@'], pattern: /@(?:agent-|"[^"\n]{1,260} \(agent\)")/y };

export const mayCall = (text: string): boolean => matchesAnywhere(text, 0, CALL) || matchesAnywhere(text, 0, MENTION);

const WORD = `[${LETTER}][${LETTER}_.:/-]{0,255}`;
/** Stops short of a sentence's punctuation, and of nothing else: `x-{name}` and `x:<name>` are templates. */
const endOfName = (letter: string) => `(?<=[${letter}])(?![${letter}_/<{[$-]|[.:]+[${letter}<{[$]|[:.][*][^*])`;
const NAME = `(${WORD})${endOfName(LETTER)}`;
const SPACED_NAME = `([${LETTER}][${LETTER}_.:/ -]{0,255})`;
/** Claude Code ends a bare mention at the first character outside these. */
const MENTIONED_NAME = String.raw`([\w.:-]{1,256})${endOfName('A-Za-z\\d')}(?!@)`;
const MARKS = String.raw`[\x60*"'\u201c\u201d]{0,4}`;
const QUOTE = String.raw`\\?[\x60"'\u201c\u201d]`;
const VERB = String.raw`\b(?:use|using|invoke|call|launch|spawn|ask|run|dispatch|have|(?:delegate|hand(?: it)? ?off) to) (?:the |an? )?`;

export const PROSE_CLUE = new RegExp(String.raw`gent\b(?<=${VERB}(?:\S{1,260} )?(?:sub-?)?agent)`, 'i');

/** Each pattern has the name as its one group that takes part. */
const search = (clue: string, source: string, flags = '') =>
  once((): Search => ({ clues: [clue], pattern: new RegExp(source, `dy${flags}`) }));

const CALLS = [
  search(
    'ype',
    String.raw`${CALL.pattern.source}\\?${MARKS}(?: {0,4}(?:[:=]|of|is|set to|to))?\*{0,2}[ \t]{0,8}(?<=[\s:=])\*{0,2}${QUOTE}${SPACED_NAME}${QUOTE}`,
  ),
  // Unquoted, a value must end its line or its call, or else it is the start of a sentence.
  search(
    'ype',
    String.raw`${CALL.pattern.source}${MARKS} {0,4}(?:=${NAME}|[:=]\*{0,2} {0,8}\*{0,2}${NAME}(?=\*{0,2}(?:\.?[ \t]*$|[,)}\x60]| +[#(|])|(?<=[-:]\w+)))`,
    'm',
  ),
];

const MENTIONS = [
  search('@agent-', String.raw`(?<![\w/.-])@agent-${MENTIONED_NAME}`),
  search('(agent)"', `(?<=@"${SPACED_NAME} )`),
];

const PROSE = once(
  () =>
    new RegExp(
      String.raw`agent\b(?:(?<=${VERB}${MARKS}(${WORD})${MARKS} (?:sub-?)?agent)(?!-)|(?<=${VERB}(?:sub-?)?agent) [\x60*"]{1,3}${NAME})`,
      'dgi',
    ),
);

const PLACEHOLDER =
  /^(?:[A-Z\d_]+|(?:[\w-]+:)?(?:(?:my|your|some|example|sample|custom|specific|exact|target|the|plugin|sub)[-_ ]?)*(?:(?:sub)?agents?|names?|types?|ids?|[-_ ])*|(?:my|your|some|example)[-_].*|str(?:ing)?|null|undefined|[Nn]one|foo|bar|xxx|[a-z])$/;
/** As in `@agent-notes.md` and `subagent_type=step.agent`. */
const FILE_OR_VARIABLE = /\.[a-z]/i;
const EXAMPLE = /\bexamples?\b|\be\.g\.|\bfor instance\b|\bsuch as\b|\btemplates?\b|\bsyntax\b|\bformat\b/i;
const COUNTER_EXAMPLE =
  /❌|✗|\b(?:wrong|incorrect|bad|anti-?patterns?)\b\W{0,4}(?:[:(—-]|$)|\b(?:never|not|don't|avoid)\**(?: \w+){0,5}\W{0,4}$|\b(?:instead of|rather than)\W{0,4}$/im;
/** From the start of a call to its value, which says nothing of whether the call is meant. */
const CALL_OPENING = /(?:\b(?:Task|Agent)\(.*|\bsub[-_]?agent.?type.*|@agent-|@")$/i;
const LANDMARK = /^(?:[ \t>]*(`{3,}|~{3,})|#{1,6} .*)|<!--|-->|<\/?examples?(?:[_-][\w-]{1,40})?>/gm;
const LOOK_BACK = 200;

/** What holds from an offset on. */
interface Setting {
  start: number;
  heading: string;
  /** In a code block, the line that introduces it. */
  leadIn?: string;
  isComment: boolean;
  isTaggedExample: boolean;
}

const lineBefore = (text: string, offset: number): string =>
  text
    .slice(Math.max(0, offset - LOOK_BACK), offset)
    .split('\n')
    .at(-1) ?? '';

function settingsIn(text: string): Setting[] {
  let now: Setting = { start: 0, heading: '', isComment: false, isTaggedExample: false };
  let fence: string | undefined;
  const settings = [now];
  for (const { 0: mark, 1: marker, index: start } of text.matchAll(LANDMARK)) {
    if (marker) {
      if (fence && !marker.startsWith(fence)) continue;
      fence = fence ? undefined : marker;
      const above = text.slice(Math.max(0, start - LOOK_BACK), start).trimEnd();
      now = { ...now, start, leadIn: fence && lineBefore(above, above.length) };
    } else if (fence) continue;
    else if (mark.startsWith('#')) now = { ...now, start, heading: mark.slice(0, LOOK_BACK) };
    else if (mark.includes('--')) now = { ...now, start, isComment: mark === '<!--' };
    else now = { ...now, start, isTaggedExample: !mark.includes('/') };
    settings.push(now);
  }
  return settings;
}

function illustrationAt(text: string, offset: number, setting: Setting): Occurrence['illustrates'] {
  const { heading, leadIn, isComment, isTaggedExample } = setting;
  const before = lineBefore(text, offset).replace(CALL_OPENING, '');
  // In a code block, a comment above a call labels it.
  const above = leadIn === undefined ? '' : text.slice(Math.max(setting.start, offset - LOOK_BACK), offset);
  const labels = [before, leadIn ?? '', above.match(/^\s*(?:#|\/\/).*/gm)?.at(-1) ?? ''];
  if (isComment || [...labels, heading].some((it) => COUNTER_EXAMPLE.test(it))) return 'counter-example';
  return isTaggedExample || [...labels, heading].some((it) => EXAMPLE.test(it)) ? 'example' : undefined;
}

/** Calls and mentions, and with `readsProse` each "use the x agent", whatever `x` is. */
export function occurrencesInText(document: MarkdownDocument, readsProse: boolean): Occurrence[] {
  const text = document.source.text();
  const matchesOf = (clue: Search, searches: (() => Search)[]) =>
    matchesAnywhere(text, 0, clue) ? searches.flatMap((made) => matchesIn(text, 0, made())) : [];
  const found: [ReferenceKind, Iterable<RegExpExecArray>][] = [
    ['call', matchesOf(CALL, CALLS)],
    ['mention', matchesOf(MENTION, MENTIONS)],
    ['prose', readsProse ? text.matchAll(PROSE()) : []],
  ];
  const layout = once(() => {
    const settings = settingsIn(text);
    return { settings, starts: settings.map(({ start }) => start) };
  });
  function illustrationOf(kind: ReferenceKind, name: string, start: number): Occurrence['illustrates'] {
    if (PLACEHOLDER.test(name)) return 'counter-example';
    const { settings, starts } = layout();
    const setting = settings[lastAtOrBefore(starts, start)] as Setting;
    // Claude Code attaches a mention only after white space, and in a code block `@x` is as often someone's handle.
    const isQuoted =
      kind === 'mention' && (setting.leadIn !== undefined || /\S@(?:agent-|")$/.test(lineBefore(text, start)));
    return illustrationAt(text, start, setting) ?? (isQuoted || FILE_OR_VARIABLE.test(name) ? 'example' : undefined);
  }
  const byStart = new Map<number, Occurrence>();
  for (const [kind, matches] of found) {
    for (const { indices = [] } of matches) {
      const [start = 0, end = 0] = indices.slice(1).find(Boolean) ?? [];
      if (byStart.has(start)) continue;
      const name = text.slice(start, end);
      const illustration = once(() => illustrationOf(kind, name, start));
      byStart.set(start, {
        kind,
        name,
        document,
        range: () => rangeAt(start, name.length),
        get illustrates() {
          return illustration();
        },
      });
    }
  }
  return [...byStart].sort(([a], [b]) => a - b).map(([, occurrence]) => occurrence);
}
