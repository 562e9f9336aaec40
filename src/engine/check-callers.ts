import type { Config } from '../config/config.ts';
import type { MarkdownDocument } from '../parse/document.ts';
import type { ReferenceContext } from '../rules/context.ts';
import type { Emit } from '../rules/outcomes/emit.ts';
import { classifyCaller, classifyMiss, type ReferenceOutcomes } from '../rules/outcomes/references.ts';
import { isDocumentation } from '../rules/support/documentation.ts';
import type { Agent } from '../runtime/agent.ts';
import { bareName } from '../runtime/context/names.ts';
import type { AgentTree } from '../runtime/load/tree.ts';
import { agentCaller } from '../runtime/references/callers.ts';
import { looseKey } from '../runtime/references/directory.ts';
import { lookUp } from '../runtime/references/look-up.ts';
import { type Caller, type Reference, targetOf } from '../runtime/references/reference.ts';
import { faultyReferencesIn } from '../runtime/references/references.ts';
import { callersIn, reportedCallerFiles } from '../runtime/references/reported.ts';
import { showPathOf } from '../runtime/show-path.ts';
import type { Departure, Workspace } from '../runtime/workspace.ts';
import { groupBy } from '../text/values.ts';
import { type Finding, toFinding } from './finding.ts';
import { subscribersTo } from './subscribers.ts';
import { mayHaveSuppressions } from './suppress.ts';

export interface CallerCheck {
  findings: Finding[];
  /** The files whose suppression comments are yet to be applied. `isWhole` is false where only a part was checked. */
  commented: { markdown: MarkdownDocument; isWhole: boolean }[];
  /** Called as each agent is checked, while its file is at hand. */
  checkAgent(agent: Agent): void;
  checkOthers(): void;
}

/** Finds the departure whose agent a reference reached before the commit, if any. */
function departureFinder(departures: Departure[]): (reference: Reference) => Departure | undefined {
  const byName = groupBy(departures, ({ agent }) => looseKey(bareName(agent.definition.id)));
  return (reference) => {
    const { session, tree: own } = reference.caller;
    const isInSight = ({ plugin, root }: AgentTree) =>
      plugin || [own, ...session.trees].some((it) => it?.root === root);
    return byName
      .get(looseKey(bareName(reference.name)))
      ?.find(
        ({ agent }) =>
          isInSight(agent.tree) && targetOf(lookUp(reference, agent))?.claim?.definition === agent.definition,
      );
  };
}

const isDocumentationAmongAgents = (caller: Caller): boolean =>
  caller.kind === 'agent' &&
  caller.agent.definition.markdown !== undefined &&
  isDocumentation(caller.agent.definition.markdown);

function commentedDocumentOf(caller: Caller): MarkdownDocument | undefined {
  if ('json' in caller) return undefined;
  if (caller.kind === 'agent') {
    const { markdown } = caller.agent.definition;
    return markdown?.outline().mayHold('suppression') ? markdown : undefined;
  }
  const bytes = caller.file.bytes();
  return bytes && mayHaveSuppressions(bytes) ? caller.file.document() : undefined;
}

/** Checks the references in the reported files, and in any other file those that the commit being judged breaks. */
export function callerCheck(workspace: Workspace, config: Config, only?: ReadonlySet<string>): CallerCheck {
  const result: Pick<CallerCheck, 'findings' | 'commented'> = { findings: [], commented: [] };
  const show = (path: string) => showPathOf(workspace.machine, path);
  const departures = workspace.departures();
  const departureOf = departureFinder(departures);

  const emitter =
    (caller: Caller, departure?: Departure): Emit<ReferenceOutcomes> =>
    (kind, outcome) => {
      const { rules } = config.appliedTo(caller.kind === 'agent' ? caller.agent.definition : caller);
      for (const { rule, handle } of subscribersTo<ReferenceContext>(kind)) {
        const active = rules.get(rule.id);
        if (active)
          handle(outcome, {
            departure,
            show,
            report: (it) => result.findings.push(toFinding(active, it, outcome.document)),
          });
      }
    };

  // A file in two trees is checked in each, but a fault is reported once.
  const seen = new Set<string>();
  const checkOne = (caller: Caller, isWhole: boolean) => {
    if (only && !only.has(caller.path)) return;
    for (const reference of faultyReferencesIn(caller)) {
      const departure = departureOf(reference);
      const key = `${caller.path}\0${reference.range().start}\0${reference.name}`;
      if (!(isWhole || departure) || seen.has(key) || isDocumentationAmongAgents(caller)) continue;
      seen.add(key);
      classifyMiss(reference, emitter(caller, departure));
    }
    const markdown = commentedDocumentOf(caller);
    if (markdown) result.commented.push({ markdown, isWhole });
    if (isWhole && caller.kind !== 'agent') classifyCaller(caller, emitter(caller));
  };

  function checkOthers(): void {
    for (const caller of reportedCallerFiles(workspace)) checkOne(caller, true);
    for (const caller of departures.length > 0 ? callersIn(workspace) : []) {
      if (!workspace.isReported(caller.path) && !config.exclusionOf(caller.path)) checkOne(caller, false);
    }
  }
  return { ...result, checkAgent: (agent) => checkOne(agentCaller(agent), true), checkOthers };
}
