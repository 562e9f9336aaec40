import type { Command } from 'commander';
import { planBaseline } from '../../commands/record-baseline.ts';
import { relativeTo } from '../../host/paths.ts';
import { printable, printableJson } from '../../text/printable.ts';
import { count, figure } from '../../text/words.ts';
import { addSharedFlags, formatFlag } from '../flags.ts';
import { whileLocked } from '../lock.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';
import { writeOwnFile } from '../write-file.ts';

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .addOption(formatFlag('pretty', 'json'))
      .option('--prune', 'only drop entries that no longer match')
      .option('--baseline <file>', 'the file to write'),
  );

export async function run(
  paths: string[],
  flags: SharedFlags & { format?: string; prune?: boolean; baseline?: string },
  terminal: Terminal,
): Promise<number> {
  const { file, update } = planBaseline({ ...optionsFrom(flags, terminal), paths });
  const counts = await whileLocked(terminal.host, file, () => {
    const { text, ...rest } = update();
    writeOwnFile(terminal.host, file, text);
    return rest;
  });
  const shown = relativeTo(terminal.host.cwd, file);
  if (flags.format === 'json') terminal.print(printableJson({ file: shown, ...counts }));
  else
    terminal.print(
      `${printable(shown)} holds ${count(counts.entries, 'finding')}: ${figure(counts.added)} added, ${figure(counts.removed)} removed.\n`,
    );
  return 0;
}
