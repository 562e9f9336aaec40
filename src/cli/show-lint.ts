import { appendFileSync } from 'node:fs';
import type { Analysis } from '../engine/analysis.ts';
import { isInside } from '../host/paths.ts';
import { compact } from '../reporters/lint/compact.ts';
import { type LintOutput, summaryLine } from '../reporters/lint/context.ts';
import { type PrettyOptions, pretty } from '../reporters/lint/pretty.ts';
import { printableJson } from '../text/printable.ts';
import { count } from '../text/words.ts';
import type { Terminal } from './terminal.ts';

export interface DisplayFlags extends PrettyOptions {
  format?: 'pretty' | 'compact' | 'json' | 'sarif' | 'github' | 'gitlab';
  maxWarnings?: number;
}

function outputOf({ report, workspace }: Analysis, { quiet }: DisplayFlags, terminal: Terminal): LintOutput {
  const { cwd, env } = terminal.host;
  const errors = () => report.diagnostics.filter(({ severity }) => severity === 'error');
  return {
    report: quiet ? { ...report, diagnostics: errors() } : report,
    screen: terminal.screen(),
    cwd,
    root:
      workspace.here.repositoryRoot ??
      [env.GITHUB_WORKSPACE, env.CI_PROJECT_DIR].find((root) => root && isInside(cwd, root)) ??
      cwd,
  };
}

export function exitCodeOf(analysis: Analysis, flags: DisplayFlags, terminal: Terminal): number {
  const { maxWarnings = Number.POSITIVE_INFINITY } = flags;
  const { errors, warnings } = analysis.report.summary;
  if (warnings > maxWarnings)
    terminal.warn(`${count(warnings, 'warning')}, where --max-warnings allows ${maxWarnings}.\n`);
  return errors > 0 || warnings > maxWarnings ? 1 : 0;
}

/** Prints an analysis and gives the exit code. `extra` joins the JSON document. */
export async function showLint(
  analysis: Analysis,
  flags: DisplayFlags,
  terminal: Terminal,
  extra?: object,
): Promise<number> {
  const { format = 'pretty' } = flags;
  if (format === 'pretty') {
    terminal.print(pretty(analysis, terminal.screen(), flags));
    return exitCodeOf(analysis, flags, terminal);
  }
  const output = outputOf(analysis, flags, terminal);
  if (format === 'json') terminal.print(printableJson({ ...output.report, ...extra }));
  else if (format === 'github') {
    const { github, jobSummary } = await import('../reporters/lint/github.ts');
    terminal.print(github(output));
    const summaryFile = terminal.host.env.GITHUB_STEP_SUMMARY;
    if (summaryFile) appendFileSync(summaryFile, jobSummary(output));
  } else {
    if (format === 'compact') terminal.print(compact(output));
    else if (format === 'sarif') terminal.print((await import('../reporters/lint/sarif.ts')).sarif(output));
    else terminal.print((await import('../reporters/lint/gitlab.ts')).gitlab(output));
    terminal.warn(`${summaryLine(output.report)}\n`);
  }
  return exitCodeOf(analysis, flags, terminal);
}
