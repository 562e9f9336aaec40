import path from 'node:path';
import { type Config, type ConfigRequest, loadConfig } from '../config/config.ts';
import { Boundary, confinedHost } from '../host/boundary.ts';
import type { Host } from '../host/host.ts';
import { nodeHost } from '../host/node-host.ts';
import { overlayHost } from '../host/overlay-host.ts';
import { isInside } from '../host/paths.ts';
import { resolvePath, withRealFolders } from '../host/spelling.ts';
import type { DefinitionCache } from '../runtime/load/loader.ts';
import { type Commit, openWorkspace, type Workspace, type WorkspaceRequest } from '../runtime/workspace.ts';
import type { World } from '../runtime/world.ts';
import { UsageError } from '../text/usage-error.ts';

/** What to look at, and how Claude Code would be started there. */
export interface Options extends World, ConfigRequest {
  /** `process.cwd()` when left out. */
  cwd?: string;
  /** `process.env` when left out. */
  env?: Host['env'];
  /** Stands in for the machine; `cwd` and `env` are then its own. */
  host?: Host;
  /** Files, folders and globs. When left out, every agent of the repository. */
  paths?: readonly string[];
  /** Pass over named files that are not where agents are kept, as a git hook should. */
  skipUnrelated?: boolean;
  /** Set by `aboutStaged`. */
  commit?: Commit;
  /** Text to use in place of files on disk, by path. They need not exist. */
  unsaved?: Record<string, string | Uint8Array>;
  /** Lets repeated analyses of a `snapshotHost` parse only what changed. */
  cache?: DefinitionCache;
}

/** For an editor's buffer or a hook, where findings and fixes must be that file's alone, even with `--user`. */
export const aboutOneFile = (options: Options, file: string): Options => ({
  ...options,
  paths: [file],
  user: options.user === false ? false : undefined,
});

/** The machine and configuration of one run. */
export interface Project {
  host: Host;
  config: Config;
  /** Reads the workspace; `changes` can swap in another state of the disk. */
  open(changes?: Partial<WorkspaceRequest>): Workspace;
}

export function diskOf(options: Options): Host {
  const disk = options.host ? withRealFolders(options.host) : nodeHost(path.resolve(options.cwd ?? '.'), options.env);
  if (disk.kindOf(disk.cwd) !== 'folder') throw new UsageError(`${disk.cwd} is not a folder.`);
  return disk;
}

export function openProject(options: Options): Project {
  const disk = diskOf(options);
  const unsaved = Object.entries(options.unsaved ?? {}).map(([file, content]): [string, Uint8Array] => [
    resolvePath(disk, file),
    typeof content === 'string' ? Buffer.from(content) : content,
  ]);
  const given = new Map(unsaved);
  const edited = given.size > 0 ? overlayHost(disk, given) : disk;
  const host = confinedHost(edited, { given });

  // An editor may be started anywhere, so a path outside the working directory brings its own configuration.
  const first = resolvePath(host, options.paths?.[0] ?? '.');
  const config = loadConfig(host, options, isInside(first, host.cwd) || isInside(host.cwd, first) ? host.cwd : first);
  const { paths, skipUnrelated, commit, cache } = options;
  const { known, agentFolders, exclusionOf, isPruned, isConfiguration } = config;
  const foreignFolders = options.config
    ? []
    : agentFolders.map((it) => it.path).filter((folder) => new Boundary(disk).leadsOut(folder, config.file));
  return {
    host,
    config,
    open: (changes) =>
      openWorkspace({
        cache,
        paths,
        skipUnrelated,
        commit,
        isConfiguration,
        world: options,
        known,
        agentFolders,
        exclusionOf,
        isPruned,
        ...changes,
        host: confinedHost(changes?.host ?? edited, { given, foreignFolders }),
      }),
  };
}
