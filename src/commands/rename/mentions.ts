// What points at an agent without being a reference: the path of its file or memory, or its name among other words.
import path from 'node:path';
import { decode, failed, type Host } from '../../host/host.ts';
import { ancestorsOf, isInside } from '../../host/paths.ts';
import { Source } from '../../parse/source.ts';
import { isForeignFolder } from '../../runtime/discover/scan.ts';
import { walk } from '../../runtime/load/walk.ts';
import { LIMITS } from '../../spec/limits.ts';
import { type Range, rangeAt } from '../../text/range.ts';

const TEXT_FILE = /\.(?:mdx?|jsonl?|ya?ml|toml|sh)$/i;
const BUILD_OUTPUT = ['dist', 'target', 'vendor', 'venv', '.venv', 'worktrees'];
const CONTINUES_NAME = /[\p{L}\p{M}\p{N}_-]/u;
const PATH_SO_FAR = /[\p{L}\p{M}\p{N}_.~@/-]*$/u;
const LONGEST_PATH = 300;

/** Documents, scripts and configuration, where a person may have written an agent's name. */
export const textFilesBelow = (host: Host, root: string): string[] =>
  walk(host, root, { followsLinks: false, skipsFolder: (name) => isForeignFolder(name) || BUILD_OUTPUT.includes(name) })
    .files.map((file) => file.path)
    .filter((file) => TEXT_FILE.test(file));

export function readSource(host: Host, file: string): Source | undefined {
  const bytes = host.read(file, LIMITS.contextFileBytes);
  return failed(bytes) ? undefined : new Source(file, decode(bytes), Buffer.from(bytes));
}

/** Where a name stands in a text, other than as part of a longer one. */
export function wordsIn(text: string, name: string): Range[] {
  const ranges: Range[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const startsWord = !CONTINUES_NAME.test(text[at - 1] ?? '') || text.endsWith('@agent-', at);
    if (startsWord && !CONTINUES_NAME.test(text[at + name.length] ?? '')) ranges.push(rangeAt(at, name.length));
  }
  return ranges;
}

/** Where a file spells a path to `target`: the range of its last part. A path counts from the nearest folder that has it. */
export function pathsTo(target: string, source: Source, host: Host, root: string): Range[] {
  const text = source.text();
  const name = path.basename(target);
  const bases = ancestorsOf(path.dirname(source.path)).filter(
    (it) => isInside(it, root) || !isInside(source.path, root),
  );
  return wordsIn(text, name).filter(({ start, end }) => {
    if (/^\.\w/.test(text.slice(end, end + 2))) return false;
    const before = text.slice(Math.max(0, start - LONGEST_PATH), start);
    const lead = PATH_SO_FAR.exec(before)?.[0] ?? '';
    if (!lead.endsWith('/') && !(lead === '' && before.endsWith(']('))) return false;
    // `${CLAUDE_PLUGIN_ROOT}/…` and `$CLAUDE_PROJECT_DIR/…` start at a folder above the file, and `@…` imports it.
    const isAfterVariable = /[$}]"?$/.test(before.slice(0, before.length - lead.length));
    const written = lead.replace(isAfterVariable ? /^\w*\// : /^@/, '').replace(/^~(?=\/)/, () => host.home) + name;
    const candidates = bases.map((base) => path.resolve(base, written));
    return (candidates.find((it) => it === target || host.kindOf(it)) ?? '') === target;
  });
}
