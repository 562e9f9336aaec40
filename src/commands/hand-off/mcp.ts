import path from 'node:path';
import type { Agent } from '../../runtime/agent.ts';
import { type Resolution, resolve } from '../../runtime/resolve/resolution.ts';
import { GUARD_EVENTS } from '../../spec/fields.ts';
import { DEFAULT_FAMILY, familyOf, MODEL_FAMILIES } from '../../spec/models.ts';
import { maskTokens } from '../../text/secrets.ts';
import { UsageError } from '../../text/usage-error.ts';
import { code, list } from '../../text/words.ts';
import {
  type HandOffRequest,
  MASKED_NOTE,
  modeToCarry,
  type Noted,
  notesWhere,
  promptToCarry,
  requireLaunch,
  requirePrompt,
  usualBudget,
} from './request.ts';

type Mode = 'read' | 'edit' | 'shell';

/** A call to the claude-subagent-mcp server. */
export interface McpHandOff extends Noted {
  name: 'run_claude_subagent';
  arguments: {
    prompt: string;
    cwd: string;
    paths: string[];
    mode: Mode;
    model: string;
    max_budget_usd: number;
    timeout_sec: number;
    resume?: string;
  };
}

const READ_TOOLS = ['Read', 'Grep', 'Glob', 'WebFetch', 'WebSearch'];
const TOOLS_BY_MODE: Record<Mode, string[]> = {
  read: READ_TOOLS,
  edit: [...READ_TOOLS, 'Edit', 'Write'],
  shell: [...READ_TOOLS, 'Edit', 'Write', 'Bash'],
};
const USUAL_TIMEOUT = 180;

function inRange(flag: string, value: number, least: number, most: number): number {
  if (!(value >= least && value <= most))
    throw new UsageError(`${flag} must be from ${least} to ${most} for --as mcp, not ${value}.`);
  return value;
}

/** What holds back the agent's edits and commands, and would not hold in the server. */
function restraintsOn(launch: Resolution): string[] {
  const { hooks, isolation } = launch.agent.definition.options;
  const mode = modeToCarry(launch) ?? launch.mode.mode;
  return notesWhere([
    [mode === 'plan' || mode === 'dontAsk', `${code(mode)} mode`],
    [!launch.hooksOff && hooks.some(({ event }) => GUARD_EVENTS.includes(event)), 'guard hooks'],
    [isolation, 'isolation'],
  ]);
}

export function asMcp(agent: Agent, request: HandOffRequest): McpHandOff {
  const launch = resolve(agent, request);
  requireLaunch(launch);
  const task = requirePrompt(request, 'mcp');
  const tools = launch.tools.granted;
  const { cwd, machine } = agent.session;
  const { options } = agent.definition;
  const byTools: Mode = tools.includes('Bash')
    ? 'shell'
    : tools.includes('Edit') || tools.includes('Write')
      ? 'edit'
      : 'read';
  const restraints = byTools === 'read' ? [] : restraintsOn(launch);
  const mode = restraints.length > 0 ? 'read' : byTools;
  const prompt = promptToCarry(agent.definition);
  const realCwd = machine.host.realPath(cwd);
  if (
    mode !== 'read' &&
    (realCwd === path.parse(realCwd).root || realCwd === machine.host.realPath(machine.host.home))
  ) {
    throw new UsageError(
      `The agent needs mode ${code(mode)}, which the server refuses in the root or home folder. Run this in a project.`,
    );
  }
  const { requested, id } = launch.model;
  const family = familyOf(requested) ?? [...MODEL_FAMILIES.keys()].find((name) => id.includes(name));
  const model = family ?? DEFAULT_FAMILY;
  const wider = TOOLS_BY_MODE[mode].filter((tool) => !tools.includes(tool));
  const lost = tools.filter((tool) => !TOOLS_BY_MODE[mode].includes(tool));
  const fields = {
    hooks: options.hooks.length,
    skills: options.skills.length,
    mcpServers: options.mcpServers.length,
    memory: options.memory,
    maxTurns: options.maxTurns,
    effort: options.effort,
    permissionMode: options.permissionMode,
    isolation: options.isolation,
  };
  const unexpressed = Object.entries(fields).flatMap(([field, value]) => (value ? code(field) : []));
  return {
    name: 'run_claude_subagent',
    arguments: {
      prompt: [prompt, `# Task\n\n${task}`].filter(Boolean).join('\n\n'),
      cwd,
      paths: machine.addedFolders,
      mode,
      model,
      max_budget_usd: inRange('--max-budget-usd', request.maxBudgetUsd ?? usualBudget(mode === 'read'), 0.25, 8),
      timeout_sec: inRange('--timeout-sec', request.timeoutSec ?? USUAL_TIMEOUT, 30, 300),
      ...(request.resume !== undefined && { resume: request.resume }),
    },
    notes: notesWhere([
      [
        restraints.length,
        `The server cannot keep its ${list(restraints)}, so the mode is \`read\`, not ${code(byTools)}.`,
      ],
      [wider.length, `Mode ${code(mode)} is wider than the agent: it adds ${wider.join(', ')}.`],
      [lost.length, `Mode ${code(mode)} lacks ${maskTokens(lost.join(', '))}.`],
      [prompt !== agent.definition.prompt(), MASKED_NOTE],
      [unexpressed.length, `The server cannot express ${list(unexpressed)}.`],
      [!familyOf(requested), `The server takes only aliases, so ${code(id)} becomes ${code(model)}.`],
    ]),
  };
}
