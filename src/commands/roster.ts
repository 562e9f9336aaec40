import type { Agent } from '../runtime/agent.ts';
import { stopsTheStart } from '../runtime/context/settings-layers.ts';
import { fileOf } from '../runtime/resolve/reasons.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { describeIssue } from '../spec/validate.ts';
import { UsageError } from '../text/usage-error.ts';

/** Every definition that Claude Code reads when started in the working directory. */
export function agentsLoadedHere({ here }: Workspace): Agent[] {
  return here
    .names()
    .trees.flatMap((tree) => tree.content().definitions.map((definition) => ({ definition, tree, session: here })));
}

/** Those, then the rest that the run found: other packages' agents, the repository's plugins, loose files. */
export function everyAgent(workspace: Workspace): Agent[] {
  if (workspace.named) return workspace.agents;
  const loaded = agentsLoadedHere(workspace);
  const trees = new Set(loaded.map(({ tree }) => tree));
  return [...loaded, ...workspace.agents.filter(({ tree }) => !trees.has(tree))];
}

/** Where Claude Code would not start at all, there is nothing to predict. */
export function requireStart({ machine, here }: Workspace): void {
  const refusal = (why: string) => new UsageError(`Claude Code refuses to start ${why}.`);
  const [issue] = machine.agentsFlag?.issues ?? [];
  if (issue) throw refusal(`with this --agents: ${describeIssue(issue)}`);
  const broken = here.settings().layers.find(stopsTheStart);
  if (broken) throw refusal(`while ${fileOf(here, { layer: broken })} is not valid JSON`);
  if (machine.mcpFlags.length > 0 && machine.managedServers())
    throw refusal('with --mcp-config where there is a managed-mcp.json');
}
