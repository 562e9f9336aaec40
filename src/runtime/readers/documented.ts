import type { Grant, Reader } from './reader.ts';
import { isFlaw, nameIn, strictHeader } from './strict-header.ts';

/** For a program that was read about and not run: only a well-formed file directly in its folder is known to load. */
export const readAsDocumented =
  (grant: (fields: Record<string, unknown>) => Grant): Reader['read'] =>
  (document, steps) => {
    const header = strictHeader(document);
    const name = nameIn(isFlaw(header) ? document.fields : header.fields, steps.at(-1) as string);
    if (isFlaw(header)) return { name, status: 'open', question: 'header' };
    if (steps.length > 1) return { name, status: 'open', question: 'subfolder' };
    return { name, status: 'loads', grant: () => grant(header.fields) };
  };
