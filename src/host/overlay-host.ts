import path from 'node:path';
import { groupBy, once } from '../text/values.ts';
import { entriesOf, type FolderEntry, failed, type Host, MISSING, within } from './host.ts';
import { ancestorsOf } from './paths.ts';

const LARGEST_LINKED = 1024 * 1024;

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
  // Through a link, a replaced file has other names. Resolving every path is slow, so only files of its size are tried.
  const sizesOnDisk = new Set(
    [...files.keys()].map((file) => {
      const bytes = base.read(file, LARGEST_LINKED);
      return failed(bytes) ? undefined : bytes.length;
    }),
  );
  const byRealPath = once(() => new Map([...files].map(([file, bytes]) => [base.realPath(file), bytes])));
  return {
    ...base,
    read(file, byteLimit) {
      const own = files.get(file);
      if (own) return within(own, byteLimit);
      const onDisk = base.read(file, byteLimit);
      const linked = !failed(onDisk) && sizesOnDisk.has(onDisk.length) && byRealPath().get(base.realPath(file));
      return linked ? within(linked, byteLimit) : onDisk;
    },
    list(folder) {
      const extra = addedIn.get(folder)?.map(([entry, kind]): FolderEntry => ({ name: path.basename(entry), kind }));
      return extra ? [...entriesOf(base, folder), ...extra] : base.list(folder);
    },
    kindOf: (entry) => added.get(entry) ?? base.kindOf(entry),
    isReadOnly: (file) => !files.has(file) && base.isReadOnly?.(file) === true,
  };
}

/** The host as it would be once a file is moved away. */
export function hostWithout(base: Host, gone: string): Host {
  return {
    ...base,
    read: (file, byteLimit) => (file === gone ? MISSING : base.read(file, byteLimit)),
    list: (folder) =>
      folder === path.dirname(gone)
        ? entriesOf(base, folder).filter(({ name }) => name !== path.basename(gone))
        : base.list(folder),
    kindOf: (entry) => (entry === gone ? undefined : base.kindOf(entry)),
  };
}
