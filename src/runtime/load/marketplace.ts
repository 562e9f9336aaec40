import path from 'node:path';
import { entriesOf, type Host } from '../../host/host.ts';
import { isInside } from '../../host/paths.ts';
import { asOnDisk } from '../../host/spelling.ts';
import type { JsonDocument } from '../../parse/json.ts';
import { type SchemaIssue, validate } from '../../spec/validate.ts';
import { isRecord, isString, once, remember } from '../../text/values.ts';
import type { ContextFile } from './loader.ts';

/** Why an entry cannot be installed. */
export type ListingFault =
  | { kind: 'invalid'; issue: SchemaIssue }
  /** An earlier entry has its name. */
  | { kind: 'repeated' }
  /** A one-word source, in a marketplace without `metadata.pluginRoot`. */
  | { kind: 'bare-source' }
  | { kind: 'outside' }
  | { kind: 'missing-source' };

/** A plugin's entry in a marketplace, which can say all that a manifest can. */
export interface Listing {
  document: JsonDocument;
  index: number;
  entry: Record<string, unknown>;
  /** The folder that `source` names; undefined when the plugin is fetched from elsewhere. */
  root?: string;
  fault?: ListingFault;
}

/** A `marketplace.json`. A large one lists hundreds of plugins, so each entry is judged when it is asked for. */
export class Marketplace {
  private readonly host: Host;
  /** What relative sources start from. */
  readonly folder: string;
  readonly file: ContextFile;
  private readonly entries: unknown[];
  private readonly fields: Record<string, unknown>;
  private readonly listings = new Map<number, Listing>();

  private readonly indexByName = once(
    () => new Map(this.entries.map((entry, index) => [isRecord(entry) && entry.name, index] as const).reverse()),
  );

  constructor(host: Host, folder: string, file: ContextFile) {
    this.host = host;
    this.folder = folder;
    this.file = file;
    this.fields = isRecord(file.document.value) ? file.document.value : {};
    this.entries = Array.isArray(this.fields.plugins) ? this.fields.plugins : [];
  }

  get name(): string | undefined {
    return isString(this.fields.name) ? this.fields.name : undefined;
  }

  /** Where a one-word source is looked for. */
  get pluginRoot(): string | undefined {
    const { metadata } = this.fields;
    return isRecord(metadata) && isString(metadata.pluginRoot) ? metadata.pluginRoot : undefined;
  }

  all(): Listing[] {
    return this.entries.map((_, index) => this.at(index));
  }

  find(name: string): Listing | undefined {
    const index = this.indexByName().get(name);
    return index === undefined ? undefined : this.at(index);
  }

  /** The names of the folders where a listing's is meant to be. */
  foldersBeside({ root }: Listing): string[] {
    const entries = root === undefined ? [] : entriesOf(this.host, path.dirname(root));
    return entries.filter(({ kind }) => kind !== 'file').map(({ name }) => name);
  }

  private at(index: number): Listing {
    return remember(this.listings, index, () => {
      const value = this.entries[index];
      const entry = isRecord(value) ? value : {};
      const [issue] = validate('marketplaceEntry', value);
      const { root, fault } = isString(entry.source) ? this.locate(entry.source) : { root: undefined };
      const listing: Listing = { document: this.file.document, index, entry, root, fault };
      if (issue) listing.fault = { kind: 'invalid', issue };
      else if (this.indexByName().get(entry.name) !== index) listing.fault = { kind: 'repeated' };
      return listing;
    });
  }

  private locate(source: string): Pick<Listing, 'root' | 'fault'> {
    const isBare = source !== '.' && !source.startsWith('./');
    const root = asOnDisk(this.host, path.resolve(this.folder, (isBare && this.pluginRoot) || '.', source));
    if (!isInside(root, this.folder)) return { fault: { kind: 'outside' } };
    if (isBare && this.pluginRoot === undefined) return { root, fault: { kind: 'bare-source' } };
    return this.host.kindOf(root) === 'folder' ? { root } : { root, fault: { kind: 'missing-source' } };
  }
}
