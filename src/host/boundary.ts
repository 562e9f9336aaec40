// A repository may come from anyone, and a link or path in it can name any file on the machine.

import path from 'node:path';
import { remember } from '../text/values.ts';
import { failed, type Host, type ReadFailure } from './host.ts';
import { listedHost } from './listed-host.ts';
import { ancestorsOf, child, isInside } from './paths.ts';

export const LEADS_OUT = 'it leads out of the repository';

/** git's own folder holds credentials, and is no part of what was checked out. */
const IN_GIT_FOLDER = /[\\/]\.git(?:[\\/]|$)/i;
const FROM_CLAUDE_FOLDER = /[\\/]\.claude(?:[\\/].*)?$/s;

export class Boundary {
  private readonly host: Host;
  private readonly rootsByFolder = new Map<string, string | undefined>();
  private readonly verdictsByFolder = new Map<string, boolean>();
  private readonly repositories = new Map<string, boolean>();
  private readonly realFolders = new Map<string, string>();

  constructor(host: Host) {
    this.host = host;
  }

  /** Whether `target`, which need not exist, is really outside the repository of the file that names it. */
  leadsOut(target: string, namedIn: string = target): boolean {
    return this.excludes(this.realPath(target), namedIn);
  }

  /** The same for a file that is known to be no link itself, without asking the disk about each. */
  folderLeadsOut(file: string, folder = path.dirname(file)): boolean {
    if (IN_GIT_FOLDER.test(file)) return this.leadsOut(file);
    return remember(this.verdictsByFolder, folder, () =>
      this.excludes(child(this.realFolder(folder), path.basename(file)), file),
    );
  }

  private excludes(real: string, namedIn: string): boolean {
    const root = this.rootOf(path.dirname(namedIn));
    if (root === undefined) return false;
    const realRoot = this.realFolder(root);
    if (!isInside(real, realRoot)) return true;
    return IN_GIT_FOLDER.test(real.slice(realRoot.length)) && !IN_GIT_FOLDER.test(namedIn.slice(root.length));
  }

  private realPath(target: string): string {
    const parent = path.dirname(target);
    if (parent === target || this.host.kindOf(target)) return this.host.realPath(target);
    return child(this.realFolder(parent), path.basename(target));
  }

  private realFolder(folder: string): string {
    return remember(this.realFolders, folder, () => this.realPath(folder));
  }

  /** Undefined for the user's and the organisation's own files, whose links they made themselves. */
  private rootOf(folder: string): string | undefined {
    return remember(this.rootsByFolder, folder, () => {
      const { cwd, home } = this.host;
      const ancestors = ancestorsOf(folder);
      const personal = ancestors.findIndex((it) => this.isPersonal(it));
      const isRepository = (it: string) =>
        remember(this.repositories, it, () => this.host.kindOf(child(it, '.git')) !== undefined);
      // The outermost, since a link can lead into another repository, `.git` and all.
      const outermostFirst = (personal < 0 ? ancestors : ancestors.slice(0, personal)).reverse();
      const own = outermostFirst.findLast((it) => isInside(cwd, it) && isRepository(it));
      const repository = own ?? outermostFirst.find(isRepository);
      if (repository) return repository;
      const above = ancestors[personal];
      const isProjectInHome = above === home && /^[^.]/.test(path.basename(outermostFirst[0] ?? ''));
      if (above && !isProjectInHome) return undefined;
      return outermostFirst.includes(cwd) && !isInside(home, cwd) ? cwd : folder.replace(FROM_CLAUDE_FOLDER, '');
    });
  }

  private isPersonal(folder: string): boolean {
    const { cwd, home, env, managedFolder } = this.host;
    const configFolder = env.CLAUDE_CONFIG_DIR && path.resolve(cwd, env.CLAUDE_CONFIG_DIR);
    return folder === home || folder === managedFolder || folder === configFolder;
  }
}

export interface Confinement {
  /** Folders outside the repository that something in it names. */
  foreignFolders?: readonly string[];
  /** Files whose text the user handed over, as from an editor. */
  given?: ReadonlyMap<string, unknown>;
}

/** The host for one run, in which a read that leads out of the repository fails. */
export function confinedHost(disk: Host, { foreignFolders = [], given }: Confinement = {}): Host {
  const base = listedHost(disk);
  const boundary = new Boundary(base);
  // Resolving a path costs more than reading the file, and a listing has already said whether there is any need.
  const withoutLinks = new Set<string>();
  const leadsOut = (file: string) => {
    if (foreignFolders.some((folder) => isInside(file, folder))) return true;
    const folder = file.slice(0, file.lastIndexOf(path.sep));
    return withoutLinks.has(folder) ? boundary.folderLeadsOut(file, folder) : boundary.leadsOut(file);
  };
  return {
    ...base,
    list(folder) {
      const entries = base.list(folder);
      if (!failed(entries) && !entries.some(({ kind }) => kind === 'link')) withoutLinks.add(folder);
      return entries;
    },
    read(file, byteLimit): Uint8Array | ReadFailure {
      const content = base.read(file, byteLimit);
      if (failed(content) || given?.has(file) || !leadsOut(file)) return content;
      return { failure: 'outside', detail: LEADS_OUT, withheld: content };
    },
  };
}
