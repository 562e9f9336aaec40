import type { Command } from 'commander';
import { planRename } from '../../commands/rename/plan.ts';
import { writeRename } from '../../commands/rename/write.ts';
import { screenOf } from '../../reporters/layout.ts';
import { patchOf } from '../../reporters/lint/patch.ts';
import { afterMoves, renameAsJson, renameAsText } from '../../reporters/rename.ts';
import { printableJson } from '../../text/printable.ts';
import { addSharedFlags, formatFlag } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command.addOption(formatFlag('pretty', 'json')).option('--diff', 'show the changes, and write nothing'),
  );

/** While a signal has a listener it cannot end the process, so Ctrl+C leaves no rename half made. */
function uninterrupted(work: () => void): void {
  const ignore = () => {};
  for (const signal of INTERRUPTIONS) process.on(signal, ignore);
  try {
    work();
  } finally {
    for (const signal of INTERRUPTIONS) process.off(signal, ignore);
  }
}

export function run(
  [from = '', to = '']: string[],
  flags: SharedFlags & { format?: string; diff?: boolean },
  terminal: Terminal,
): number {
  const { cwd } = terminal.host;
  const plan = planRename({ ...optionsFrom(flags, terminal), from, to });
  const isJson = flags.format === 'json';
  const screen = isJson ? screenOf(false, Number.POSITIVE_INFINITY) : terminal.screen();
  const diff = flags.diff ? plan.changes.map((change) => patchOf(change, cwd, screen)).join('') : undefined;
  if (diff === undefined) uninterrupted(() => writeRename(plan, terminal.host));

  const outcome = flags.diff ? plan : afterMoves(plan, cwd);
  if (isJson) terminal.print(printableJson({ ...renameAsJson(outcome, cwd), diff }));
  else if (diff === undefined) terminal.print(renameAsText(outcome, cwd, false));
  else {
    terminal.print(diff);
    terminal.warn(renameAsText(outcome, cwd, true));
  }
  return 0;
}
