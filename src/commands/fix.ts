import { type Analysis, summarise } from '../engine/analysis.ts';
import { check } from '../engine/check.ts';
import type { Finding } from '../engine/finding.ts';
import { type FileChange, Fixer, type FixRequest } from '../engine/fixer.ts';
import { chooserOf } from '../engine/only.ts';
import { openProject } from '../engine/project.ts';
import { overlayHost } from '../host/overlay-host.ts';
import { snapshotHost } from '../host/snapshot-host.ts';
import type { Workspace } from '../runtime/workspace.ts';
import type { LintOptions } from './lint.ts';

export interface FixOptions extends LintOptions {
  /** Also apply the fixes that change what an agent does. */
  unsafeFixes?: boolean;
}

export interface LeftAlone {
  path: string;
  reason: string;
}

export interface FixPlan {
  changes: FileChange[];
  leftAlone: LeftAlone[];
  /** The analysis with only these of the changes made. */
  analysisAfter(made: FileChange[]): Analysis;
  /** As it was before any. */
  workspace: Workspace;
}

/** Works out the fixed files in memory. Nothing is written. */
export function planFixes(options: FixOptions = {}): FixPlan {
  const project = openProject(options);
  const { config } = project;
  const disk = snapshotHost(project.host);
  const cache = options.cache ?? new WeakMap();
  const open: FixRequest['open'] = (texts) => project.open({ host: overlayHost(disk, texts), cache });
  const workspace = open(new Map());
  const findings = check(workspace, config);
  const isChosen = chooserOf(options.only, config, workspace);
  const fixer = new Fixer({ config, workspace, findings, open, isChosen, unsafeFixes: options.unsafeFixes });
  const analyse = (state: Workspace, found: Finding[]) =>
    summarise(project, state, fixer.withoutFailedFixes(found), options);
  const changes = fixer.run();
  // Made now, so that a broken baseline stops the run before anything is written.
  const unfixed = analyse(workspace, findings);
  return {
    changes,
    leftAlone: [...fixer.leftAlone].map(([path, reason]) => ({ path, reason })),
    workspace,
    analysisAfter(made) {
      if (made.length === 0) return unfixed;
      const fixed = open(new Map(made.map(({ path, after }) => [path, after])));
      return analyse(fixed, check(fixed, config));
    },
  };
}
