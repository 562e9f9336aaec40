import type { Agent } from '../../runtime/agent.ts';
import { coversMcp, parseMcpName, serverKey, wholeServer } from '../../runtime/context/servers.ts';
import { IN_FOREGROUND } from '../../runtime/resolve/call.ts';
import { denialInFile, effectiveDenials } from '../../runtime/resolve/denials.ts';
import { routeOf } from '../../runtime/resolve/reasons.ts';
import { resolve } from '../../runtime/resolve/resolution.ts';
import { withinReach } from '../../runtime/resolve/tools.ts';
import { accessOf, currentName } from '../../spec/tools.ts';
import { groupBy } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import { code, list } from '../../text/words.ts';
import type { Policy } from '../context.ts';
import type { Rule } from '../rule.ts';
import { reportToolsInReaders } from '../support/policy-in-readers.ts';
import { placeOfTool, reportReach } from '../support/policy-reach.ts';

/** Whether a whole server, whose tools cannot be seen, may bring a denied one that nothing takes away again. */
function mayBring({ definition, session }: Agent, granted: string, denied: string): boolean {
  const [server, unwanted] = [parseMcpName(granted), parseMcpName(denied)];
  if (!server || server.tool || !unwanted || !fitsWildcard(unwanted.server, server.server)) return false;
  const tool = `mcp__${server.server}__${unwanted.tool ?? '*'}`;
  const isRemovedByFile = !tool.includes('*') && denialInFile(effectiveDenials(definition.options), tool);
  return !isRemovedByFile && !session.settings().rules.denialOfTool(tool);
}

function breachBy(agent: Agent, tool: string, { denyTools = [], denyAccess = [] }: Policy): string | undefined {
  if (denyTools.some((denied) => fitsWildcard(currentName(denied), tool) || coversMcp(denied, tool))) return 'this';
  const part = denyTools.find((denied) => mayBring(agent, tool, denied));
  if (part) return code(part);
  const access = denyAccess.find((kind) => kind === accessOf(tool));
  return access && `${access === 'mcp' ? 'MCP' : access} access`;
}

export const policyTools: Rule = {
  id: 'policy-tools',
  severity: 'error',
  isMandatory: true,
  summary: 'The agent gets a tool or kind of access that the policy denies',
  explanation:
    "`policy.denyTools` and `policy.denyAccess` are held against what the agent really gets, so inheritance, `memory`, `mcpServers` and a plugin's broken header count. So does each other program that is in use. `denyAccess` is judged on reach: a shell, a command hook, a skill or another agent counts, and an MCP server is a warning until `serverAccess` says what it does. The finding names the route.",
  example: { bad: 'disallowedTools: Write, Edit', good: 'tools: Read', config: { policy: { denyAccess: ['write'] } } },
  on: {
    underPolicyInReaders({ policy, views }, context) {
      if (policy.denyTools?.length || policy.denyAccess?.length)
        reportToolsInReaders(context, views, policy.denyAccess ?? [], (tool) => breachBy(context.agent, tool, policy));
    },
    underPolicy(policy, context) {
      const { agent } = context;
      if (!(policy.denyTools?.length || policy.denyAccess?.length)) return;
      const launch = resolve(agent, IN_FOREGROUND);
      const breaches = withinReach(launch.tools).flatMap((decision) => {
        const denied = breachBy(agent, decision.tool, policy);
        return denied ? [{ ...decision, denied }] : [];
      });
      for (const group of groupBy(breaches, ({ entry, origin, denied }) => entry ?? `${origin} ${denied}`).values()) {
        const [first] = group;
        const tools = group.map(({ tool }) => tool);
        const route =
          first.origin === 'inherited' && context.lostHeader
            ? 'inherited, because `---` cuts the header short'
            : routeOf(agent, first);
        context.report({
          at: placeOfTool(first),
          subject: `${first.origin} ${tools.join(' ')}`,
          message: `The agent gets ${list(tools.map(code))} (${route}), and the policy denies ${first.denied}. ${first.entry ? 'Remove the entry' : 'Name it in `disallowedTools`, or list only what the agent needs in `tools`'}.`,
        });
      }
      if (policy.denyAccess?.length) reportReach(context, launch, policy.denyAccess, breaches);
      for (const { entry, status } of context.tools.servers) {
        const denied =
          (status === 'unknown' || status === 'unseen') && breachBy(agent, wholeServer(serverKey(entry.name)), policy);
        if (denied)
          context.report({
            at: { path: entry.path },
            message: `The agent gets the tools of ${code(entry.name)} wherever it is configured (added by \`mcpServers\`), and the policy denies ${denied}. Remove the entry.`,
          });
      }
    },
  },
};
