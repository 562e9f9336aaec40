import path from 'node:path';
import { BASELINE_NAME } from '../config/file.ts';
import { decode, failed } from '../host/host.ts';
import { ancestorsOf, child, isInside, relativeTo } from '../host/paths.ts';
import { JsonDocument } from '../parse/json.ts';
import type { Severity } from '../rules/report.ts';
import { repositoryRoot } from '../runtime/load/catalogue.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { LIMITS } from '../spec/limits.ts';
import { validate } from '../spec/validate.ts';
import { maskText } from '../text/mask.ts';
import { UsageError } from '../text/usage-error.ts';
import { groupBy, isRecord, isString } from '../text/values.ts';
import { alphabetically, shorten } from '../text/words.ts';
import { type Finding, levelOf } from './finding.ts';
import { maskedThrough } from './masking.ts';
import type { Project } from './project.ts';

const FORMAT = 1;
const LONGEST_SUBJECT = 200;
const LEVELS: Severity[] = ['info', 'warning', 'error'];

/** A baseline is JSON Lines, one finding a line and sorted, so that git can merge two branches' changes. */
export interface Baseline {
  file: string;
  exists: boolean;
  entries: BaselineEntry[];
}

export interface BaselineEntry {
  file: string;
  rule: string;
  level: Severity;
  subject: string;
  /** Of the whole subject, where that is cut short. An entry without one excuses any subject that starts alike. */
  digest?: string;
}

function digestOf(text: string): string {
  // Few subjects are long, and loading this would slow every start.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return createHash('sha256').update(text).digest('hex');
}

/** Neither positions nor wording go in, so an entry outlives moved lines and new releases. */
export function entryFor({ rule, report, source, range }: Finding, baselineFile: string): BaselineEntry {
  const field = 'path' in report.at && report.at.part !== 'key' ? report.at.path.filter(isString).join('.') : '';
  const flagged = () => maskedThrough(source, range).slice(range.start, range.end).replace(/\s+/g, ' ');
  const subject = report.subject === undefined ? `${field && `${field}: `}${flagged()}` : maskText(report.subject);
  return {
    file: relativeTo(path.dirname(baselineFile), source.path),
    rule: rule.id,
    level: levelOf(rule, report),
    subject: shorten(subject, LONGEST_SUBJECT),
    digest: subject.length > LONGEST_SUBJECT ? digestOf(subject) : undefined,
  };
}

const lineOf = ({ file, rule, level, subject, digest }: BaselineEntry): string =>
  JSON.stringify({ file, rule, level, subject, digest });

export const baselineText = (entries: BaselineEntry[]): string =>
  `${[JSON.stringify({ agentlintBaseline: FORMAT }), ...entries.map(lineOf).sort(alphabetically)].join('\n')}\n`;

function parseBaseline(text: string, shownPath: string): BaselineEntry[] {
  return text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const { value } = new JsonDocument(shownPath, line);
    const fail = (message: string) => new UsageError(`${shownPath}:${index + 1}: ${message}`);
    if (isRecord(value) && 'agentlintBaseline' in value) {
      if (value.agentlintBaseline === FORMAT) return [];
      throw fail(`This baseline is not in format ${FORMAT}. Upgrade agentlint to read it.`);
    }
    if (/^[<=>|]{7}/.test(line))
      throw fail("A merge conflict is left here. Keep both sides' lines, then run `agentlint baseline --prune`.");
    if (validate('baselineEntry', value).length > 0)
      throw fail('This line is not a baseline entry. Correct or remove it.');
    return value as BaselineEntry;
  });
}

/** The named or configured file, else the nearest one up to the repository root, else where a new one belongs. */
export function loadBaseline({ host, config }: Project, named?: string): Baseline {
  const start = config.file && !isInside(host.cwd, path.dirname(config.file)) ? path.dirname(config.file) : host.cwd;
  const root = repositoryRoot(host, start);
  const configFolder = config.file && path.dirname(config.file);
  const top = root ?? configFolder ?? start;
  const nearest = [host.cwd, start]
    .flatMap(ancestorsOf)
    .filter((folder) => isInside(folder, top))
    .map((folder) => child(folder, BASELINE_NAME))
    .find((file) => host.kindOf(file));
  const home = configFolder && isInside(configFolder, top) ? configFolder : top;
  const file = named ? path.resolve(host.cwd, named) : (config.baselineFile ?? nearest ?? child(home, BASELINE_NAME));
  if (!host.kindOf(file)) return { file, exists: false, entries: [] };
  const bytes = host.read(file, LIMITS.contextFileBytes * 4);
  const shownPath = relativeTo(host.cwd, file);
  if (failed(bytes)) throw new UsageError(`${shownPath} cannot be read: ${bytes.detail}.`);
  return { file, exists: true, entries: parseBaseline(decode(bytes), shownPath) };
}

/** Whether this run would have met an entry's finding, were it still there. */
export function isCoveredBy(workspace: Workspace, baseline: Baseline): (entry: BaselineEntry) => boolean {
  const { cwd } = workspace.machine.host;
  const roots = [cwd, ...[...workspace.subjects.keys()].map(({ root }) => root)];
  return (entry) => {
    const file = path.resolve(path.dirname(baseline.file), entry.file);
    return workspace.named ? workspace.isReported(file) : roots.some((root) => isInside(file, root));
  };
}

export interface Sorting {
  fresh: Finding[];
  stale: BaselineEntry[];
  /** Entries that excuse more than their finding, each with the exact entry for it. */
  vague: Map<BaselineEntry, BaselineEntry>;
}

/** The other entries that excuse a finding: those of a graver level, and those stored without a digest. */
export const widerThan = (exact: BaselineEntry): BaselineEntry[] =>
  LEVELS.slice(LEVELS.indexOf(exact.level)).flatMap((level) => [
    { ...exact, level },
    { ...exact, level, digest: undefined },
  ]);

/** Each entry excuses one finding, so a second of the same kind is new. */
export function applyBaseline(baseline: Baseline, findings: Finding[]): Sorting {
  const vague: Sorting['vague'] = new Map();
  if (baseline.entries.length === 0) return { fresh: findings, stale: [], vague };
  const unused = groupBy(baseline.entries, lineOf);
  const take = (entry: BaselineEntry) => unused.get(lineOf(entry))?.pop();
  // Exact matches go first, so that no other finding takes their entries.
  const unmatched = findings
    .map((finding) => ({ finding, exact: entryFor(finding, baseline.file) }))
    .filter(({ exact }) => !take(exact));
  const fresh = unmatched.flatMap(({ finding, exact }) => {
    const wider = widerThan(exact).reduce<BaselineEntry | undefined>((found, entry) => found ?? take(entry), undefined);
    if (wider) vague.set(wider, exact);
    return wider ? [] : [finding];
  });
  return { fresh, stale: [...unused.values()].flat(), vague };
}
