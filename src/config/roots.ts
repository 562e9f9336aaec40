import path from 'node:path';
import type { Host } from '../host/host.ts';
import { ancestorsOf, isInside, relativeTo } from '../host/paths.ts';
import { repositoryRoot } from '../runtime/load/catalogue.ts';
import { remember } from '../text/values.ts';

/** What the paths and globs of a configuration are relative to. */
export class Roots {
  private readonly host: Host;
  readonly folder: string;
  /** One that is named, or that lies in no repository, serves whichever repository is checked. */
  private readonly isCentral: boolean;
  private readonly byPlace = new Map<string, string>();

  constructor(host: Host, folder: string, isNamed: boolean) {
    this.host = host;
    this.folder = folder;
    this.isCentral = isNamed || !repositoryRoot(host, folder);
  }

  /** The folder that globs start from for what is in `place`, beside the configuration's own. */
  rootFor(place: string): string {
    if (!this.isCentral) return this.folder;
    return remember(this.byPlace, place, () => {
      const root = repositoryRoot(this.host, place) ?? this.projectWithoutGit(place);
      return isInside(place, this.folder) && isInside(this.folder, root) ? this.folder : root;
    });
  }

  /** The relative paths by which a glob may name a file. */
  spellingsOf(file: string): string[] {
    const root = this.rootFor(path.dirname(file));
    return (root === this.folder ? [root] : [this.folder, root]).map((base) => relativeTo(base, file));
  }

  private projectWithoutGit(place: string): string {
    if (isInside(place, this.host.cwd)) return this.host.cwd;
    const configFolder = ancestorsOf(place).find((folder) => path.basename(folder) === '.claude');
    return configFolder ? path.dirname(configFolder) : place;
  }
}
