import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { aboutOneFile, type Options } from '../engine/project.ts';
import type { Host } from '../host/host.ts';
import { ancestorsOf, isInside } from '../host/paths.ts';
import { snapshotHost } from '../host/snapshot-host.ts';
import { type WatchedHost, watchedHost } from '../host/watched-host.ts';
import { repositoryRoot } from '../runtime/load/catalogue.ts';
import type { DefinitionCache } from '../runtime/load/loader.ts';
import { asList, remember } from '../text/values.ts';
import { View } from './view.ts';

export function pathOfUri(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The editor's view of the world: a snapshot of the disk, with the open buffers over it. */
export class Buffers {
  private readonly options: Options & { host: Host };
  private readonly open: () => TextDocument[];
  private readonly onDiskChange: () => void;
  folders: string[] = [];
  /** By the folder that Claude Code is taken to start in. */
  private readonly disks = new Map<string, WatchedHost>();
  private readonly views = new Map<TextDocument, View>();
  private readonly cache: DefinitionCache = new WeakMap();
  private readonly bytes = new WeakMap<TextDocument, { text: string; bytes: Uint8Array }>();

  constructor(options: Options & { host: Host }, open: () => TextDocument[], onDiskChange: () => void) {
    this.options = options;
    this.open = open;
    this.onDiskChange = onDiskChange;
  }

  forgetViews(): void {
    this.views.clear();
  }

  forgetDisk(): void {
    for (const disk of this.disks.values()) disk.close();
    this.disks.clear();
    this.forgetViews();
  }

  /** Undefined when the buffer is not a file. */
  viewOf(document: TextDocument): View | undefined {
    const file = pathOfUri(document.uri);
    if (!file) return undefined;
    return remember(this.views, document, () => {
      const unsaved = Object.fromEntries(
        this.open().flatMap((it) => asList(pathOfUri(it.uri)).map((open) => [open, this.bytesOf(it)])),
      );
      const host = this.diskFrom(this.startFor(path.dirname(file)));
      return new View(document, file, { ...aboutOneFile(this.options, file), host, unsaved, cache: this.cache });
    });
  }

  private startFor(folder: string): string {
    const { host } = this.options;
    const existing = ancestorsOf(folder).filter((it) => host.kindOf(it) === 'folder');
    const opened = existing.find((it) => this.folders.some((root) => isInside(it, root) && isInside(root, it)));
    return opened ?? repositoryRoot(host, folder) ?? existing[0] ?? folder;
  }

  private diskFrom(cwd: string): Host {
    return remember(this.disks, cwd, () => {
      const { host, close } = watchedHost({ ...this.options.host, cwd }, this.onDiskChange);
      return { host: snapshotHost(host), close };
    }).host;
  }

  /** The same bytes for the same text, so that only the buffer being typed in is parsed again. */
  private bytesOf(document: TextDocument): Uint8Array {
    const [known, text] = [this.bytes.get(document), document.getText()];
    if (known?.text === text) return known.bytes;
    const bytes = Buffer.from(text);
    this.bytes.set(document, { text, bytes });
    return bytes;
  }
}
