import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/config.ts';
import { LEADS_OUT } from '../host/boundary.ts';
import type { Host } from '../host/host.ts';
import { READ_ONLY } from '../host/read-only.ts';
import type { Source } from '../parse/source.ts';
import { wrongEncoding } from '../rules/header/wrong-encoding.ts';
import type { Fix } from '../rules/report.ts';
import type { Agent } from '../runtime/agent.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { applyEdits, type Edit } from '../text/edit.ts';
import { groupBy, remember } from '../text/values.ts';
import { check } from './check.ts';
import { effectOf } from './effect.ts';
import type { Finding } from './finding.ts';

export interface FileChange {
  /** Absolute. */
  path: string;
  before: Uint8Array;
  after: Uint8Array;
  /** How many findings the change mends. */
  mended: number;
}

type Allowance = Fix['safety'] | 'none';

/** What is wrong in some of the files, once edited. */
interface Recheck {
  workspace: Workspace;
  paths: Set<string>;
  findings: Map<string, Finding[]>;
}

const MOST_PASSES = 20;

const overlap = (a: Edit, b: Edit): boolean => a.start < b.end && b.start < a.end;

/** Applies as many fixes as do not collide; the rest come up again in the next pass. */
function applyFixes(source: Source, fixes: Fix[]): Uint8Array {
  const edits: Edit[] = [];
  for (const fix of new Set(fixes)) {
    if (fix.edits.some((edit) => edits.some((taken) => overlap(edit, taken)))) continue;
    for (const edit of fix.edits) edits.push(edit);
  }
  return source.encode(applyEdits(source.text(), edits));
}

const byPath = (findings: Finding[]) => groupBy(findings, ({ source }) => source.path);
const errorsByRule = (findings: Finding[] = []) =>
  groupBy(
    findings.filter(({ severity }) => severity === 'error'),
    ({ rule }) => rule.id,
  );
const agentsByPath = ({ agents }: Workspace) => new Map(agents.map((agent) => [agent.definition.path, agent]));

const loadedName = (agent?: Agent) => (agent?.definition.skipped ? undefined : agent?.definition.id);

function behaviourOf(agent: Agent): unknown {
  const { definition } = agent;
  return [
    definition.id,
    definition.description,
    definition.prompt(),
    definition.options.skills.map(({ text }) => text),
    effectOf(agent),
  ];
}

/** Why no fix can be written to a file. */
export function obstacleTo(source: Source, host: Host): string | undefined {
  if (source.leadsOut) return LEADS_OUT;
  if (!isUtf8(source.bytes)) return 'it is not valid UTF-8';
  return host.isReadOnly?.(source.path) ? READ_ONLY : undefined;
}

export interface FixRequest {
  config: Config;
  workspace: Workspace;
  /** All that is wrong in the files to be fixed. */
  findings: Finding[];
  /** The workspace as it would be with these texts. */
  open(texts: ReadonlyMap<string, Uint8Array>): Workspace;
  unsafeFixes?: boolean;
  /** Whether a finding is one to mend. */
  isChosen(finding: Finding): boolean;
}

export class Fixer {
  private readonly request: FixRequest;
  readonly leftAlone = new Map<string, string>();
  private readonly original: Map<string, Finding[]>;
  /** By real path. A file that links give several names is changed under one of them. */
  private readonly firstNames = new Map<string, string>();
  /** By first name. */
  private readonly names = new Map<string, Set<string>>();
  private readonly allowed = new Map<string, Allowance>();

  constructor(request: FixRequest) {
    this.request = request;
    this.original = byPath(request.findings);
  }

  /** Fixes everything, then takes back whatever did harm and goes again without it. */
  run(): FileChange[] {
    const agents = agentsByPath(this.request.workspace);
    for (;;) {
      const { texts, unsettled, last } = this.converge();
      if (texts.size === 0) return [];
      const isAllChecked = last && unsettled.size === 0 && [...texts.keys()].every((path) => last.paths.has(path));
      const { workspace, findings: remaining } = isAllChecked ? last : this.recheck(texts, new Set(texts.keys()));
      const fixedAgents = agentsByPath(workspace);
      const harmed = [...texts.keys()].flatMap((path) => {
        const [before, after] = [agents.get(path), fixedAgents.get(path)];
        const harm = unsettled.has(path)
          ? 'its fixes do not settle'
          : this.harmDone(path, remaining.get(path), before, after);
        return harm ? { path, harm, takesNewName: loadedName(before) !== loadedName(after) } : [];
      });
      // A new name brings up a clash in the file that had it first too, whose own fixes are not to blame.
      const newcomers = harmed.filter(({ takesNewName }) => takesNewName);
      for (const { path, harm } of newcomers.length > 0 ? newcomers : harmed) {
        this.allowed.set(path, this.allowance(path) === 'unsafe' ? 'safe' : 'none');
        remember(this.leftAlone, path, () => harm);
      }
      if (harmed.length > 0) continue;
      return [...texts].map(([path, after]) => {
        const original = [...(this.names.get(path) ?? [])].flatMap((name) => this.original.get(name) ?? []);
        const before = (original[0] as Finding).source.bytes;
        return { path, after, before, mended: this.fixesAmong(path, original).length };
      });
    }
  }

