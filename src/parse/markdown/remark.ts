import type { Nodes, Root } from 'mdast';
import { library } from '../../lazy/load.ts';
import { LIMITS } from '../../spec/limits.ts';
import { contains } from '../../text/range.ts';
import type { Markup } from './plain.ts';

/** remark's time grows steeply with nesting, and no real sentence starts or nests like this. */
const PATHOLOGICAL = /^(?:[ \t]*(?:[-*+>]|\d{1,9}[.)])){12}|(?:[[*_<(!]\s?){24}/m;

/** remark, within the limits for one file. */
export class BoundedRemark {
  private allowance: number = LIMITS.markdownPerFile;

  parse(text: string): Root | undefined {
    if (text.length > Math.min(this.allowance, LIMITS.markdownAtOnce) || PATHOLOGICAL.test(text)) return undefined;
    this.allowance -= text.length;
    return library('markdown').markdown.parse(text);
  }
}

export const childAt = (node: Nodes, offset: number): Nodes | undefined =>
  ('children' in node ? node.children : []).find(({ position }) =>
    contains({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 }, offset),
  );

export function markupAt(node: Nodes | undefined, offset: number): Markup | undefined {
  if (node?.type === 'link' || node?.type === 'image' || node?.type === 'definition') return 'link';
  return node?.type === 'text' ? 'text' : node && markupAt(childAt(node, offset), offset);
}
