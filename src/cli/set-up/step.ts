import { isUtf8 } from 'node:buffer';
import { failed, type Host } from '../../host/host.ts';
import { relativeTo } from '../../host/paths.ts';
import { repositoryRoot } from '../../runtime/load/catalogue.ts';
import { LIMITS } from '../../spec/limits.ts';
import { UsageError } from '../../text/usage-error.ts';

/** One file that `init` sets up. */
export interface Step {
  file: string;
  /** Undefined leaves the file as it is. */
  text?: string;
  mode?: number;
  /** More files that it needs, by path. */
  companions?: Map<string, string>;
  note: string;
}

export const projectRoot = (host: Host): string => repositoryRoot(host, host.cwd) ?? host.cwd;

export const leftAlone = (host: Host, file: string, why: string, advice = ''): UsageError =>
  new UsageError(`${relativeTo(host.cwd, file)} ${why}, so it was left alone. ${advice}`.trim());

/** Exactly as it is on disk, a byte-order mark included. */
export function existingText(host: Host, file: string): string | undefined {
  if (!host.kindOf(file)) return undefined;
  const bytes = host.read(file, LIMITS.contextFileBytes);
  if (failed(bytes)) throw leftAlone(host, file, `cannot be read (${bytes.detail})`);
  if (!isUtf8(bytes)) throw leftAlone(host, file, 'cannot be read as UTF-8 text');
  return Buffer.from(bytes).toString();
}

/** A file's text with `edit` applied behind any byte-order mark. Undefined when `edit` gives that. */
export function editedText(host: Host, file: string, edit: (text: string) => string | undefined): string | undefined {
  const [, mark = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(existingText(host, file) ?? '') ?? [];
  const edited = edit(text);
  return edited && mark + edited;
}
