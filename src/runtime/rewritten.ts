import { parseDocument } from '../parse/document.ts';
import { remember } from '../text/values.ts';
import { type Definition, defineAgent } from './load/definition.ts';
import { AgentTree } from './load/tree.ts';
import type { Workspace } from './workspace.ts';

/**
 * The workspace's agents as they would be with other text in some files, read from no disk. Each is set among its
 * own tree's, and the sessions stay as they were, so it serves to check those agents and nothing else.
 */
export function withAgentsRewritten(workspace: Workspace, texts: ReadonlyMap<string, Uint8Array>): Workspace {
  const definitions = new Map<Definition, Definition>();
  const rewritten = (old: Definition): Definition => {
    const { path, origin } = old;
    const text = texts.get(path);
    return text && origin ? remember(definitions, old, () => defineAgent(parseDocument(path, text), origin)) : old;
  };
  const trees = new Map<AgentTree, AgentTree>();
  const treeFor = ({ scope, root, content, plugin, isLoose }: AgentTree) =>
    new AgentTree(
      scope,
      root,
      () => ({ ...content(), definitions: content().definitions.map(rewritten) }),
      plugin,
      isLoose,
    );
  return {
    ...workspace,
    subjects: new Map(),
    departures: () => [],
    agents: workspace.agents.map(({ definition, tree, session }) => ({
      definition: rewritten(definition),
      tree: remember(trees, tree, () => treeFor(tree)),
      session,
    })),
  };
}
