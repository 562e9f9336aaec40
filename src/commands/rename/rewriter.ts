import path from 'node:path';
import { loadBaseline } from '../../engine/baseline.ts';
import type { Location } from '../../engine/finding.ts';
import type { Project } from '../../engine/project.ts';
import { LEADS_OUT } from '../../host/boundary.ts';
import { relativeTo } from '../../host/paths.ts';
import type { Source } from '../../parse/source.ts';
import type { Agent } from '../../runtime/agent.ts';
import { bareName } from '../../runtime/context/names.ts';
import type { ContextFile } from '../../runtime/load/loader.ts';
import { looseKey } from '../../runtime/references/directory.ts';
import { nameIn } from '../../runtime/references/in-fields.ts';
import { meantBy, type Reference, targetOf } from '../../runtime/references/reference.ts';
import { callersIn } from '../../runtime/references/reported.ts';
import { whyUnread } from '../../runtime/references/unread.ts';
import type { Workspace } from '../../runtime/workspace.ts';
import { type Edit, replace } from '../../text/edit.ts';
import { contains, lastAtOrBefore, type Range, rangeAt, textIn } from '../../text/range.ts';
import { UsageError } from '../../text/usage-error.ts';
import { once, remember } from '../../text/values.ts';
import { alphabetically } from '../../text/words.ts';
import { pathsTo, readSource, textFilesBelow, wordsIn } from './mentions.ts';
import { topOf } from './repository.ts';
import { respelt } from './respell.ts';

export interface Move {
  what: 'file' | 'memory';
  /** Absolute. */
  from: string;
  to: string;
}

interface Draft {
  source: Source;
  text: string;
  /** By where each starts. */
  edits: Map<number, Edit>;
  /** Where the old name stands for another agent. */
  foreign: Range[];
}

/** In any spelling. Escapes, and the zeros of UTF-16, could hide it. */
function mayName({ document: { source }, unreadable }: ContextFile, name: string): boolean {
  return unreadable !== undefined || /\\u|\0/.test(source.head) || looseKey(source.head).includes(looseKey(name));
}

/** Gathers the edits that give one agent a new name, and the places where the old one is left. */
export class Rewriter {
  private readonly agent: Agent;
  private readonly name: string;
  private readonly workspace: Workspace;
  private readonly project: Project;
  /** By real path, so that a file with two names is changed once. */
  private readonly drafts = new Map<string, Draft>();
  private readonly oldName: string;
  private readonly unrewritten: Location[] = [];

  /** The files that Claude Code or agentlint acts on. */
  private readonly working = once(() => {
    const { config } = this.project;
    const files = [
      ...callersIn(this.workspace).map((caller) => caller.path),
      config.file,
      loadBaseline(this.project).file,
    ];
    return new Set(files.filter((file) => file !== undefined));
  });

  private readonly mentioning = once(() => {
    const { host } = this.project;
    const clues = [this.oldName, this.oldName.replace(/[^\w-]/g, '-')];
    return [...new Set([...this.working(), ...textFilesBelow(host, topOf(host))])].flatMap((file) => {
      const source = readSource(host, file);
      return source && clues.some((clue) => source.head.includes(clue)) ? source : [];
    });
  });

  constructor(agent: Agent, name: string, workspace: Workspace, project: Project) {
    this.agent = agent;
    this.name = name;
    this.workspace = workspace;
    this.project = project;
    this.oldName = bareName(agent.definition.id);
  }

  rewrite(references: Reference[], moves: Move[]): void {
    this.noteUnread();
    this.rewriteName();
    for (const reference of references) this.rewriteReference(reference);
    for (const move of moves) this.rewritePaths(move);
    this.rewriteOverrides();
  }

  edited(): { source: Source; edits: Edit[] }[] {
    return [...this.drafts.values()]
      .filter(({ edits }) => edits.size > 0)
      .map(({ source, edits }) => ({ source, edits: [...edits.values()].sort((a, b) => a.start - b.start) }))
      .sort((a, b) => alphabetically(a.source.path, b.source.path));
  }

  leftOver(): Location[] {
    const words = [...new Set(this.mentioning().map((source) => this.draftOf(source)))].flatMap((draft) => {
      const settled = [...draft.edits.values(), ...draft.foreign].sort((a, b) => a.start - b.start);
      const starts = settled.map(({ start }) => start);
      const isLeft = ({ start }: Range) => {
        const nearest = settled[lastAtOrBefore(starts, start)];
        return !nearest || !contains(nearest, start);
      };
      return wordsIn(draft.text, this.oldName)
        .filter(isLeft)
        .map((range) => ({ source: draft.source, range }));
    });
    return [...words, ...this.unrewritten].sort(
      (a, b) => alphabetically(a.source.path, b.source.path) || a.range.start - b.range.start,
    );
  }

