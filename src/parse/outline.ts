// What a prompt may hold, found by quick searches of its bytes. Most prompts hold nothing that a rule looks at, and
// are then neither decoded nor kept in memory.

import { isUtf8 } from 'node:buffer';
import { TOKEN_MARK } from '../text/secrets.ts';
import { matchesAnywhere, matchesAt, type Search } from './search.ts';
import type { Source } from './source.ts';

/** An inline link or a definition whose target is a plain relative path: no scheme, template or placeholder. */
export const RELATIVE_LINK: Search = {
  clues: ['](', ']: '],
  pattern: /\](?:\(|: +)((?![#/~])[^\s()<>{}[\]$*:#?|\\"'`]{1,300})(?=[)#?\s])/y,
};

export const FILE_IMPORT: Search = {
  clues: ['@'],
  pattern: /@(?<![!-~]@)((?:~|\.{1,2})?[\w./-]{1,200}\.(?:md|mdx|txt|json|ya?ml|toml))(?![\w/-])/y,
};

/** The end of `${CLAUDE_PLUGIN_ROOT}/path`. The groups are its opening brace, the path, and a placeholder's start. */
export const PLUGIN_PATH: Search = {
  clues: ['_ROOT'],
  pattern: /(?<=\$(\{?)CLAUDE_PLUGIN)_ROOT\}?"?\/([\w./@+-]{0,300})([^\s`'")\],;:]?)/y,
};

/**
 * What every file is searched for, and few hold. Each matches one character that prose has few of, which V8 skips to
 * quickly, and they are joined so that the file is gone over once.
 */
const MARKS = {
  token: new RegExp(TOKEN_MARK, 'y'),
  readOnly: /-(?=only)(?<=[Dd]-)|O(?=nly|NLY)(?<=[Dd][- ]O)/y,
  suppression: /-(?=disable)(?<=agentlint-)/y,
};
type Mark = keyof typeof MARKS;

const MARK_NAMES = Object.keys(MARKS) as Mark[];
const ANY_MARK = new RegExp(MARK_NAMES.map((name) => MARKS[name].source).join('|'), 'g');

/** A word after "use" or "call the". The groups are "use", any marks, the word, and what follows it. */
const INSTRUCTION =
  /(?<=\b(?:([Uu]se )(?:the )?|(?:[Cc]all|[Ii]nvoke|[Uu]sing|with|via) the )([`*]{0,4}))([A-Za-z]+)[`*]{0,4}( tool| to | for )?/y;

/** V8 finds a longer clue by building a table first, which is slower on one prompt. */
const LONGEST_CLUE = 6;

/** For each tool that prompts ask for, the instructions to use it. */
export const TOOL_INSTRUCTIONS: ReadonlyMap<string, Search> = new Map(
  'Agent AskUserQuestion Bash Edit Glob Grep NotebookEdit Read Skill WebFetch WebSearch Write'
    .split(' ')
    .map((tool) => [
      tool,
      { clues: tool === 'Agent' ? [tool, 'Task'] : [tool.slice(0, LONGEST_CLUE)], pattern: INSTRUCTION },
    ]),
);

/** How much of a prompt is searched for header fields. */
export const OPENING_LENGTH = 1024;
export const OPENS_WITH_KEY = /^\s*(?:---[ \t]*\r?\n\s*)?(?=[a-zA-Z]+:\s)/;
/** It starts at the colon, which is rarer than a line break. The groups are the field and its value. */
export const FIELD_LINE = /:(?<=\n(tools|disallowedTools|model|maxTurns|permissionMode):) +(\S[^\r\n]*)/g;

/** The UTF-8 of each character that `hidden-text.ts` may find, and of two variation selectors in a row. */
const INVISIBLE: Search = {
  clues: ['\xe2\x80', '\xe2\x81', '\xef', '\xf3', '\x1b', '\b'],
  pattern:
    /\xe2\x80[\x8b-\x8f\xaa-\xae]|\xe2\x81[\xa0-\xa9]|(?!^)\xef\xbb\xbf|(?:\xef\xb8[\x80-\x8f]){2}|\xf3\xa0|[^ -\xff]/y,
};

export class Outline {
  readonly isUtf8: boolean;
  private readonly promptStart: number;
  private readonly bytes: string;
  private readonly opening: string;
  private readonly marks: Mark[] = [];

  constructor(source: Source, promptStart: number) {
    this.promptStart = promptStart;
    this.isUtf8 = isUtf8(source.bytes);
    this.bytes = source.undecoded();
    this.opening = this.bytes.slice(promptStart, promptStart + OPENING_LENGTH);
    while (ANY_MARK.test(this.bytes)) {
      const at = ANY_MARK.lastIndex - 1;
      const mark = MARK_NAMES.find((name) => matchesAt(this.bytes, at, MARKS[name])) as Mark;
      if (!this.marks.includes(mark)) this.marks.push(mark);
    }
  }

  mayBeEmpty(): boolean {
    return !/[!-~]/.test(this.opening);
  }

  mayHoldFields(): boolean {
    return OPENS_WITH_KEY.test(this.opening) || this.opening.search(FIELD_LINE) >= 0;
  }

  /** In the header or the prompt. */
  mayHideText(): boolean {
    return this.isUtf8 && matchesAnywhere(this.bytes, 0, INVISIBLE);
  }

  /** In the header or the prompt. */
  mayHold(mark: Mark): boolean {
    return this.marks.includes(mark);
  }

  /** Whether a search matches somewhere in the prompt, in code or not. */
  has(search: Search): boolean {
    return matchesAnywhere(this.bytes, this.promptStart, search);
  }
}
