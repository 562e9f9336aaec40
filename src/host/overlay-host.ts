import path from 'node:path';
import { groupBy } from '../text/values.js';
import { entriesOf, type FolderEntry, type Host, within } from './host.js';
import { ancestorsOf } from './paths.js';

/** The host with some files replaced or added: unsaved buffers, and fixes not yet written. */
export function overlayHost(base: Host, files: ReadonlyMap<string, Uint8Array>): Host {
  const added = new Map<string, 'file' | 'folder'>();
  for (const file of files.keys()) {
    for (const step of ancestorsOf(file)) {
      if (added.has(step) || base.kindOf(step)) break;
      added.set(step, step === file ? 'file' : 'folder');
    }
  }
  const addedIn = groupBy(added, ([entry]) => path.dirname(entry));
  return {
    ...base,
    read(file, byteLimit, use) {
      const bytes = files.get(file);
      return bytes ? within(bytes, byteLimit) : base.read(file, byteLimit, use);
    },
    list(folder) {
      const extra = addedIn.get(folder)?.map(([entry, kind]): FolderEntry => ({ name: path.basename(entry), kind }));
      return extra ? [...entriesOf(base, folder), ...extra] : base.list(folder);
    },
    kindOf: (entry) => added.get(entry) ?? base.kindOf(entry),
  };
}
