import path from 'node:path';
import type { Host } from '../../host/host.ts';
import { isInside } from '../../host/paths.ts';
import { remember } from '../../text/values.ts';
import type { AgentTree } from '../load/tree.ts';

const pathsByTree = new WeakMap<AgentTree, Set<string>>();

/** The paths of a tree's files, and of the folders that hold them. */
export function pathsOf(tree: AgentTree): Set<string> {
  return remember(pathsByTree, tree, () => {
    const { definitions, strays } = tree.content();
    const paths = [...definitions, ...strays].map((it) => it.path);
    return new Set([...paths, ...paths.map((file) => path.dirname(file)).filter((folder) => folder !== tree.root)]);
  });
}

/** A tree has each file once, though links may give it more names. */
export function pathAmong(host: Host, trees: AgentTree[], file: string): string {
  if (trees.some((tree) => pathsOf(tree).has(file)) || !host.kindOf(file)) return file;
  const real = host.realPath(file);
  const [first] = trees.flatMap((tree) => {
    const root = host.realPath(tree.root);
    const known = tree.content().linked.get(real) ?? (isInside(real, root) ? tree.root + real.slice(root.length) : '');
    return pathsOf(tree).has(known) ? known : [];
  });
  return first ?? file;
}
