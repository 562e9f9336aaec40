import { type Options, openProject } from '../engine/project.ts';
import { READER_IDS, READERS } from '../runtime/readers/in-use.ts';
import type { ReaderFile, ReaderId } from '../runtime/readers/reader.ts';
import { rosterOf } from '../runtime/readers/roster.ts';
import { viewOf, viewOfFile } from '../runtime/readers/view.ts';
import { UsageError } from '../text/usage-error.ts';
import { code, list } from '../text/words.ts';
import { findAgent } from './dry-run.ts';
import { describeReaderInvocation, type ReaderInvocation } from './reader-invocation.ts';
import { agentsLoadedHere } from './roster.ts';

export interface ReaderDryRunOptions extends Omit<Options, 'paths'> {
  reader: ReaderId;
  /** A name or a file. When left out, every agent that the reader offers to its model here. */
  agent?: string;
}

/** What another program that reads the same files would do. */
export function dryRunInReader(options: ReaderDryRunOptions): { invocations: ReaderInvocation[] } {
  if (!READER_IDS.includes(options.reader))
    throw new UsageError(`The reader must be ${list(READER_IDS.map(code), 'or')}.`);
  const use = { reader: READERS[options.reader] };
  const workspace = openProject(options).open({ searches: false });
  const { here } = workspace;
  const roster = rosterOf(use.reader, here);
  const inClaudeCode = new Map(agentsLoadedHere(workspace).map((agent) => [agent.definition.path, agent]));
  const describe = (file: ReaderFile) => {
    const { path } = file.document.source;
    return describeReaderInvocation(
      file.reading.name,
      path,
      viewOfFile(use, file, roster, inClaudeCode.get(path)),
      here,
    );
  };

  const files = [...roster.files.values()];
  const isOffered = (file: ReaderFile) => {
    const replacement = roster.replaced.get(file);
    return file.reading.status === 'loads' && (!replacement || replacement.lendsName);
  };
  if (options.agent === undefined) {
    // A program that was not run may well load what it is not known to.
    const isOpen = ({ reading }: ReaderFile) => reading.status === 'open' && use.reader.evidence.kind === 'read';
    return { invocations: files.filter((file) => isOffered(file) || isOpen(file)).map(describe) };
  }

  const named = files.filter(({ reading }) => reading.name === options.agent);
  const file = named.find(isOffered) ?? named[0];
  const shared = named.find(({ document }) => inClaudeCode.has(document.source.path));
  if (file) return { invocations: [describe(shared && !inClaudeCode.has(file.document.source.path) ? shared : file)] };
  const agent = findAgent(options, options.agent);
  const { definition, session } = agent;
  return { invocations: [describeReaderInvocation(definition.id, definition.path, viewOf(agent, use), session)] };
}
