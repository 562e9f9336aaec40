import { groupBy, once } from '../../text/values.ts';
import type { Definition } from '../load/definition.ts';
import type { AgentTree } from '../load/tree.ts';

/** A definition that loads, and so lays claim to its id. */
export interface Claim {
  definition: Definition;
  tree: AgentTree;
}

/** An id without its plugin's prefix. */
export const bareName = (id: string): string => id.slice(id.lastIndexOf(':') + 1);

/** The one place that decides who answers to a name. */
export class Names {
  readonly outsidePlugins: readonly AgentTree[];
  private readonly inPlugins: () => readonly AgentTree[];
  /** A plugin's ids start with its name, so no plugin is read for an id that cannot be its own. */
  private readonly byPlugin = once(() => groupBy(this.inPlugins(), ({ plugin }) => plugin?.name.split(':', 1)[0]));

  /** The trees that compete, highest precedence first. */
  constructor(outsidePlugins: readonly AgentTree[], inPlugins: () => readonly AgentTree[] = () => []) {
    this.outsidePlugins = outsidePlugins;
    this.inPlugins = inPlugins;
  }

  get trees(): AgentTree[] {
    return [...this.outsidePlugins, ...this.inPlugins()];
  }

  has(tree: AgentTree): boolean {
    return this.outsidePlugins.includes(tree) || (tree.plugin !== undefined && this.inPlugins().includes(tree));
  }

  /** Each tree's first claim to an id. The first of all wins, and hides the rest. */
  claims(id: string): Claim[] {
    const colon = id.indexOf(':');
    const { outsidePlugins } = this;
    const rivals = colon < 0 ? outsidePlugins : [...outsidePlugins, ...(this.byPlugin().get(id.slice(0, colon)) ?? [])];
    const claims: Claim[] = [];
    for (const tree of rivals) {
      const definition = tree.byId().get(id)?.[0];
      if (definition) claims.push({ definition, tree });
    }
    return claims;
  }

  winner(id: string): Claim | undefined {
    return this.claims(id)[0];
  }

  /** For the ids in some of the trees, or in all. */
  winners(trees: readonly AgentTree[] = this.trees): Claim[] {
    const ids = new Set<string>();
    for (const tree of new Set(trees)) for (const id of tree.byId().keys()) ids.add(id);
    return [...ids].map((id) => this.winner(id)).filter((claim) => claim !== undefined);
  }
}
