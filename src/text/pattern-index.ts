import { groupBy, remember } from './values.ts';

export interface Pattern {
  /** Texts that everything it matches must contain. */
  literals: string[];
}

interface TrieNode<Item> {
  next: Map<string, TrieNode<Item>>;
  items: Item[];
}

const newNode = <Item>(): TrieNode<Item> => ({ next: new Map(), items: [] });

/** Gives the few patterns that may match a text, however many there are. Each is filed under its rarest literal. */
export function patternIndex<Item extends Pattern>(patterns: readonly Item[]): (text: string) => Item[] {
  const uses = groupBy(
    patterns.flatMap(({ literals }) => literals),
    (literal) => literal,
  );
  const timesUsed = (literal: string) => uses.get(literal)?.length ?? 0;
  const root = newNode<Item>();
  for (const pattern of patterns) {
    const [rarest = ''] = pattern.literals.toSorted((a, b) => timesUsed(a) - timesUsed(b) || b.length - a.length);
    let node = root;
    for (const unit of rarest.split('')) node = remember(node.next, unit, newNode<Item>);
    node.items.push(pattern);
  }
  return (text) => {
    const found = new Set(root.items);
    for (let start = 0; start < text.length; start++) {
      let node: TrieNode<Item> | undefined = root;
      for (let at = start; node && at < text.length; at++) {
        node = node.next.get(text.charAt(at));
        if (node?.items.length) for (const item of node.items) found.add(item);
      }
    }
    return [...found];
  };
}
