import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { codeIn } from './code-cache.ts';

interface Bundle {
  source: Buffer;
  script: Script;
  exports: object;
}

/** Loads the command's CommonJS bundles as `require` would, but with the code that the build compiled for them. */
export class Bundles {
  private readonly dist: string;
  /** By path from `dist`. */
  readonly loaded = new Map<string, Bundle>();

  constructor(dist: string) {
    this.dist = dist;
  }

  start(args: string[]): Promise<void> {
    return (this.load(join('cli', 'start.cjs')) as { start: Bundles['start'] }).start(args);
  }

  cacheFileOf(name: string): string {
    return join(this.dist, 'cache', `${name}.bin`);
  }

  private load(name: string): object {
    const known = this.loaded.get(name);
    if (known) return known.exports;
    const filename = join(this.dist, name);
    const source = readFileSync(filename);
    const script = new Script(`(function (exports, require, __filename) {${source}\n})`, {
      filename,
      cachedData: this.cachedCode(name, source),
    });
    const exports = {};
    this.loaded.set(name, { source, script, exports });
    script.runInThisContext()(exports, (specifier: string) => this.require(specifier, name), filename);
    return exports;
  }

  private require(specifier: string, from: string): unknown {
    if (specifier.startsWith('#lazy/')) return this.load(join(`${specifier.slice(1)}.cjs`));
    return specifier.startsWith('.') ? this.load(join(dirname(from), specifier)) : require(specifier);
  }

  private cachedCode(name: string, source: Buffer): Buffer | undefined {
    try {
      return codeIn(this.cacheFileOf(name), source);
    } catch {
      return undefined;
    }
  }
}
