import type { FileConfig } from '../config/config.ts';
import { unknownRuleMessage } from '../config/file.ts';
import type { MarkdownDocument } from '../parse/document.ts';
import { findLostHeader } from '../parse/intended-header.ts';
import type { YamlNode } from '../parse/yaml/node.ts';
import { unusedSuppression } from '../rules/header/unused-suppression.ts';
import { RULES_BY_ID } from '../rules/index.ts';
import { contains, lastAtOrBefore, lineAt, linesIn, nextLineAt, type Range, rangeAt, textIn } from '../text/range.ts';
import { asList } from '../text/values.ts';
import { code } from '../text/words.ts';
import { type Finding, toFinding } from './finding.ts';

interface Directive {
  comment: Range;
  /** Empty means every rule. */
  ruleIds: string[];
  /** Undefined means the whole file. */
  covers?: Range;
  fault?: string;
}

const MARK = 'agentlint-disable';
const COMMENT = /(?:^|[ \t])(#[ \t]*agentlint-disable([\w-]*)(.*))$/;

const CODE_BLOCK = /^[ \t>]*(`{3,}|~{3,})[^`\n]*$[\s\S]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![\s\S]))/my;
/** On a line of its own. Code blocks are matched too, so as to pass over what is in them. */
const BODY_COMMENT = new RegExp(
  String.raw`${CODE_BLOCK.source}|^[ \t>]*(<!--[ \t]*agentlint-disable([\w-]*)(.{0,1000}?)-->)[ \t]*$`,
  'dgm',
);
/** Rarer in text than the mark's first letters, and so found sooner. */
export const mayHaveSuppressions = (file: Buffer): boolean => file.includes('-disab');

const ruleIdsIn = (rest: string): string[] => (rest.split(/\s--/)[0] as string).split(/[\s,]+/).filter(Boolean);

function isInText(node: YamlNode | undefined, offset: number): boolean {
  if (!node || !contains(node, offset)) return false;
  const inner = node.items ?? node.entries?.map((entry) => entry.node);
  return inner ? inner.some((it) => isInText(it, offset)) : true;
}

