import type { MarkdownDocument } from '../../parse/document.ts';
import type { Access } from '../../spec/tools.ts';
import type { ValuePath } from '../../text/values.ts';

export type ReaderId = 'copilot' | 'vscode' | 'cursor';

/** Why strict YAML between two `---` lines cannot be had from a file. */
export type HeaderFlaw =
  | { kind: 'no-header' | 'unreadable' }
  | { kind: 'invalid-yaml'; offset: number }
  | { kind: 'repeated-key'; path: ValuePath };

export type Rejection =
  | HeaderFlaw
  | { kind: 'missing-field' | 'hook-event' | 'hook' | 'matcher'; path: ValuePath }
  | { kind: 'wrong-type'; path: ValuePath; expected: 'text' | 'list' | 'text-or-list' | 'boolean' | 'map' | 'policy' };

/** What neither a recording nor the program's documents settle. */
export type OpenQuestion = 'header' | 'subfolder' | 'plugin' | 'built-in-name';

export interface StrictHeader {
  fields: Record<string, unknown>;
  hasPrompt(): boolean;
}

/** What an agent that loads is given. */
export interface Grant {
  /** In the program's own names; `*` is every tool of the parent. */
  tools: string[];
  /** The tools of Claude Code that do the same. */
  equivalents: string[];
  cause: 'listed' | 'inherited' | 'empty-prompt' | 'no-tools-field' | 'readonly';
  /** Entries of `tools` that give nothing. */
  dropped: string[];
  /** Kinds of access that it may or may not have. */
  unsettled: Access[];
  /** Undefined for the parent's. */
  model?: string;
}

/** What a reader makes of one file, before it meets any other. */
export type Reading = { name: string } & (
  | { status: 'loads' | 'manual'; grant(): Grant }
  | { status: 'rejected'; cause: Rejection }
  | { status: 'open'; question: OpenQuestion }
);

export interface AgentsFolder {
  /** Holds `agents/`. */
  name: string;
  in: 'project' | 'home';
}

/** A file in a reader's folders. */
export interface ReaderFile {
  document: MarkdownDocument;
  folder: AgentsFolder;
  /** Its path below the agents folder, without `.md`. */
  steps: string[];
  reading: Reading;
}

/** Another program that reads Claude Code's agent files. */
export interface Reader {
  id: ReaderId;
  title: string;
  /** What the model rests on: recordings of one release, or the program's own documents. */
  evidence: { kind: 'observed'; version: string } | { kind: 'read'; source: string };
  /** Paths in a repository that show it is in use. */
  signs: readonly string[];
  /** Highest precedence first. */
  folders: readonly AgentsFolder[];
  /** Keys that mean something to it, and nothing to Claude Code. */
  ownFields: readonly string[];
  /** The field that keeps an agent from writing when it is true, if `tools` does not. */
  readOnlyField?: string;
  /** Known to ignore `disallowedTools`, `permissionMode` and Claude Code's settings. Otherwise that is open. */
  ignoresLimits: boolean;
  /** Undefined for a file that it passes over. */
  read(document: MarkdownDocument, steps: string[]): Reading | undefined;
  /** Given its files in order of precedence: each that loses its place, and the file that takes it. */
  replacements?(files: readonly ReaderFile[]): Map<ReaderFile, Replacement>;
}

export interface Replacement {
  by: ReaderFile;
  /** Its name is still offered, and calls the other file. */
  lendsName?: boolean;
}

export const CLAUDE_FOLDER = '.claude';

/** The entries of a list, or of text with commas. Spaces do not separate them, as they do in Claude Code. */
export const commaList = (value: string | unknown[]): string[] =>
  typeof value === 'string'
    ? value.split(',').flatMap((entry) => entry.trim() || [])
    : value.filter((entry) => typeof entry === 'string');
