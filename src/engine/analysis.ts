import type { Machine } from '../runtime/context/machine.ts';
import { readerCoverage } from '../runtime/readers/coverage.ts';
import { referencesIn } from '../runtime/references/references.ts';
import { reportedCallerFiles } from '../runtime/references/reported.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { UsageError } from '../text/usage-error.ts';
import { once } from '../text/values.ts';
import { applyBaseline, isCoveredBy, loadBaseline } from './baseline.ts';
import { type Coverage, coverageOf } from './coverage.ts';
import { type Diagnostic, toDiagnostics } from './diagnostic.ts';
import type { Finding } from './finding.ts';
import { forecastFixes } from './fix-forecast.ts';
import { chooserOf } from './only.ts';
import type { Project } from './project.ts';

export interface Tally {
  errors: number;
  warnings: number;
  infos: number;
}

export interface Summary extends Tally {
  /** Agent files checked. */
  files: number;
  /** Skills, commands and CLAUDE.md files checked for the agents that they name. */
  callers: number;
  /** Findings that `--fix` would mend, in the baseline or not, and the further ones that `--unsafe-fixes` would. */
  fixable: { safe: number; unsafe: number /** `unsafe` is an upper bound. */; atMost?: true };
  /** Findings that the baseline hides, and its entries that no longer match one. */
  baselined: number;
  staleBaseline: number;
  /** Present when the run is narrowed to some rules. `leftOut` is what the others found. */
  only?: { rules: string[]; leftOut: Tally };
}

export interface ReportOptions {
  /** A baseline file to use; false for none. Otherwise it is looked for upward. */
  baseline?: string | false;
  /** Report and fix the findings of these rules alone. */
  only?: readonly string[];
}

export interface LintReport extends Coverage {
  diagnostics: Diagnostic[];
  summary: Summary;
}

/** A report with what it was made from. `findings` and `diagnostics`, which are made on first use, run in parallel. */
export interface Analysis {
  workspace: Workspace;
  findings: Finding[];
  /** What the fixes would mend, with those that the baseline hides. */
  mendable: Finding[];
  report: LintReport;
}

const UNREAD_FILES = ['extension', 'folder', 'unlisted'];

export const nothingFound = ({ host }: Machine): UsageError =>
  new UsageError(
    `No agent files found: ${host.cwd} has no .claude/agents folder, plugin or collection of agents. Name a folder or file to check it, or start an agent with \`agentlint new NAME\`.`,
  );

/** A file that Claude Code never reads has been checked too: that is the finding. */
function countFiles({ agents, subjects, isReported }: Workspace): number {
  const unread = [...subjects.keys()]
    .flatMap((tree) => tree.content().strays)
    .filter(({ path, cause }) => UNREAD_FILES.includes(cause) && isReported(path));
  return new Set([...agents.map(({ definition }) => definition.path), ...unread.map(({ path }) => path)]).size;
}

function tally(findings: Finding[]): Tally {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity]++;
  return { errors: counts.error, warnings: counts.warning, infos: counts.info };
}

export function summarise(project: Project, workspace: Workspace, all: Finding[], options: ReportOptions): Analysis {
  const { baseline: named, only = [] } = options;
  const { config } = project;
  const isChosen = chooserOf(only, config, workspace);
  const { cwd } = project.host;
  const callers = reportedCallerFiles(workspace);
  const isEmpty = workspace.agents.length + all.length === 0 && callers.every((it) => referencesIn(it).length === 0);
  if (!workspace.named && isEmpty) throw nothingFound(workspace.machine);
  const baseline = named === false ? undefined : loadBaseline(project, named);
  if (named && !baseline?.exists) throw new UsageError(`--baseline: ${named} does not exist.`);
  const { fresh, stale } = baseline ? applyBaseline(baseline, all) : { fresh: all, stale: [] };

  const findings = fresh.filter(isChosen);
  const { mendable, ...bound } = forecastFixes({ config, workspace, findings: all, isChosen });
  const safe = mendable.filter(({ report }) => report.fix?.safety === 'safe').length;
  const summary: Summary = {
    files: countFiles(workspace),
    callers: callers.filter((caller) => 'file' in caller).length,
    ...tally(findings),
    fixable: { safe, unsafe: mendable.length - safe, ...bound },
    baselined: baseline?.exists ? all.filter(isChosen).length - findings.length : 0,
    staleBaseline: baseline && stale.length > 0 ? stale.filter(isCoveredBy(workspace, baseline)).length : 0,
  };
  if (only.length > 0)
    summary.only = { rules: [...new Set(only)], leftOut: tally(fresh.filter((it) => !isChosen(it))) };
  const diagnostics = once(() => toDiagnostics(findings, cwd));
  const report: LintReport = {
    get diagnostics() {
      return diagnostics();
    },
    summary,
    ...coverageOf(workspace, readerCoverage(workspace.agents, config.readers)),
  };
  return { workspace, findings, mendable, report };
}
