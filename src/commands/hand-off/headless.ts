import path from 'node:path';
import type { Agent } from '../../runtime/agent.ts';
import { parseMcpName } from '../../runtime/context/servers.ts';
import type { ContextFile } from '../../runtime/load/loader.ts';
import { type Resolution, resolve } from '../../runtime/resolve/resolution.ts';
import { resolveTools } from '../../runtime/resolve/tools.ts';
import { masked, withoutTokens } from '../../text/mask.ts';
import type { Command } from '../../text/shell.ts';
import { UsageError } from '../../text/usage-error.ts';
import { code, list } from '../../text/words.ts';
import {
  type HandOffRequest,
  MASKED_NOTE,
  modeToCarry,
  type Noted,
  notesWhere,
  requireLaunch,
  requirePrompt,
  usualBudget,
} from './request.ts';
import { carriedDefinition } from './sdk.ts';

export interface HeadlessHandOff extends Command, Noted {}

const API_CREDENTIALS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];

/** The flags that make Claude Code see what this run saw. */
function worldFlags(launch: Resolution): [flag: string, value: string][] {
  const { definition, tree, session } = launch.agent;
  const { pluginFlags, addedFolders, mcpFlags } = session.machine;
  const notLoaded = tree.plugin && !session.plugins.loaded().includes(tree.plugin) ? [tree.plugin] : [];
  const pluginRoots = new Set([...pluginFlags, ...notLoaded].map(({ root }) => root));
  const hasNoFileToLoad = tree.isLoose || definition.scope === 'flag';
  const mcpConfig = ({ document: { source }, value = {} }: ContextFile) =>
    path.isAbsolute(source.path) ? source.path : JSON.stringify(masked(value));
  return [
    ...(hasNoFileToLoad ? [['--agents', JSON.stringify({ [definition.id]: carriedDefinition(launch) })]] : []),
    ...[...pluginRoots].map((root) => ['--plugin-dir', root]),
    ...addedFolders.map((folder) => ['--add-dir', folder]),
    ...mcpFlags.map((file) => ['--mcp-config', mcpConfig(file)]),
  ] as [string, string][];
}

/** The `claude -p` command that runs the agent as one bounded job, with the tools and model it has as a subagent. */
export function asHeadless(agent: Agent, request: HandOffRequest): HeadlessHandOff {
  const launch = resolve(agent, request);
  requireLaunch(launch);
  const prompt = requirePrompt(request, 'headless');
  const { options } = agent.definition;
  const readsOnly = launch.access.every((kind) => kind === 'read' || kind === 'network');
  const budget = request.maxBudgetUsd ?? usualBudget(readsOnly);
  if (!(budget > 0)) throw new UsageError('--max-budget-usd must be above 0.');
  const maxTurns = request.maxTurns ?? options.maxTurns;
  const listedElsewhere = launch.tools.decisions.filter(
    ({ origin, outcome }) => origin === 'listed' && outcome === 'conditional',
  );
  const builtIn = [...launch.tools.granted, ...listedElsewhere.map(({ tool }) => tool)].filter(
    (tool) => !parseMcpName(tool),
  );
  const asMain = resolveTools(agent, { ...request, runAs: 'main' }).granted;
  const lost = launch.tools.granted.filter((tool) => !asMain.includes(tool));

  // The main agent takes neither its effort, its permission mode nor its isolation from the definition.
  const flags: [string, string | number | null | undefined][] = [
    ['--agent', agent.definition.id],
    ['--model', launch.model.requested],
    ['--effort', options.effort === undefined ? undefined : launch.effort.level],
    ['--permission-mode', modeToCarry(launch) ?? (agent.session.machine.world.permissionMode && launch.mode.mode)],
    ['--tools', builtIn.join(',')],
    ...worldFlags(launch),
    ['--max-turns', maxTurns],
    ['--max-budget-usd', budget],
    ['--resume', request.resume],
    ['--output-format', 'json'],
  ];
  const words = withoutTokens(flags).flatMap(([flag, value]) =>
    value === undefined || value === null
      ? []
      : String(value).startsWith('-')
        ? `${flag}=${value}`
        : [flag, String(value)],
  );
  const getsWorktree = options.isolation !== undefined && request.resume === undefined;
  const argv = ['claude', '-p', ...(getsWorktree ? ['--worktree'] : []), ...words, '--', prompt];
  return {
    argv,
    cwd: agent.session.cwd,
    env: Object.fromEntries(request.subscription ? API_CREDENTIALS.map((name) => [name, null]) : []),
    notes: notesWhere([
      [maxTurns === undefined, 'The agent has no turn limit, so only the budget bounds the job; --max-turns adds one.'],
      [
        launch.access.some((kind) => kind !== 'read'),
        'Nobody can answer a permission prompt, so a call that settings and the permission mode do not allow is refused.',
      ],
      [lost.length, `The main agent does not get ${list(lost.map(code))}.`],
      [options.skills.length, '`skills` are not preloaded into the main agent.'],
      [options.initialPrompt, '`initialPrompt` is put before the prompt.'],
      [
        getsWorktree,
        'For `isolation`, the job gets a worktree under .claude/worktrees, which is left for you to remove.',
      ],
      [options.isolation && !getsWorktree, 'For `isolation`, resume the job from the worktree that it started in.'],
      [options.omitClaudeMd, '`omitClaudeMd` does not apply: CLAUDE.md is loaded.'],
      [words.some((word) => word.includes('***')), MASKED_NOTE],
    ]),
  };
}
