import { lastAtOrBefore, type Range } from './range.ts';

export interface Edit extends Range {
  text: string;
}

export const replace = ({ start, end }: Range, text: string): Edit => ({ start, end, text });
export const remove = (range: Range): Edit => replace(range, '');
export const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

const inOrder = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of inOrder(edits)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** Maps an offset in the edited text back to the original. Offsets inside new text stay inside what it replaced. */
export function offsetsBefore(edits: readonly Edit[]): (offset: number) => number {
  const sorted = inOrder(edits);
  let growth = 0;
  const editedStarts = sorted.map((edit) => {
    const start = edit.start + growth;
    growth += edit.text.length - (edit.end - edit.start);
    return start;
  });
  return (offset) => {
    const index = lastAtOrBefore(editedStarts, offset);
    const edit = sorted[index];
    if (!edit) return offset;
    const into = offset - (editedStarts[index] as number);
    return into < edit.text.length ? Math.min(edit.start + into, edit.end) : edit.end + into - edit.text.length;
  };
}
