import path from 'node:path';
import { child, isInside } from '../../host/paths.ts';
import { asOnDisk, childOnDisk } from '../../host/spelling.ts';
import type { JsonDocument } from '../../parse/json.ts';
import { asList, isRecord, isString, once, type ValuePath } from '../../text/values.ts';
import type { ContextFile, Loader } from './loader.ts';
import type { Listing } from './marketplace.ts';
import type { PluginFault } from './skip.ts';

export const MANIFEST_FOLDER = '.claude-plugin';

/** All that a marketplace entry can add to a plugin that has a manifest. */
const COMPONENTS = ['agents', 'skills', 'commands', 'hooks', 'outputStyles', 'themes'];

/** The file that holds each kind of configuration, besides any that the plugin names. */
const USUAL_FILES = { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json', lspServers: '.lsp.json' };

export const componentsIn = ({ entry }: Listing): string[] => COMPONENTS.filter((key) => entry[key] !== undefined);

/** A value, and where it is written. */
export interface Declared<Value = unknown> {
  document: JsonDocument;
  path: ValuePath;
  value: Value;
}

/** One item of `agents` in a manifest or listing. */
export interface ManifestEntry extends Declared {
  text: string;
  file: string;
  /** `malformed` stops the whole plugin from loading; the others lose only this entry. */
  fault?: 'malformed' | 'outside' | 'missing';
}

export interface Dependency extends Declared {
  name: string;
  /** Undefined for the plugin's own. */
  marketplace?: string;
  /** A semver range. */
  range?: string;
}

/** What a plugin's manifest and marketplace entry declare. Nothing else is read before it is asked for. */
export class Plugin {
  private readonly loader: Loader;
  readonly root: string;
  readonly listing?: Listing;
  readonly name: string;
  readonly manifest?: ContextFile;
  private spelledAgentsFolder?: string;

  readonly entries = once(() => this.declared('agents').map((item) => this.manifestEntry(item)));

  readonly fault = once((): PluginFault | undefined => {
    const { manifest, listing } = this;
    if (manifest && !manifest.value) return 'invalid-manifest';
    if (listing?.fault) return 'invalid-listing';
    if (this.entries().some(({ fault }) => fault === 'malformed')) return 'invalid-agents';
    return manifest && listing?.entry.strict === false && componentsIn(listing).length > 0
      ? 'two-manifests'
      : undefined;
  });

  constructor(loader: Loader, root: string, listing?: Listing) {
    this.loader = loader;
    this.root = root;
    this.listing = listing;
    this.manifest = loader.json(child(child(root, MANIFEST_FOLDER), 'plugin.json'), 'manifest');
    const declared = this.manifest?.document.value;
    this.name = [isRecord(declared) && declared.name, listing?.entry.name].find(isString) ?? path.basename(root);
  }

  get agentsFolder(): string {
    this.spelledAgentsFolder ??= childOnDisk(this.loader.host, this.root, 'agents');
    return this.spelledAgentsFolder;
  }

  /** Only the manifest's `agents` replaces the folder; an entry's adds to it. */
  get loadsAgentsFolder(): boolean {
    return this.manifest?.value?.agents === undefined;
  }

  get version(): string | undefined {
    return [this.manifest?.value?.version, this.listing?.entry.version].find(isString);
  }

  /** The items that the manifest and the listing give for a key such as `skills`. */
  declared(key: string): Declared[] {
    const { manifest, listing } = this;
    const items = (document: JsonDocument, at: ValuePath, all: unknown): Declared[] =>
      asList(all).map((value, index) => ({ document, path: Array.isArray(all) ? [...at, index] : at, value }));
    return [
      ...(manifest ? items(manifest.document, [key], manifest.value?.[key]) : []),
      ...(listing && (!manifest || COMPONENTS.includes(key))
        ? items(listing.document, ['plugins', listing.index, key], listing.entry[key])
        : []),
    ];
  }

  /** The places in the plugin that a key such as `skills` names. */
  paths(key: string): string[] {
    return this.declared(key)
      .flatMap(({ value }) => (isString(value) ? path.resolve(this.root, value) : []))
      .filter((place) => isInside(place, this.root));
  }

  /** The JSON files that hold the plugin's hooks or servers. */
  files(key: keyof typeof USUAL_FILES): ContextFile[] {
    const named = this.paths(key).filter((file) => file.endsWith('.json'));
    const files = new Set([path.join(this.root, USUAL_FILES[key]), ...named]);
    return [...files].flatMap((file) => this.loader.json(file) ?? []);
  }

  /** Its maps of hooks by event, or of servers by name, from files and inline. A file need not wrap them in the key. */
  maps(key: keyof typeof USUAL_FILES): Declared<Record<string, unknown>>[] {
    const inFiles = this.files(key).map(({ document, value }) =>
      value?.[key] === undefined ? { document, path: [], value } : { document, path: [key], value: value[key] },
    );
    return [...inFiles, ...this.declared(key)].filter((map): map is Declared<Record<string, unknown>> =>
      isRecord(map.value),
    );
  }

  hasLanguageServer(): boolean {
    return this.maps('lspServers').some(({ value }) => Object.keys(value).length > 0);
  }

  dependencies(): Dependency[] {
    return this.declared('dependencies').flatMap((declared) => {
      const { value } = declared;
      const fields = isRecord(value) ? value : { name: value };
      if (!isString(fields.name)) return [];
      const [name = '', qualifier] = fields.name.split('@');
      const [marketplace, range] = [fields.marketplace ?? qualifier, fields.version].map((it) =>
        isString(it) ? it : undefined,
      );
      return { ...declared, name, marketplace, range };
    });
  }

  /** The agent that the plugin's own settings start every session as. */
  mainAgent(): string | undefined {
    const file = this.loader.json(child(this.root, 'settings.json'));
    const settings = [file?.value, ...this.declared('settings').map(({ value }) => value)];
    return settings.map((it) => isRecord(it) && it.agent).find(isString);
  }

  private manifestEntry(item: Declared): ManifestEntry {
    const text = isString(item.value) ? item.value : JSON.stringify(item.value);
    const file = asOnDisk(this.loader.host, path.resolve(this.root, text));
    const entry: ManifestEntry = { ...item, text, file };
    if (!text.startsWith('./') || !text.endsWith('.md')) entry.fault = 'malformed';
    else if (!isInside(file, this.root)) entry.fault = 'outside';
    else if (this.loader.host.kindOf(file) !== 'file') entry.fault = 'missing';
    return entry;
  }
}
