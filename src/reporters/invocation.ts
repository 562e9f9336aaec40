import type { Invocation, Reasoned } from '../commands/invocation.ts';
import { whatItRuns } from '../engine/masking.ts';
import { LEADS_OUT } from '../host/boundary.ts';
import type { ServerDecision } from '../runtime/resolve/servers.ts';
import type { DropCause } from '../runtime/resolve/tool-judge.ts';
import { printable, printableLines } from '../text/printable.ts';
import { shellWord } from '../text/shell.ts';
import { groupBy } from '../text/values.ts';
import { count, figure, shorten } from '../text/words.ts';
import { abilities } from './abilities.ts';
import { hanging, type Screen } from './layout.ts';
import { pluginLines } from './plugin.ts';
import { type Row, rowsAsText } from './rows.ts';

const RUNS_AS: Record<Exclude<Invocation['runAs'], 'teammate'> | NonNullable<Invocation['teammateMode']>, string> = {
  subagent: 'as a subagent',
  fork: 'as a subagent under fork mode',
  main: 'as the main agent (claude --agent); its prompt replaces the default one',
  'in-process': 'as a teammate; its prompt is added to the default one',
  pane: 'as a teammate in a pane; its prompt replaces the default one',
};

const SERVER_STATUS: Record<ServerDecision['status'], string> = {
  connected: '',
  unseen: ' (if it is configured)',
  unknown: ' (skipped: not configured)',
  untrusted: ' (off: the folder is not trusted)',
  blocked: ' (off: settings shut it out)',
  teammate: ' (not applied to a teammate)',
};

const SKILL_STATUS: Record<Invocation['skills'][number]['status'], string> = {
  preloaded: 'preloaded',
  'not-preloadable': 'skipped: it cannot be preloaded',
  missing: 'skipped: not found',
  unseen: 'preloaded if installed',
  blocked: 'skipped: managed settings allow skills only from plugins',
  'not-applied': 'not preloaded in this kind of run',
};

const DENIALS: DropCause[] = ['denied', 'denied-in-settings', 'needs-bash'];

const byReason = (tools: Reasoned[]): string[] =>
  [...groupBy(tools, ({ reason }) => reason)].map(
    ([reason, group]) => `${group.map(({ tool }) => tool).join(', ')} (${reason})`,
  );

function toolRows(invocation: Invocation): Row[] {
  const { grants, droppedTools, conditionalTools, foregroundOnlyTools, background } = invocation;
  const inherits = grants.some(({ origin }) => origin === 'inherited');
  // An agent that inherits never asked for what no subagent gets, so only denials are news.
  const dropped = droppedTools.filter(
    ({ listed, cause, tool }) => (listed || DENIALS.includes(cause)) && !foregroundOnlyTools.includes(tool),
  );
  return [
    ['Tools', grants.length > 0 ? byReason(grants) : ['none']],
    [
      'Perhaps',
      inherits
        ? [
            conditionalTools.length > 0 &&
              `${conditionalTools.map(({ tool }) => tool).join(', ')} (by platform or feature)`,
          ]
        : byReason(conditionalTools),
    ],
    ['Dropped', byReason(dropped)],
    [
      background ? 'Foreground' : 'Background',
      [foregroundOnlyTools.length > 0 && `would ${background ? 'add' : 'lose'} ${foregroundOnlyTools.join(', ')}`],
    ],
    ['Can', abilities(invocation)],
  ];
}

function contextLine(
  { kind, name, estimatedTokens, leadsOut }: Invocation['context'][number],
  { scope }: Invocation,
): string {
  if (leadsOut) return `${kind}: ${name}, not counted: ${LEADS_OUT}`;
  if (kind !== 'prompt') return `~${figure(estimatedTokens)} ${kind}: ${name}`;
  return scope === 'built-in' ? 'prompt: built in, and not counted' : `~${figure(estimatedTokens)} prompt`;
}

