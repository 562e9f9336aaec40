import type { JsonDocument } from '../../parse/json.ts';
import type { Locatable } from '../../parse/place.ts';
import type { Caller } from './reference.ts';

/** A file whose references cannot be known. */
export type UnreadCaller =
  | { cause: 'utf-16' | 'too-large'; document: Locatable }
  | { cause: 'unreadable'; document: Locatable; detail: string }
  | { cause: 'not-json'; document: JsonDocument };

const UTF_16_MARKS = ['fffe', 'feff'];

export function whyUnread(caller: Caller): UnreadCaller | undefined {
  if (caller.kind === 'agent') return undefined;
  if ('json' in caller) {
    const { document, unreadable } = caller.json;
    if (unreadable) return { cause: 'unreadable', document, detail: unreadable };
    return document.value === undefined ? { cause: 'not-json', document } : undefined;
  }
  const opening = caller.file.bytes()?.toString('hex', 0, 2);
  if (opening !== undefined && !UTF_16_MARKS.includes(opening)) return undefined;
  const document = caller.file.document();
  if (document.fault?.kind === 'unreadable') return { cause: 'unreadable', document, detail: document.fault.detail };
  return { cause: opening ? 'utf-16' : 'too-large', document };
}

/** To follow "This file". */
export function describeUnread(unread: UnreadCaller): string {
  switch (unread.cause) {
    case 'not-json':
      return `is not valid JSON (${unread.document.syntaxError().reason})`;
    case 'utf-16':
      return 'is saved as UTF-16';
    case 'too-large':
      return 'is larger than 1 MiB';
    case 'unreadable':
      return `cannot be read (${unread.detail})`;
  }
}
