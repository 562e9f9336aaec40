// Secrets that are known by their place: under `env` or `headers`. This reads lines and not YAML, since a header that
// is broken, or that Claude Code cuts short, holds the same secrets. A block ends only where it plainly does.
import type { Range } from './range.ts';

const BLOCK_NAME = '(?:env(?:ironment|s|[_-]?vars)?|(?:http[_-]?)?headers)';
export const SECRET_BLOCK_KEY = new RegExp(`^${BLOCK_NAME}$`, 'i');

/** A key written with escapes, or as an alias, could be any. */
const KEY = String.raw`(?:[&!]\S{0,40} )?(?:\\?["']?${BLOCK_NAME}\\?["']?|"\w{0,8}\\[xu][\w\\]{1,80}"|\*[\w-]{1,40} )`;
const OPENS_BLOCK = new RegExp(
  String.raw`^([\s#?-]*)${KEY}[ \t]*(?:[:\uff1a=]|$|(?=[{[]))|[{[,:]\s{0,80}${KEY}[ \t]*[:\uff1a]`,
  'i',
);
const MAY_OPEN_BLOCK = /env|headers|\\[xu]|&/i;

/** The keys that can follow such a block: those of an agent, a server and a hook. Any other may be a variable out of line. */
const ENDS_BLOCK =
  /^(?:name|description|(?:(?:dis)?allowed[_-]?)?[tT]ools|model|effort|color|max[_-]?[tT]urns|permission[_-]?[mM]ode|skills|memory|background|isolation|initialPrompt|mcpServers|hooks|matcher|type|command|args|url|timeout)$/;
const LEADING_KEY = /^([\s#]*(?:- +)?)["']?([\w.-]+)["']?:(?=\s|$)/;

const DASHES = /^(?:---|```)\s*$/;
/** After a line of dashes: more of the block or of the header, not a prompt. */
const HEADER_GOES_ON = /(?:\r\n?|\n)[ \t]+\S|\s*(?:---\s+)?[a-z]\w*:\s/y;

const linesOf = (text: string) => text.matchAll(/[^\r\n]+/g);

/** Where the prompt starts in its author's mind. When that is unclear, all of the text may be header. */
export function intendedPromptStart(text: string): number {
  let hasFields = false;
  for (const { 0: line, index } of linesOf(text)) {
    hasFields ||= line.includes(':');
    if (!hasFields || !DASHES.test(line) || !text.startsWith('---')) continue;
    HEADER_GOES_ON.lastIndex = index + line.length;
    if (!HEADER_GOES_ON.test(text)) return index + line.length;
  }
  return text.length;
}

interface Block {
  /** The column of its key. */
  column: number;
  /** The column of its own keys. What is deeper is part of a value, however like a key it looks. */
  entryColumn?: number;
}

/** An alias can bring a value from anywhere into a block, so what any alias names is hidden. */
function anchorOn(line: string, aliases: ReadonlySet<string>): number | undefined {
  if (aliases.size === 0) return undefined;
  const anchor = [...line.matchAll(/&([^\s,[\]{}]+)/g)].find(([, name = '']) => aliases.has(name));
  return anchor && anchor.index + anchor[0].length;
}

/** The values under `env` and `headers`, in YAML or JSON that need not be valid. */
export function secretBlocksIn(text: string): Range[] {
  if (!MAY_OPEN_BLOCK.test(text)) return [];
  const promptStart = intendedPromptStart(text);
  const aliases = new Set(text.slice(0, promptStart).match(/(?<=[\s,[]\*)[^\s,[\]{}]+/g));
  const found: Range[] = [];
  let block: Block | undefined;
  for (const { 0: line, index } of linesOf(text)) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    const hideFrom = (column: number) => found.push({ start: index + column, end: index + line.length });
    if (block) {
      const [entry = '', lead = '', key = ''] = LEADING_KEY.exec(line) ?? [];
      const isOutside = indent <= block.column && !line.startsWith('\t');
      const isPastHeader = index + line.length >= promptStart && promptStart < text.length;
      if (!isOutside || !(isPastHeader || (ENDS_BLOCK.test(key) && !lead.includes('#')))) {
        block.entryColumn ??= lead.includes('#') ? indent : lead.length;
        if (!DASHES.test(line)) hideFrom(lead.length <= block.entryColumn ? entry.length : 0);
        continue;
      }
      block = undefined;
    }
    const opening = OPENS_BLOCK.exec(line);
    const valueStart = Math.min(
      opening ? opening.index + opening[0].length : Number.POSITIVE_INFINITY,
      anchorOn(line, aliases) ?? Number.POSITIVE_INFINITY,
    );
    if (valueStart > line.length) continue;
    hideFrom(valueStart);
    const isText = /^\s*[^\s{[&#]/.test(line.slice(valueStart));
    block = { column: opening?.[1]?.length ?? indent, entryColumn: isText ? 0 : undefined };
  }
  return found;
}
