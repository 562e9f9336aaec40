import { child, relativeTo } from '../../host/paths.ts';
import type { MarkdownDocument } from '../../parse/document.ts';
import { remember } from '../../text/values.ts';
import type { Session } from '../context/session.ts';
import { walk } from '../load/walk.ts';
import { type AgentsFolder, CLAUDE_FOLDER, type Reader, type ReaderFile, type Replacement } from './reader.ts';

/** What one reader finds when it is started in a session's folder. */
export interface Roster {
  /** By path, in order of precedence. */
  files: Map<string, ReaderFile>;
  replaced: Map<ReaderFile, Replacement>;
}

/** Claude Code's folders have been parsed already. */
function documentsIn({ machine }: Session, parent: string, folder: AgentsFolder): MarkdownDocument[] {
  const { catalogue, host, loader } = machine;
  if (folder.name === CLAUDE_FOLDER) {
    const { definitions } = catalogue.tree(parent, folder.in === 'home' ? 'user' : 'project').content();
    return definitions.flatMap(({ markdown }) => markdown ?? []);
  }
  const { files } = walk(host, child(parent, 'agents'), { followsLinks: true });
  return files.filter(({ path }) => path.endsWith('.md')).map(({ path }) => loader.markdown(path));
}

export function readFile(
  reader: Reader,
  document: MarkdownDocument,
  root: string,
  folder: AgentsFolder,
): ReaderFile | undefined {
  const steps = relativeTo(root, document.source.path).replace(/\.md$/, '').split('/');
  const reading = reader.read(document, steps);
  return reading && { document, folder, steps, reading };
}

function readRoster(reader: Reader, session: Session): Roster {
  const { host, readsUser } = session.machine;
  const bases = { project: session.projectFolders, home: readsUser ? [host.home] : [] };
  const found = reader.folders.flatMap((folder) =>
    bases[folder.in].flatMap((base) => {
      const parent = child(base, folder.name);
      const root = child(parent, 'agents');
      return documentsIn(session, parent, folder).flatMap((document) => readFile(reader, document, root, folder) ?? []);
    }),
  );
  return {
    files: new Map(found.map((file) => [file.document.source.path, file])),
    replaced: reader.replacements?.(found) ?? new Map(),
  };
}

const rosters = new WeakMap<Session, Map<Reader, Roster>>();

export const rosterOf = (reader: Reader, session: Session): Roster =>
  remember(
    remember(rosters, session, () => new Map()),
    reader,
    () => readRoster(reader, session),
  );
