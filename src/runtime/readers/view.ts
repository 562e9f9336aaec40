import path from 'node:path';
import { ACCESS_KINDS, type Access, accessOf } from '../../spec/tools.ts';
import type { Agent } from '../agent.ts';
import { accessAmong, resolve } from '../resolve/resolution.ts';
import { type Difference, differenceOf } from './difference.ts';
import { type ReaderInUse, readersInUse } from './in-use.ts';
import {
  CLAUDE_FOLDER,
  type Grant,
  type OpenQuestion,
  type ReaderFile,
  type ReaderId,
  type Rejection,
} from './reader.ts';
import { type Roster, readFile, rosterOf } from './roster.ts';

/** `manual`: it loads, but only a person can start it. `unread`: the reader does not look where the file is. */
export type ReaderStanding =
  | { status: 'loads' | 'manual' | 'unread' }
  | { status: 'rejected'; cause: Rejection }
  | { status: 'replaced'; by: ReaderFile }
  | { status: 'open'; question: OpenQuestion };

/** One file in another program. For a replaced file, what it is given is that of the file that runs in its place. */
export interface ReaderView extends ReaderInUse {
  standing: ReaderStanding;
  /** Whether it, or its replacement, is known to load. */
  loads: boolean;
  grant?: Grant;
  /** What it is known to get, as Claude Code would name the tools. */
  equivalents: string[];
  access: Access[];
  /** Kinds of access that it may or may not have. */
  unsettled: Access[];
  inClaudeCode: 'launches' | 'fails' | 'unread';
  /** From the same file in Claude Code. Undefined unless it launches in both. */
  difference?: Difference;
}

/** A link to the same file, or a copy of it, replaces nothing. */
const isCopy = (a: ReaderFile, b: ReaderFile): boolean => a.document.source.bytes.equals(b.document.source.bytes);

/** `agent` is the same file in Claude Code, if that reads it. */
export function viewOfFile(use: ReaderInUse, file?: ReaderFile, roster?: Roster, agent?: Agent): ReaderView {
  const by = file && roster?.replaced.get(file)?.by;
  const standing: ReaderStanding =
    by && !isCopy(by, file) ? { status: 'replaced', by } : (file?.reading ?? { status: 'unread' });
  const reading = (by ?? file)?.reading;
  const launch = agent && !agent.definition.skipped ? resolve(agent) : undefined;
  const inClaudeCode = launch && !launch.tools.isRefused ? 'launches' : agent ? 'fails' : 'unread';
  const known = { ...use, standing, inClaudeCode } as const;
  if (!reading || !('grant' in reading)) return { ...known, loads: false, equivalents: [], access: [], unsettled: [] };

  const grant = reading.grant();
  const difference = launch && inClaudeCode === 'launches' ? differenceOf(launch, use.reader, grant) : undefined;
  const doubted = difference?.doubted ?? [];
  const equivalents = grant.equivalents.filter((tool) => !doubted.includes(accessOf(tool) as Access));
  const unsettled = ACCESS_KINDS.filter((kind) => grant.unsettled.includes(kind) || doubted.includes(kind));
  return { ...known, loads: true, grant, equivalents, access: accessAmong(equivalents), unsettled, difference };
}

/** The agent's file among the reader's, if it is there. */
export function placeIn(
  { definition, tree, session }: Agent,
  { reader, sign }: ReaderInUse,
): { file?: ReaderFile; roster?: Roster } {
  if (tree.plugin || !definition.markdown) return {};
  if (!tree.isLoose) {
    const roster = rosterOf(reader, session);
    return { file: roster.files.get(definition.path), roster };
  }
  // A loose file is judged as if copied into a project. This repository's signs say nothing about that one.
  const folder = { name: CLAUDE_FOLDER, in: 'project' } as const;
  return sign ? {} : { file: readFile(reader, definition.markdown, path.dirname(definition.path), folder) };
}

export function viewOf(agent: Agent, use: ReaderInUse): ReaderView {
  const { file, roster } = placeIn(agent, use);
  const view = viewOfFile(use, file, roster, agent);
  return agent.tree.plugin ? { ...view, standing: { status: 'open', question: 'plugin' } } : view;
}

/** An agent in each reader that counts. `configured` is the configuration's `readers`. */
export const readerViews = (agent: Agent, configured?: readonly ReaderId[]): ReaderView[] =>
  readersInUse(agent.session, configured).map((use) => viewOf(agent, use));

/** Whether a program that reads the file has a use for a key. */
export const isReadersKey = (views: readonly ReaderView[], key: string): boolean =>
  views.some(({ reader, standing }) => standing.status !== 'unread' && reader.ownFields.includes(key));
