import { updateBaseline } from '../../core/record-baseline.js';
import { relativeTo } from '../../host/paths.js';
import { printable, printableJson } from '../../text/printable.js';
import { count, figure } from '../../text/words.js';
import { optionsFrom, type SharedFlags } from '../shared-options.js';
import type { Terminal } from '../terminal.js';
import { writeOwnFile } from '../write-file.js';

export function run(
  paths: string[],
  flags: SharedFlags & { format?: string; prune?: boolean; baseline?: string },
  terminal: Terminal,
): number {
  const { file, text, ...counts } = updateBaseline({ ...optionsFrom(flags, terminal), paths });
  writeOwnFile(terminal.host, file, text);
  const shown = relativeTo(terminal.host.cwd, file);
  if (flags.format === 'json') terminal.print(printableJson({ file: shown, ...counts }));
  else
    terminal.print(
      `${printable(shown)} holds ${count(counts.entries, 'finding')}: ${figure(counts.added)} added, ${figure(counts.removed)} removed.\n`,
    );
  return 0;
}