  /** The files, under all their names, whose unsafe fixes were tried and taken back. */
  heldBack(): Set<string> {
    return new Set([...this.allowed.keys()].flatMap((path) => [...(this.names.get(path) ?? [])]));
  }

  /** So that the output does not offer a fix that has just been tried and taken back. */
  withoutFailedFixes(findings: Finding[]): Finding[] {
    return findings.map((finding) => {
      const { source, report } = finding;
      const hasFailed = this.leftAlone.has(source.path) && (this.request.unsafeFixes || report.fix?.safety === 'safe');
      return hasFailed ? { ...finding, report: { ...report, fix: undefined } } : finding;
    });
  }

  private allowance(path: string): Allowance {
    return this.allowed.get(path) ?? (this.request.unsafeFixes ? 'unsafe' : 'safe');
  }

  private fixesAmong(path: string, findings: Finding[]): Fix[] {
    const allowance = this.allowance(path);
    return findings
      .filter(this.request.isChosen)
      .flatMap(({ report: { fix } }) => (fix && (allowance === 'unsafe' || allowance === fix.safety) ? fix : []));
  }

  private recheck(texts: ReadonlyMap<string, Uint8Array>, paths: Set<string>): Recheck {
    const workspace = this.request.open(texts);
    return { workspace, paths, findings: byPath(check(workspace, this.request.config, paths)) };
  }

  private converge(): { texts: Map<string, Uint8Array>; unsettled: Set<string>; last?: Recheck } {
    const texts = new Map<string, Uint8Array>();
    const { host } = this.request.workspace.machine;
    let last: Recheck | undefined;
    for (let pass = 1; ; pass++) {
      const changed = new Set<string>();
      for (const [name, inFile] of last?.findings ?? this.original) {
        const chosen = inFile.filter(this.request.isChosen);
        const isMisencoded = chosen.some(({ rule }) => rule === wrongEncoding);
        if (!isMisencoded && !chosen.some(({ report }) => report.fix)) continue;
        const { source } = inFile[0] as Finding;
        const path = source.leadsOut ? name : remember(this.firstNames, host.realPath(name), () => name);
        const fixes = this.fixesAmong(path, chosen);
        const obstacle = obstacleTo(source, host);
        if (obstacle) {
          if (fixes.length > 0 || !isUtf8(source.bytes)) this.leftAlone.set(path, obstacle);
        } else if (fixes.length > 0) {
          if (!changed.has(path)) texts.set(path, applyFixes(source, fixes));
          remember(this.names, path, () => new Set()).add(name);
          changed.add(path).add(name);
        }
      }
      if (changed.size === 0 || pass === MOST_PASSES) return { texts, unsettled: changed, last };
      last = this.recheck(texts, changed);
    }
  }

  private harmDone(path: string, remaining: Finding[] | undefined, before?: Agent, after?: Agent): string | undefined {
    const errorsBefore = errorsByRule(this.original.get(path));
    for (const [id, errors] of errorsByRule(remaining)) {
      if (errors.length > (errorsBefore.get(id)?.length ?? 0))
        return `fixing it would bring up an error (${id}): ${errors[0]?.report.message.replace(/\.$/, '')}`;
    }
    if (!before || before.definition.skipped) return undefined;
    if (after?.definition.skipped?.kind === 'untrusted-namesake') return undefined;
    if (!after || after.definition.skipped) return 'it would no longer load';
    const isUnchanged = this.allowance(path) === 'unsafe' || isDeepStrictEqual(behaviourOf(before), behaviourOf(after));
    return isUnchanged ? undefined : 'fixing it would change what it does';
  }
}
