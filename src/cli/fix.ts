import { type LeftAlone, planFixes } from '../commands/fix.ts';
import type { LintOptions } from '../commands/lint.ts';
import { writeFixes } from '../commands/write-fixes.ts';
import type { FileChange } from '../engine/fixer.ts';
import { relativeTo } from '../host/paths.ts';
import { screenOf } from '../reporters/layout.ts';
import { patchOf } from '../reporters/lint/patch.ts';
import { LIMITS } from '../spec/limits.ts';
import { printable } from '../text/printable.ts';
import { UsageError } from '../text/usage-error.ts';
import { count } from '../text/words.ts';
import type { LintFlags } from './lint-flags.ts';
import { exitCodeOf, showLint } from './show-lint.ts';
import type { Terminal } from './terminal.ts';

function outcomeLines(verb: string, changes: FileChange[], leftAlone: LeftAlone[], cwd: string): string {
  const mended = changes.reduce((sum, change) => sum + change.mended, 0);
  const changed = new Set(changes.map(({ path }) => path));
  const lines = leftAlone.map(({ path, reason }) =>
    changed.has(path)
      ? `Held back the unsafe fixes to ${relativeTo(cwd, path)}: ${reason}.`
      : `Left ${relativeTo(cwd, path)} alone: ${reason}.`,
  );
  const extent = changes.length > 0 ? `${count(mended, 'finding')} in ${count(changes.length, 'file')}` : 'nothing';
  return [...lines, `${verb} ${extent}.`].map((line) => `${printable(line)}\n`).join('');
}

/** `--fix`, and `--diff` to preview it. */
export async function fix(options: LintOptions, flags: LintFlags, terminal: Terminal): Promise<number> {
  const { cwd } = terminal.host;
  const plan = planFixes({ ...options, unsafeFixes: flags.unsafeFixes });
  const isJson = flags.format === 'json';
  const inJson = (changes: FileChange[], leftAlone: LeftAlone[]) => ({
    fixed: changes.map(({ path, mended }) => ({ file: relativeTo(cwd, path), findings: mended })),
    leftAlone: leftAlone.map(({ path, reason }) => ({ file: relativeTo(cwd, path), reason })),
  });

  if (flags.diff) {
    const screen = isJson ? screenOf(false, Number.POSITIVE_INFINITY) : terminal.screen();
    const diff = plan.changes.map((change) => patchOf(change, cwd, screen)).join('');
    const unfixed = plan.analysisAfter([]);
    if (isJson) return showLint(unfixed, flags, terminal, { diff });
    terminal.print(diff);
    terminal.warn(outcomeLines('Would fix', plan.changes, plan.leftAlone, cwd));
    return exitCodeOf(unfixed, flags, terminal);
  }

  const [input] = Object.values(options.unsaved ?? {});
  if (input !== undefined) {
    // As a filter: the text goes to stdout, and findings to stderr.
    const bytes = plan.changes[0]?.after ?? Buffer.from(input);
    const analysis = plan.analysisAfter(plan.changes);
    if (isJson)
      return showLint(analysis, flags, terminal, {
        ...inJson(plan.changes, plan.leftAlone),
        output: Buffer.from(bytes).toString(),
      });
    if (bytes.length > LIMITS.contextFileBytes)
      throw new UsageError('Standard input is too large to be an agent file.');
    terminal.print(bytes);
    return showLint(analysis, flags, { ...terminal, print: terminal.warn });
  }

  const { written, leftAlone } = writeFixes(plan);
  const exitCode = await showLint(plan.analysisAfter(written), flags, terminal, inJson(written, leftAlone));
  const tell = (flags.format ?? 'pretty') === 'pretty' ? terminal.print : terminal.warn;
  tell(outcomeLines('Fixed', written, leftAlone, cwd));
  return exitCode;
}
