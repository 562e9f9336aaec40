import path from 'node:path';
import { Boundary } from '../../host/boundary.ts';
import { ancestorsOf, child, isInside } from '../../host/paths.ts';
import type { MarkdownDocument } from '../../parse/document.ts';
import type { Session } from '../context/session.ts';
import { walk } from '../load/walk.ts';
import { importsOf } from './imports.ts';

export interface Instructions {
  file: string;
  text: string;
  /** It is outside the repository, so it was not read. */
  leadsOut: boolean;
  isManaged: boolean;
  /** The file whose `@path` brings it in. */
  importedBy?: string;
}

const MOST_IMPORT_HOPS = 4;
/** Code blocks are matched too, so as to keep what is in them. What is never closed runs to the end. */
const CODE_OR_COMMENT = /^ {0,3}(?:(`{3,}|~{3,})[\s\S]*?(?:^ {0,3}\1|(?![\s\S]))|<!--[\s\S]*?(?:(-->)|(?![\s\S])))/gm;

/** Claude Code drops the header, and comments that start a line. */
const textSent = ({ source, bodyStart }: MarkdownDocument): string =>
  source
    .text()
    .slice(bodyStart)
    .replace(CODE_OR_COMMENT, (found, _fence, commentEnd) => (commentEnd ? '' : found));

/** A file that Claude Code reads of its own accord. */
interface Start {
  file: string;
  owner: 'managed' | 'user' | 'project';
  /** One with `paths` waits until a matching file is touched, though what it imports does not. */
  isRule?: boolean;
}

function startingFiles({ machine, cwd }: Session): Start[] {
  const { host, userFolder, readsUser } = machine;
  const existing = (files: string[]) => files.filter((file) => host.kindOf(file) === 'file');
  const owned = (owner: Start['owner'], files: string[]) => files.map((file): Start => ({ file, owner }));
  const rulesIn = (owner: Start['owner'], configFolder: string): Start[] =>
    walk(host, child(configFolder, 'rules'), { followsLinks: true })
      .files.filter((file) => file.path.endsWith('.md'))
      .map((file) => ({ file: file.path, owner, isRule: true }));

  const folders = ancestorsOf(cwd)
    .filter((folder) => folder !== host.home)
    .reverse();
  const inProject = (names: string[]) =>
    existing(folders.flatMap((folder) => names.map((name) => path.join(folder, name))));
  const claudeFiles = inProject(['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']);
  return [
    ...owned('managed', existing([child(host.managedFolder, 'CLAUDE.md')])),
    ...(readsUser
      ? [...owned('user', existing([child(userFolder, 'CLAUDE.md')])), ...rulesIn('user', userFolder)]
      : []),
    ...owned('project', claudeFiles.length > 0 ? claudeFiles : inProject(['AGENTS.md'])),
    ...folders.flatMap((folder) => rulesIn('project', child(folder, '.claude'))),
  ];
}

/** The CLAUDE.md files and unscoped rules that a session starts with, each followed by what it imports. */
export function instructionsOf(session: Session): Instructions[] {
  const { host, loader } = session.machine;
  const boundary = new Boundary(host);
  const seen = new Set<string>();
  const follow = (start: Start, file: string, hops: number, importedBy?: string): Instructions[] => {
    const real = host.realPath(file);
    if (seen.has(real)) return [];
    seen.add(real);
    const place = { file, isManaged: start.owner === 'managed', importedBy };
    const document = importedBy && boundary.leadsOut(file, importedBy) ? undefined : loader.markdown(file);
    if (!document || document.source.leadsOut) return [{ ...place, text: '', leadsOut: true }];
    const isAllowed = (it: string) =>
      start.owner === 'user' || isInside(it, session.cwd) || session.allowsExternalImports();
    const imports = hops < MOST_IMPORT_HOPS ? importsOf(document, host).filter(isAllowed) : [];
    const waits = start.isRule && document.fields.paths !== undefined;
    return [
      ...(waits ? [] : [{ ...place, text: textSent(document), leadsOut: false }]),
      ...imports.flatMap((it) => follow(start, it, hops + 1, file)),
    ];
  };
  return startingFiles(session).flatMap((start) => follow(start, start.file, 0));
}
