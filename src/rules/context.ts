import type { MarkdownDocument } from '../parse/document.ts';
import { findLostHeader } from '../parse/intended-header.ts';
import { Outline } from '../parse/outline.ts';
import { Prose } from '../parse/prose.ts';
import { Source } from '../parse/source.ts';
import type { Agent } from '../runtime/agent.ts';
import type { Session } from '../runtime/context/session.ts';
import { type Foreign, findForeign } from '../runtime/foreign/foreign.ts';
import type { Definition } from '../runtime/load/definition.ts';
import type { ContextFile } from '../runtime/load/loader.ts';
import type { AgentTree } from '../runtime/load/tree.ts';
import type { ReaderId } from '../runtime/readers/reader.ts';
import { isReadersKey, type ReaderView, readerViews } from '../runtime/readers/view.ts';
import { type Resolution, resolve } from '../runtime/resolve/resolution.ts';
import type { ToolResolution } from '../runtime/resolve/tools.ts';
import type { Departure } from '../runtime/workspace.ts';
import type { Known } from '../runtime/world.ts';
import type { Access } from '../spec/tools.ts';
import type { Range } from '../text/range.ts';
import { once } from '../text/values.ts';
import type { Report, Site } from './report.ts';
import { type RepairEffects, repairEffects } from './support/repair-effects.ts';
import { findSpill, type Spill } from './support/spill.ts';

export interface Policy {
  denyTools?: readonly string[];
  denyAccess?: readonly Exclude<Access, 'read'>[];
  allowModels?: readonly string[];
  maxTurns?: number;
  denyPermissionModes?: readonly string[];
}

/** The parts of the configuration that rules read. */
export interface Preferences {
  policy: Policy;
  defaults: { model?: string; maxTurns?: number };
  minClaudeCodeVersion?: string;
  /** Undefined leaves it to what the repository shows. */
  readers?: readonly ReaderId[];
}

/** A prompt from `--agents` has no positions, so its outline is blank and it is only checked for being empty. */
const flagOutline = once(() => new Outline(Source.ofText('', ''), 0));

/** One agent as rules see it. What several rules need is worked out once, here. */
export class AgentContext {
  readonly agent: Agent;
  readonly preferences: Preferences;
  readonly report: (report: Report) => void;
  /** A path as messages show it. */
  readonly show: (path: string) => string;
  readonly definition: Definition;
  /** Undefined for an agent from `--agents`. */
  readonly markdown?: MarkdownDocument;
  /** The text through the header's last line. */
  readonly head: string;
  readonly inPlugin: boolean;
  readonly known: Known;
  /** Header text that three stray dashes turn into prompt. */
  readonly lostHeader?: Range;
  /** Set when the header parses only through Claude Code's repair. */
  readonly repair?: RepairEffects;
  readonly spill?: Spill;
  readonly outline: Outline;
  /** The ordinary launch: as a subagent of a terminal session, in a trusted folder. */
  readonly launch: Resolution;
  /** The same file in each other program that counts. */
  readonly readers: ReaderView[];
  /** Set when the file was written for another program. */
  readonly foreign?: Foreign;
  private knownProse?: Prose = undefined;

  constructor(
    agent: Agent,
    preferences: Preferences,
    report: (report: Report) => void,
    show: (path: string) => string,
  ) {
    this.agent = agent;
    this.preferences = preferences;
    this.report = report;
    this.show = show;
    const { definition, session } = agent;
    this.definition = definition;
    this.launch = resolve(agent);
    this.markdown = definition.markdown;
    this.head = definition.document.source.head;
    this.outline = this.markdown?.outline() ?? flagOutline();
    this.inPlugin = definition.scope === 'plugin';
    this.known = session.machine.known;
    this.lostHeader = this.markdown && findLostHeader(this.markdown);
    this.repair = this.markdown && repairEffects(this.markdown);
    this.spill = this.markdown && findSpill(this.markdown);
    this.readers = readerViews(agent, preferences.readers);
    this.foreign = this.markdown && findForeign(definition, this.known, this.readers);
  }

  /** Whether a key that Claude Code ignores is there for some other program. */
  isKeyInUse(key: string): boolean {
    return this.known.keys.includes(key) || isReadersKey(this.readers, key);
  }

  /** Such a field is part of the one outcome that the whole file is foreign. */
  isForeign(field: string): boolean {
    return this.foreign?.changes.some(({ key }) => key === field) ?? false;
  }

  get tools(): ToolResolution {
    return this.launch.tools;
  }

  /** Reads and decodes the whole file, so ask `outline` first. */
  get prose(): Prose {
    this.knownProse ??= new Prose(this.markdown);
    return this.knownProse;
  }

  /** Such a field does not hold what its author wrote, so it has that one outcome and is judged no further. */
  isDamagedByRepair(field: unknown): boolean {
    return this.repair?.damaged.some(({ key }) => key === field) ?? false;
  }

  /** What Claude Code does, in this scope, with a file whose header it cannot read. */
  get fateWithoutHeader(): string {
    return this.inPlugin
      ? 'Claude Code loads it under its file name, with every tool and a placeholder description'
      : 'Claude Code skips the agent';
  }
}

export interface TreeContext {
  tree: AgentTree;
  session: Session;
  /** A finding on a tree must say which file it is in. */
  report(report: Report & Site): void;
  /** A path as messages show it. */
  show(path: string): string;
  /** The rule's options for a file. */
  optionsFor(path: string): Record<string, unknown>;
}

/** A JSON file that agents depend on. */
export interface JsonContext {
  file: ContextFile;
  session: Session;
  report(report: Report): void;
}

export interface ReferenceContext {
  /** Set when the commit being judged is what takes the reference's agent away. */
  departure?: Departure;
  report(report: Report): void;
  /** A path as messages show it. */
  show(path: string): string;
}