/** The first line that is not a comment, with all that is nested under it. */
function nextEntry(head: string, lines: Range[], from: number): Range {
  const indentOf = (line: Range) =>
    /^\s*(?:#|$)/.test(textIn(head, line)) ? undefined : textIn(head, line).search(/\S/);
  let covered: (Range & { indent: number; isItem: boolean }) | undefined;
  for (let index = from; index < lines.length; index++) {
    const line = lines[index] as Range;
    const indent = indentOf(line);
    if (indent === undefined) continue;
    const isItem = head.startsWith('- ', line.start + indent);
    covered ??= { ...line, indent, isItem };
    const isNested = indent > covered.indent || (indent === covered.indent && isItem && !covered.isItem);
    if (line.start > covered.start && !isNested) break;
    covered.end = line.end;
  }
  return covered ?? rangeAt(0, 0);
}

function directivesInHeader({ header, source: { head } }: MarkdownDocument): Directive[] {
  const lines = header ? linesIn(head, header.yaml) : [];
  return lines.flatMap((line, index): Directive[] => {
    const text = textIn(head, line);
    const [, whole, kind, rest = ''] = (text.includes(MARK) && COMMENT.exec(text)) || [];
    if (!whole) return [];
    const comment = { start: line.end - whole.length, end: line.end };
    const ruleIds = ruleIdsIn(rest);
    if (isInText(header?.root, comment.start)) return [];
    if (text.trim() !== whole.trim())
      return [
        {
          comment,
          ruleIds,
          fault:
            "A comment after a value silences nothing, since Claude Code's repair could make it part of the value. Put `# agentlint-disable-next-line` on the line above.",
        },
      ];
    if (kind === '-next-line') return [{ comment, ruleIds, covers: nextEntry(head, lines, index + 1) }];
    return [
      {
        comment,
        ruleIds,
        fault:
          kind === '' || kind === '-file'
            ? undefined
            : 'The comments are `# agentlint-disable` and `# agentlint-disable-next-line`.',
      },
    ];
  });
}

/** The next line that holds anything, or the whole code block that it opens: a comment inside one would be code. */
function nextBlock(text: string, from: number): Range {
  let line = lineAt(text, nextLineAt(text, from));
  while (textIn(text, line).trim() === '' && nextLineAt(text, line.start) < text.length)
    line = lineAt(text, nextLineAt(text, line.start));
  CODE_BLOCK.lastIndex = line.start;
  return CODE_BLOCK.test(text) ? { start: line.start, end: CODE_BLOCK.lastIndex } : line;
}

function directivesInBody({ source, bodyStart }: MarkdownDocument): Directive[] {
  const text = source.text();
  return [...text.matchAll(BODY_COMMENT)].flatMap(({ 3: kind, 4: rest = '', indices }): Directive[] => {
    const [start = -1, end = -1] = indices?.[2] ?? [];
    if (start < bodyStart) return [];
    const directive = { comment: { start, end }, ruleIds: ruleIdsIn(rest) };
    if (kind === '-next-line') return [{ ...directive, covers: nextBlock(text, end) }];
    const fault = 'The comments are `<!-- agentlint-disable -->` and `<!-- agentlint-disable-next-line -->`.';
    return [kind === '' || kind === '-file' ? directive : { ...directive, fault }];
  });
}

function whyUnused(id: string, { covers }: Directive, config: FileConfig): string | undefined {
  const rule = RULES_BY_ID.get(id);
  if (!rule) return unknownRuleMessage(id);
  if (rule.isMandatory) return `A comment cannot silence ${code(id)}; only the configuration can. Remove it.`;
  return config.rules.has(id)
    ? `${code(id)} finds nothing ${covers ? 'on the next line' : 'in this file'}. Remove it from the comment.`
    : undefined;
}

/** The findings that a file's comments leave, with one more for each comment that silences nothing, if the whole file was checked. */
export function suppress(
  markdown: MarkdownDocument,
  findings: Finding[],
  config: FileConfig,
  isWhole: boolean,
): Finding[] {
  const directives = [...directivesInHeader(markdown), ...directivesInBody(markdown)];
  // The lines that comments in a body cover are apart and in order, and there can be thousands.
  const coversBody = ({ covers }: Directive) => covers !== undefined && covers.start > markdown.bodyStart;
  const [ofLines, others] = [directives.filter(coversBody), directives.filter((it) => !coversBody(it))];
  const starts = ofLines.map(({ covers }) => covers?.start ?? 0);
  const mayCover = ({ start }: Range) => [...others, ...asList(ofLines[lastAtOrBefore(starts, start)])];
  const used = new Map(directives.map((directive) => [directive, new Set<string>()]));
  const kept = findings.filter(({ rule, range }) => {
    const silences = ({ fault, ruleIds, covers }: Directive) =>
      !fault && (ruleIds.length === 0 || ruleIds.includes(rule.id)) && (!covers || contains(covers, range.start));
    const directive = rule.isMandatory ? undefined : mayCover(range).find(silences);
    if (directive) used.get(directive)?.add(rule.id);
    return !directive;
  });

  const active = config.rules.get(unusedSuppression.id);
  // Most rules do not run on a broken header, so its comments cannot be judged.
  if (!active || !isWhole || (markdown.fault && markdown.fault.kind !== 'absent') || findLostHeader(markdown))
    return kept;
  const unused = [...used].flatMap(([directive, ids]) => {
    const messages = directive.fault
      ? [directive.fault]
      : directive.ruleIds.length === 0 && ids.size === 0
        ? ['This comment silences nothing. Remove it.']
        : directive.ruleIds.flatMap((id) => (ids.has(id) ? [] : (whyUnused(id, directive, config) ?? [])));
    return messages.map((message) => toFinding(active, { at: directive.comment, message }, markdown));
  });
  return [...kept, ...unused];
}
