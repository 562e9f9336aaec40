import { relativeTo } from '../host/paths.ts';
import type { ReaderCoverage } from '../runtime/readers/coverage.ts';
import type { ReaderId } from '../runtime/readers/reader.ts';
import type { Workspace } from '../runtime/workspace.ts';

/** What a run left out or took in, where that is not what a reader would assume. */
export interface Coverage {
  /** Named files that have nothing to do with agents. */
  passedOver: string[];
  /** Named files and folders that were left out, each with the entry of `ignore` and the file that has it. */
  ignored: { file: string; glob: string; config: string }[];
  /** Folders of agent files that Claude Code does not load. They are checked only where nothing else is found. */
  collections: { folder: string; files: number; checked: boolean }[];
  /** In the home folder, only the personal agents were taken. */
  personalOnly: boolean;
  /** The other programs that count, if any do. */
  readers?: {
    reader: ReaderId;
    /** The path that shows it is in use; null when the configuration names it. */
    sign: string | null;
    /** Agent files of which it is not known what it makes. */
    unchecked: number;
  }[];
}

export function coverageOf(workspace: Workspace, inUse: ReaderCoverage[] = []): Coverage {
  const { machine, passedOver, ignored, collections, isPersonalOnly } = workspace;
  const relative = (path: string) => relativeTo(machine.host.cwd, path);
  const readers = inUse.map(({ reader, sign, open }) => ({
    reader: reader.id,
    sign: sign ? relative(sign) : null,
    unchecked: open,
  }));
  return {
    passedOver: passedOver.map(relative),
    ignored: ignored.map(({ path, by }) => ({ file: relative(path), glob: by.glob, config: relative(by.file) })),
    collections: collections().map(({ root, agents, isChecked }) => ({
      folder: relative(root),
      files: agents,
      checked: isChecked,
    })),
    personalOnly: isPersonalOnly,
    ...(readers.length > 0 && { readers }),
  };
}
