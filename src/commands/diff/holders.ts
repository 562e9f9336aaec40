import type { Agent } from '../../runtime/agent.ts';
import { parseMcpName } from '../../runtime/context/servers.ts';
import { withinReach } from '../../runtime/resolve/tools.ts';
import { groupBy, once, remember } from '../../text/values.ts';
import { withMostTools } from './tools.ts';

/** Which agents a change to what they share affects. Agents with the same tools are looked at together. */
export class Holders {
  private readonly agents: () => Agent[];
  private readonly answers = new Map<string, Agent[]>();
  private readonly byId = once(() => groupBy(this.agents(), ({ definition }) => definition.id));

  private readonly holdings = once(() =>
    [...groupBy(this.agents(), (agent) => withMostTools(agent).tools)].flatMap(([tools, agents]) =>
      withinReach(tools).map(({ tool }) => ({ tool, agents })),
    ),
  );

  private readonly byServer = once(() => groupBy(this.holdings(), ({ tool }) => parseMcpName(tool)?.server));

  constructor(agents: () => Agent[]) {
    this.agents = agents;
  }

  named(id: string): Agent[] {
    return this.byId().get(id) ?? [];
  }

  /** Those with a tool that passes a test. Tests of one name must be the same. */
  of(name: string, test: (tool: string) => boolean): Agent[] {
    return remember(this.answers, name, () => agentsIn(this.holdings().filter(({ tool }) => test(tool))));
  }

  ofServer(key: string): Agent[] {
    return agentsIn(this.byServer().get(key) ?? []);
  }
}

const agentsIn = (holdings: { agents: Agent[] }[]): Agent[] =>
  [...new Set(holdings.map(({ agents }) => agents))].flat();
