import path from 'node:path';
import { type FolderEntry, type Host, MISSING, type ReadFailure } from './host.ts';
import { child, isInside } from './paths.ts';

export type TreeLeaf =
  | { kind: 'file'; isExecutable?: boolean; read(byteLimit: number): Uint8Array | ReadFailure }
  | { kind: 'link'; target(): string }
  /** This path, and all below it, is whatever the base host has there. */
  | { kind: 'base' };

type TreeFolder = { kind: 'folder'; children: Map<string, TreeNode> };
type TreeNode = TreeLeaf | TreeFolder;

const MOST_LINKS = 40;
const BASE: TreeNode = { kind: 'base' };

function buildTree(leaves: Iterable<[string, TreeLeaf]>): TreeFolder {
  const top: TreeFolder = { kind: 'folder', children: new Map() };
  for (const [file, leaf] of leaves) {
    const names = file.split('/');
    const last = names.pop() as string;
    let folder: TreeNode = top;
    for (const name of names) {
      if (folder.kind !== 'folder') break;
      if (!folder.children.has(name)) folder.children.set(name, { kind: 'folder', children: new Map() });
      folder = folder.children.get(name) as TreeNode;
    }
    if (folder.kind === 'folder' && !folder.children.has(last)) folder.children.set(last, leaf);
  }
  return top;
}

/** The host with everything under `root` replaced by `leaves`, whose paths are relative and use `/`. */
export function treeHost(base: Host, root: string, leaves: Iterable<[string, TreeLeaf]>): Host {
  const top = buildTree(leaves);

  function find(file: string, linksFollowed = 0): { node?: TreeNode; real: string } {
    if (!isInside(file, root)) return { node: BASE, real: file };
    const names = file.slice(root.length).split(path.sep).filter(Boolean);
    let node: TreeNode | undefined = top;
    let folder = root;
    for (const [index, name] of names.entries()) {
      node = node?.kind === 'folder' ? node.children.get(name) : undefined;
      if (node?.kind === 'base') break;
      if (node?.kind === 'link') {
        if (linksFollowed === MOST_LINKS) return { real: file };
        return find(path.resolve(folder, node.target(), ...names.slice(index + 1)), linksFollowed + 1);
      }
      folder = child(folder, name);
    }
    return { node, real: file };
  }

  return {
    ...base,
    read(file, byteLimit) {
      const { node, real } = find(file);
      if (node?.kind === 'base') return base.read(real, byteLimit);
      return node?.kind === 'file' ? node.read(byteLimit) : MISSING;
    },
    list(folder) {
      const { node, real } = find(folder);
      if (node?.kind === 'base') return base.list(real);
      if (node?.kind !== 'folder') return MISSING;
      return [...node.children].map(([name, { kind }]): FolderEntry => {
        return { name, kind: kind === 'base' ? (base.kindOf(child(real, name)) ?? 'link') : kind };
      });
    },
    kindOf(file) {
      const { node, real } = find(file);
      if (node?.kind === 'base') return base.kindOf(real);
      return node?.kind === 'link' ? undefined : node?.kind;
    },
    isExecutable(file) {
      const { node, real } = find(file);
      return node?.kind === 'base' ? base.isExecutable?.(real) : node?.kind === 'file' ? node.isExecutable : undefined;
    },
    realPath(file) {
      const { node, real } = find(file);
      return node?.kind === 'base' ? base.realPath(real) : node ? real : file;
    },
  };
}
