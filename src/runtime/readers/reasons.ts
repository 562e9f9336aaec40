// Words for what the readers' models decide.
import { ACCESS_WORDS, type Access, accessOf } from '../../spec/tools.ts';
import { isString, showPath } from '../../text/values.ts';
import { code, list } from '../../text/words.ts';
import type { Limit } from './difference.ts';
import type { Grant, OpenQuestion, Reader, Rejection } from './reader.ts';
import type { ReaderStanding, ReaderView } from './view.ts';

const TYPES = {
  text: 'text',
  list: 'a list of text',
  'text-or-list': 'text or a list of text',
  boolean: 'true or false',
  map: 'a map',
  policy: '`preferred` or `required`',
};

const QUESTIONS: Record<OpenQuestion, string> = {
  header: 'it is not known what it makes of this header',
  plugin: "it is not known what it makes of a plugin's agents",
  subfolder: 'it is not known whether it reads subfolders',
  'built-in-name': 'it has a built-in agent of that name, and it is not known which one runs',
};

export const GRANT_WORDS: Record<Grant['cause'], string> = {
  listed: 'listed in `tools`',
  inherited: "all of the parent's",
  'empty-prompt': 'all of them, since the prompt is empty',
  'no-tools-field': "all of the parent's, since it has no `tools` field",
  readonly: "the parent's, with no edits and no commands that change state, by `readonly`",
};

const LIMITS: Record<Exclude<Limit, 'tools'>, string> = {
  disallowedTools: '`disallowedTools`',
  permissionMode: '`permissionMode`',
  settings: "the denials in Claude Code's settings",
};

export const evidenceFor = ({ evidence }: Reader): string =>
  evidence.kind === 'observed' ? `recorded with ${evidence.version}` : `going by its ${evidence.source}`;

/** A reader in a message, which says so when the program was not run. */
export const nameOf = (reader: Reader): string =>
  reader.evidence.kind === 'observed' ? reader.title : `${reader.title} (${evidenceFor(reader)})`;

export const accessWords = (kinds: readonly Access[], conjunction: 'and' | 'or' = 'and'): string =>
  list(
    kinds.map((kind) => ACCESS_WORDS[kind]),
    conjunction,
  );

function describeRejection(cause: Rejection): string {
  switch (cause.kind) {
    case 'unreadable':
      return 'the file cannot be read';
    case 'no-header':
      return 'the header is not between two lines of `---` alone';
    case 'invalid-yaml':
      return 'the header is not valid YAML';
    case 'repeated-key':
      return `${code(showPath(cause.path))} is set twice`;
    case 'missing-field':
      return `${code(showPath(cause.path))} is missing`;
    case 'wrong-type':
      return `${code(showPath(cause.path))} must be ${TYPES[cause.expected]}`;
    case 'hook-event':
      return `it has no hook event ${code(String(cause.path[1]))}`;
    case 'hook':
      return `${code(showPath(cause.path))} is not a kind of hook that it accepts`;
    case 'matcher':
      return 'it takes no matcher that is empty or is not a regular expression';
  }
}

/** Why the file does not simply load. `show` words a path. */
export function describeStanding(standing: ReaderStanding, show: (path: string) => string): string | undefined {
  switch (standing.status) {
    case 'loads':
      return undefined;
    case 'manual':
      return 'the header keeps the model from calling it';
    case 'unread':
      return 'the file is not among those that it is known to read';
    case 'rejected':
      return describeRejection(standing.cause);
    case 'replaced':
      return `${show(standing.by.document.source.path)} runs in its place`;
    case 'open':
      return QUESTIONS[standing.question];
  }
}

export function whyGained({ cause }: Grant, limits: readonly Limit[]): string {
  if (cause === 'no-tools-field') return 'has no `tools` field';
  if (cause === 'empty-prompt') return 'gives every tool to an agent with an empty prompt';
  const ignored = [...new Set(limits)].flatMap((limit) => (limit === 'tools' ? [] : LIMITS[limit]));
  if (ignored.length > 0) return `ignores ${list(ignored)}`;
  return cause === 'listed' ? 'accepts entries in `tools` that Claude Code drops' : 'does not limit it to `tools`';
}

export function whyLost({ cause, dropped }: Grant, lost: readonly Access[]): string {
  if (cause === 'readonly') return '`readonly` applies';
  const names = (entry: string) => entry.split(/[ (]/).some((word) => lost.includes(accessOf(word) as Access));
  const [first, ...others] = dropped.filter(names);
  if (first === undefined) return 'no entry in `tools` gives that';
  return others.length > 0 ? `${code(first)} and ${others.length} more give nothing` : `${code(first)} gives nothing`;
}

/** How it differs from Claude Code, a clause for each difference. */
export function describeDifference({ reader, standing, grant, difference, inClaudeCode }: ReaderView): string[] {
  if (inClaudeCode === 'unread') return ['Claude Code does not read this file'];
  if (!grant) return inClaudeCode === 'launches' && standing.status !== 'open' ? ['it launches in Claude Code'] : [];
  if (!difference) return ['it does not launch in Claude Code'];
  const { gained, lost, doubted, model } = difference;
  const limits = gained.map(({ limit }) => limit);
  const because = (why: string) => (standing.status === 'replaced' ? '' : `: ${why}`);
  const clauses = [
    gained.length > 0 &&
      `it can ${accessWords(gained.map(({ access }) => access))}, unlike in Claude Code${because(`${reader.title} ${whyGained(grant, limits)}`)}`,
    lost.length > 0 && `it cannot ${accessWords(lost, 'or')}, unlike in Claude Code${because(whyLost(grant, lost))}`,
    doubted.length > 0 && `Claude Code does not let it ${accessWords(doubted, 'or')}; ${reader.title} may`,
    model !== undefined && `in Claude Code the model is ${model === 'inherit' ? "the parent's" : code(model)}`,
  ].filter(isString);
  return clauses.length > 0 ? clauses : ['in no kind of access that is known'];
}