function rowsOf(invocation: Invocation): Row[] {
  const { runAs, refusal, maxTurns, memory, isolation, spawns, context, call, skill } = invocation;
  const how = RUNS_AS[runAs === 'teammate' ? (invocation.teammateMode ?? 'subagent') : runAs];
  const hasOwnProcess = runAs === 'main' || invocation.teammateMode === 'pane';
  const where = hasOwnProcess
    ? ''
    : `, in the ${invocation.background ? 'background' : 'foreground'} of a ${invocation.session} session`;
  const identity: Row[] = [
    ['Plugin', invocation.plugin ? pluginLines(invocation.plugin) : []],
    [
      'Skill',
      [
        skill &&
          `/${skill.name} forks into this agent${skill.missedAgent === null ? '' : `, because no agent is called ${skill.missedAgent}`}`,
      ],
    ],
    ['Shadows', invocation.shadows.map(({ file, scope }) => `${file} (${scope})`)],
    ['Launches', [refusal ? `no: ${refusal}` : `yes, ${how.replace(/;|$/, `${where}$&`)}`]],
  ];
  if (!invocation.loads) return identity;
  const total = context.reduce((sum, { estimatedTokens }) => sum + estimatedTokens, 0);
  const hookNote = invocation.scope === 'project' || invocation.scope === 'add-dir' ? ' (off with --untrusted)' : '';
  return [
    ...identity,
    ['Model', [`${invocation.model} (${invocation.modelReason})`]],
    ['Effort', [`${invocation.effort ?? 'none'} (${invocation.effortReason})`]],
    ['Turns', [maxTurns ? `at most ${maxTurns}` : 'no limit']],
    ['Permissions', [`${invocation.permissionMode} (${invocation.permissionModeReason})`]],
    ...toolRows(invocation),
    [
      'MCP servers',
      invocation.mcpServers.map(
        ({ name, status, definition }) =>
          `${name}${definition ? `: ${whatItRuns(definition)}` : ''}${SERVER_STATUS[status] || (definition ? hookNote : '')}`,
      ),
    ],
    [
      'Hooks',
      invocation.hooks.map(
        ({ event, matcher, definition, reason }) =>
          `${event}${matcher ? `(${matcher})` : ''}: ${shorten(whatItRuns(definition), 120)}${reason ? ` (off: ${reason})` : hookNote}`,
      ),
    ],
    ['Skills', invocation.skills.map(({ name, status }) => `${name} (${SKILL_STATUS[status]})`)],
    ['Memory', [memory && `${memory.folder}/`]],
    [
      'Isolation',
      [
        isolation && `${isolation.kind}${isolation.base ? `, from ${isolation.base}` : ''}`,
        isolation?.hook && `made by the WorktreeCreate hook in ${isolation.hook}, and not by git`,
      ],
    ],
    ['Spawns', [spawns === 'any' ? 'any agent' : spawns.join(', ') || 'no agents']],
    ['First turn', [invocation.initialPrompt && shorten(invocation.initialPrompt, 200)]],
    [
      'Context',
      [
        `about ${count(total, 'token')} (estimated), besides Claude Code's own`,
        ...context.map((part) => contextLine(part, invocation)),
      ],
    ],
    [
      'Call',
      [
        call
          ? `${call.name}(${JSON.stringify(call.input, null, 1).replace(/\n ?/g, ' ')})`
          : `claude --agent ${shellWord(invocation.agent)}`,
      ],
    ],
  ];
}

const unreadNote = ({ file, scope }: Invocation): string =>
  `Claude Code never looks for agents where ${file} is. What follows would hold once it is installed as a ${scope} agent.`;

export function invocationAsText(invocation: Invocation, screen: Screen): string {
  const { colours } = screen;
  const rows = rowsAsText(rowsOf(invocation), screen, invocation.launches ? undefined : 'Launches');
  const texts = invocation.context.flatMap(({ kind, name, text }) =>
    text === undefined ? [] : `\n${colours.bold(`── ${kind}: ${printable(name)}`)}\n${printableLines(text)}`,
  );
  const title = `${colours.bold(printable(invocation.agent))}  ${invocation.scope === 'built-in' ? '' : `${printable(invocation.file)} `}(${invocation.scope})`;
  const caveat = invocation.hypothetical ? [colours.yellow(hanging(unreadNote(invocation), 0, screen.width)), ''] : [];
  return `${[...caveat, title, '', ...rows, ...texts].join('\n')}\n`;
}
