import { nothingFound } from '../engine/analysis.ts';
import { applyBaseline, baselineText, entryFor, isCoveredBy, loadBaseline } from '../engine/baseline.ts';
import { check } from '../engine/check.ts';
import type { Finding } from '../engine/finding.ts';
import { type Options, openProject } from '../engine/project.ts';
import { Boundary, LEADS_OUT } from '../host/boundary.ts';
import { isInside } from '../host/paths.ts';
import { UsageError } from '../text/usage-error.ts';

export interface BaselineOptions extends Options {
  baseline?: string;
  /** Only drop entries that no longer match; record nothing new. */
  prune?: boolean;
}

export interface BaselineUpdate {
  text: string;
  entries: number;
  added: number;
  removed: number;
}

export interface BaselinePlan {
  file: string;
  /** The file's next content, from what it holds now. Entries for files outside this run are kept as they are. */
  update(): BaselineUpdate;
}

/** Does the checking, which is slow, so that only `update` needs the file to itself. */
export function planBaseline(options: BaselineOptions): BaselinePlan {
  const project = openProject(options);
  const workspace = project.open();
  const { machine } = workspace;
  const isShared = ({ source }: Finding) =>
    options.user || !(isInside(source.path, machine.userFolder) || source === machine.userState()?.document.source);
  const findings = check(workspace, project.config);
  if (!workspace.named && workspace.agents.length + findings.length === 0) throw nothingFound(machine);
  const baseline = loadBaseline(project, options.baseline);
  const { file: configFile, baselineFile } = project.config;
  const isChosenByRepository = !options.baseline && !options.config && baselineFile && configFile;
  if (isChosenByRepository && new Boundary(project.host).leadsOut(baselineFile, configFile))
    throw new UsageError(
      `The configuration's \`baseline\` was not written: ${LEADS_OUT}. To write there, name it with --baseline.`,
    );
  if (options.prune && !baseline.exists) throw new UsageError('There is no baseline to prune.');

  const { file } = baseline;
  function update(): BaselineUpdate {
    const current = loadBaseline(project, options.baseline);
    const { fresh, stale, vague } = applyBaseline(current, findings);
    const removed = new Set(stale.filter(isCoveredBy(workspace, current)));
    const added = options.prune ? [] : fresh.filter(isShared);
    const entries = [
      ...current.entries.filter((entry) => !removed.has(entry)).map((entry) => vague.get(entry) ?? entry),
      ...added.map((finding) => entryFor(finding, file)),
    ];
    return { text: baselineText(entries), entries: entries.length, added: added.length, removed: removed.size };
  }
  return { file, update };
}
