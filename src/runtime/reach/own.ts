// What an agent does itself: with its tools, its hooks, and the commands in the skills that it preloads.
import { type Access, accessOf } from '../../spec/tools.ts';
import { remember } from '../../text/values.ts';
import { parseMcpName, serverKey } from '../context/servers.ts';
import type { Session } from '../context/session.ts';
import type { Skill } from '../context/skills.ts';
import { shellCommandsOf } from '../references/skill-traits.ts';
import { isRefusedByRule } from '../resolve/permissions.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { type ToolResolution, withinReach } from '../resolve/tools.ts';
import { behind, type Reach, type Reached, reachBy, shortest } from './route.ts';

const WITH_A_SHELL: Access[] = ['shell', 'read', 'write', 'network'];
const BY_HOOK_TYPE: Record<string, Reached[]> = { command: WITH_A_SHELL, http: ['network'], mcp_tool: ['mcp'] };

/** What the configuration says that an MCP tool, or else its server, does. */
function declaredFor({ machine }: Session, tool: string): readonly Access[] | undefined {
  const { serverAccess } = machine.known;
  return serverAccess.get(tool) ?? serverAccess.get(serverKey(parseMcpName(tool)?.server ?? ''));
}

export function givenByTool(session: Session, tool: string): Reached[] {
  const access = accessOf(tool);
  const kinds: Reached[] =
    access === 'mcp' ? [access, ...(declaredFor(session, tool) ?? ['unknown' as const])] : access ? [access] : [];
  return kinds.includes('shell') ? [...kinds, ...WITH_A_SHELL] : kinds;
}

const commandsBySkill = new WeakMap<Skill, ReturnType<typeof shellCommandsOf>>();

/** The commands that run as a skill loads, whatever tools its user has. */
export const commandsRunBy = (session: Session, skill: Skill): ReturnType<typeof shellCommandsOf> =>
  session.settings().get('disableSkillShellExecution')?.value === true
    ? []
    : remember(commandsBySkill, skill, () => shellCommandsOf(skill));

export function reachOfCommands(session: Session, skill: Skill): Reach {
  const [first] = commandsRunBy(session, skill);
  if (!first) return new Map();
  const command = skill.document().source.leadsOut ? undefined : first.command;
  return reachBy([{ kind: 'command', command }], WITH_A_SHELL);
}

const waysByTools = new WeakMap<ToolResolution, Reach[]>();

/** The narrowest first, so that writing is put down to Write rather than to Bash. */
function throughTools({ agent: { session }, tools }: Resolution): Reach[] {
  return remember(waysByTools, tools, () =>
    withinReach(tools)
      .filter(({ tool }) => accessOf(tool) && !isRefusedByRule(session.settings(), tool))
      .map((decision) => reachBy([{ kind: 'tool', decision }], givenByTool(session, decision.tool)))
      .sort((a, b) => a.size - b.size),
  );
}

function withoutTools(launch: Resolution): Reach[] {
  const { definition, session } = launch.agent;
  const hooks = definition.options.hooks.length === 0 || launch.hooksOff ? [] : definition.options.hooks;
  return [
    ...hooks.map((hook) => reachBy([{ kind: 'hook', hook }], BY_HOOK_TYPE[String(hook.definition.type)] ?? [])),
    ...launch.skills.flatMap((it) =>
      it.status === 'preloaded' ? behind({ kind: 'preload', entry: it.entry }, reachOfCommands(session, it.skill)) : [],
    ),
  ];
}

/** One for each first step. */
export const ownWays = (launch: Resolution): Reach[] => [...throughTools(launch), ...withoutTools(launch)];

const byTools = new WeakMap<ToolResolution, Reach>();

export function ownReach(launch: Resolution): Reach {
  const withTools = remember(byTools, launch.tools, () => shortest(throughTools(launch)));
  const others = withoutTools(launch);
  return others.length > 0 ? shortest([withTools, ...others]) : withTools;
}