  /** Broken JSON is soon mended, and may hold a rule that guards the agent. Other unread files are only listed. */
  private noteUnread(): void {
    for (const caller of callersIn(this.workspace)) {
      if ('json' in caller && !mayName(caller.json, this.oldName)) continue;
      const unread = whyUnread(caller);
      if (unread) this.unrewritten.push({ source: unread.document.source, range: rangeAt(0, 0) });
      if (!('json' in caller) || caller.json.value) continue;
      const file = relativeTo(this.project.host.cwd, caller.path);
      if (caller.json.leadsOut) throw new UsageError(`${file} may name the agent, and ${LEADS_OUT}.`);
      throw new UsageError(`${file} may name the agent, and is not valid. Run \`agentlint\` to see why.`);
    }
  }

  private draftOf(source: Source): Draft {
    const blank = () => ({ source, text: source.text(), edits: new Map(), foreign: [] });
    return remember(this.drafts, this.project.host.realPath(source.path), blank);
  }

  /** False if the range holds other text than expected, as where escapes spell a name. */
  private put(source: Source, range: Range, expected: string, text: string): boolean {
    const draft = this.draftOf(source);
    const isAsExpected = textIn(draft.text, range) === expected;
    if (isAsExpected) draft.edits.set(range.start, replace(range, text));
    return isAsExpected;
  }

  private rewriteName(): void {
    const { oldName } = this;
    for (const { definition } of this.workspace.agents) {
      const { document, fields } = definition;
      if (!fields.name || bareName(definition.id) !== oldName) continue;
      const range = nameIn(document, { path: ['name'] }, oldName);
      if (definition.path === this.agent.definition.path) this.put(document.source, range, oldName, this.name);
      else this.draftOf(document.source).foreign.push(range);
    }
  }

  private rewriteReference(reference: Reference): void {
    const { name, outcome, document } = reference;
    const { source } = document;
    const target = meantBy(outcome);
    if (target?.claim?.definition.path !== this.agent.definition.path) {
      if (target && name.includes(this.oldName)) this.draftOf(source).foreign.push(reference.range());
      return;
    }
    const text = respelt(reference, this.oldName, this.name);
    const isRewritten = text !== undefined && this.put(source, reference.range(), name, text);
    // A misspelt name was meant for this agent, and after the rename nothing would show that.
    const isMeant = reference.kind !== 'prose' || targetOf(outcome);
    if (!isRewritten && isMeant) this.unrewritten.push({ source, range: reference.range() });
  }

  /** In other documents only links are followed up: a path in running text may be history, as in a changelog. */
  private rewritePaths({ from, to }: Move): void {
    const { host } = this.project;
    const [old, fresh] = [path.basename(from), path.basename(to)];
    for (const source of this.mentioning()) {
      const isLink = ({ start }: Range) => /\]\([^\s()]*$/.test(source.head.slice(Math.max(0, start - 300), start));
      const ranges = pathsTo(from, source, host, topOf(host));
      for (const range of this.working().has(source.path) ? ranges : ranges.filter(isLink))
        this.put(source, range, old, fresh);
    }
    const entries = [...this.workspace.subjects.keys()].flatMap(({ plugin }) => plugin?.entries() ?? []);
    for (const { document, path: at } of entries.filter(({ file }) => file === from)) {
      const { end } = document.locate({ path: at });
      this.put(document.source, { start: end - 1 - old.length, end: end - 1 }, old, fresh);
    }
  }

  /** Left behind, an override's policy would stop guarding the agent. One that other agents share is not ours to change. */
  private rewriteOverrides(): void {
    const { definition } = this.agent;
    for (const { file, index, agents = [] } of this.project.config.overrides) {
      for (const [item, written] of agents.entries()) {
        const name = written.replace(/^!/, '');
        const named = this.workspace.agents.filter(({ definition: { id } }) => id === name || bareName(id) === name);
        if (named.length === 0 || named.some((it) => it.definition.path !== definition.path)) continue;
        const range = nameIn(file.document, { path: ['overrides', index, 'agents', item] }, name);
        this.put(file.document.source, range, name, name.slice(0, -this.oldName.length) + this.name);
      }
    }
  }
}
