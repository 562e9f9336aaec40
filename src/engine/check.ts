import type { ActiveRule, Config, FileConfig } from '../config/config.ts';
import { inPathOrder } from '../host/paths.ts';
import type { Locatable } from '../parse/place.ts';
import type { JsonContext, TreeContext } from '../rules/context.ts';
import { AgentContext } from '../rules/context.ts';
import { classifyAgent } from '../rules/outcomes/agent.ts';
import { classifyJson } from '../rules/outcomes/json.ts';
import { classifyTree } from '../rules/outcomes/tree.ts';
import type { Report, Site } from '../rules/report.ts';
import type { Rule } from '../rules/rule.ts';
import type { Agent } from '../runtime/agent.ts';
import type { Session } from '../runtime/context/session.ts';
import type { ContextFile } from '../runtime/load/loader.ts';
import type { AgentTree } from '../runtime/load/tree.ts';
import { showPathOf } from '../runtime/show-path.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { groupBy, once, remember } from '../text/values.ts';
import { alphabetically } from '../text/words.ts';
import { callerCheck } from './check-callers.ts';
import { type Finding, toFinding } from './finding.ts';
import { subscribersTo } from './subscribers.ts';
import { suppress } from './suppress.ts';
import { unusedOverrides } from './unused-overrides.ts';

/** The JSON files that bear on what is being reported, each with a session that reads it. */
function contextFiles({ machine, subjects, marketplaces, here }: Workspace): Map<ContextFile, Session> {
  const files = new Map<ContextFile, Session>();
  const add = (session: Session, found: (ContextFile | undefined)[]) => {
    for (const file of found) if (file && !files.has(file)) files.set(file, session);
  };
  const sessions = new Set(subjects.values());
  for (const session of sessions.has(here) ? [here, ...sessions] : sessions)
    add(session, [...session.settings().files, ...session.mcp.files()]);
  for (const [{ plugin }, session] of subjects) {
    if (plugin) add(session, [plugin.manifest, ...plugin.files('mcpServers')]);
  }
  add(here, [machine.agentsFlag, machine.userState(), ...marketplaces]);
  return files;
}

class Checker {
  private readonly workspace: Workspace;
  private readonly config: Config;
  private readonly isWanted: (path: string) => boolean;
  readonly byFile = new Map<string, Finding[]>();
  private readonly show = (path: string) => showPathOf(this.workspace.machine, path);
  private readonly agentsByPath = once(() => groupBy(this.workspace.agents, ({ definition }) => definition.path));

  constructor(workspace: Workspace, config: Config, isWanted: (path: string) => boolean) {
    this.workspace = workspace;
    this.config = config;
    this.isWanted = isWanted;
  }

  configFor(path: string): FileConfig {
    const agent = this.config.overrides.length > 0 ? this.agentsByPath().get(path)?.[0] : undefined;
    return this.config.appliedTo(agent?.definition ?? { path });
  }

  checkAgent(agent: Agent): void {
    const { document, path } = agent.definition;
    const fileConfig = this.config.appliedTo(agent.definition);
    const isRepeat = this.byFile.has(path);
    const found = remember(this.byFile, path, () => []);
    let running: ActiveRule | undefined;
    const report = (it: Report) => this.add(found, toFinding(running as ActiveRule, it, document), isRepeat);
    const context = new AgentContext(agent, fileConfig, report, this.show);
    classifyAgent(context, (kind, outcome) => {
      for (const { rule, handle } of subscribersTo<AgentContext>(kind)) {
        running = fileConfig.rules.get(rule.id);
        if (running) handle(outcome, context);
      }
    });
  }

  checkTree(tree: AgentTree, session: Session): void {
    classifyTree(tree, session, (kind, outcome) => {
      for (const { rule, handle } of subscribersTo<TreeContext>(kind)) {
        const optionsFor = (path: string) => this.configFor(path).rules.get(rule.id)?.options ?? rule.options ?? {};
        const report = (it: Report & Site) => this.addIfWanted(rule, it, it.in, true);
        handle(outcome, { tree, session, optionsFor, show: this.show, report });
      }
    });
  }

  checkContextFile(file: ContextFile, session: Session): void {
    const { document } = file;
    if (!this.isWanted(document.source.path)) return;
    const mayRepeat = document.source.path.endsWith('.mcp.json');
    classifyJson(file, session, (kind, outcome) => {
      for (const { rule, handle } of subscribersTo<JsonContext>(kind))
        handle(outcome, { file, session, report: (it) => this.addIfWanted(rule, it, document, mayRepeat) });
    });
  }

  private addIfWanted(rule: Rule, report: Report, document: Locatable, mayRepeat: boolean): void {
    const { path } = document.source;
    const active = this.isWanted(path) ? this.configFor(path).rules.get(rule.id) : undefined;
    if (active)
      this.add(
        remember(this.byFile, path, () => []),
        toFinding(active, report, document),
        mayRepeat,
      );
  }

  /** A file in two trees is checked in each, but a fault is reported once. */
  private add(found: Finding[], finding: Finding, mayRepeat: boolean): void {
    const isSame = ({ rule, range, report }: Finding) =>
      rule === finding.rule && range.start === finding.range.start && report.subject === finding.report.subject;
    if (!mayRepeat || !found.some(isSame)) found.push(finding);
  }
}

const byPosition = (a: Finding, b: Finding): number =>
  a.range.start - b.range.start || alphabetically(a.rule.id, b.rule.id);

/** Runs every rule, then applies suppression comments. Findings come sorted by file, position and rule. */
export function check(workspace: Workspace, config: Config, only?: ReadonlySet<string>): Finding[] {
  const isWanted = (path: string) => (only ? only.has(path) : workspace.isReported(path));
  const checker = new Checker(workspace, config, isWanted);
  const agents = only ? workspace.agents.filter(({ definition }) => only.has(definition.path)) : workspace.agents;
  const callers = callerCheck(workspace, config, only);
  for (const agent of agents) {
    checker.checkAgent(agent);
    callers.checkAgent(agent);
  }
  for (const [tree, session] of workspace.subjects) checker.checkTree(tree, session);
  const context = contextFiles(workspace);
  for (const [file, session] of context) checker.checkContextFile(file, session);

  const { byFile } = checker;
  callers.checkOthers();
  for (const finding of callers.findings) remember(byFile, finding.source.path, () => []).push(finding);
  const byPath = new Map(callers.commented.map((it) => [it.markdown.source.path, it]));
  for (const [path, { markdown, isWhole }] of byPath) {
    byFile.set(path, suppress(markdown, byFile.get(path) ?? [], checker.configFor(path), isWhole));
  }
  for (const finding of only ? [] : unusedOverrides(workspace, config, context.keys()))
    remember(byFile, finding.source.path, () => []).push(finding);
  return [...byFile.keys()].sort(inPathOrder).flatMap((path) => byFile.get(path)?.sort(byPosition) ?? []);
}
