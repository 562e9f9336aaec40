import { type Analysis, type LintReport, type ReportOptions, summarise } from '../engine/analysis.ts';
import { check } from '../engine/check.ts';
import { type Options, openProject } from '../engine/project.ts';

export interface LintOptions extends Options, ReportOptions {}

/** Every interface gets its findings here. */
export function analyse(options: LintOptions = {}): Analysis {
  const project = openProject(options);
  const workspace = project.open();
  return summarise(project, workspace, check(workspace, project.config), options);
}

/** Throws a `UsageError` when it cannot run: a bad path, flag or configuration. */
export const lint = (options: LintOptions = {}): LintReport => ({ ...analyse(options).report });
