import type { AgentChange, GainsAndLosses, Transition } from '../commands/diff/changes.ts';
import type { AgentDiff } from '../commands/diff/diff.ts';
import type { Gain } from '../commands/diff/gain.ts';
import type { LeftOut } from '../commands/diff/unchecked.ts';
import { isLooser } from '../runtime/resolve/permission-mode.ts';
import { printable } from '../text/printable.ts';
import { groupBy } from '../text/values.ts';
import { count, list, shorten } from '../text/words.ts';
import { hanging, type Screen } from './layout.ts';
import { markdownCode, markdownMessage, markdownTable, markdownText } from './markdown.ts';

const KINDS: Record<AgentChange['kind'], string> = {
  added: 'appeared',
  removed: 'removed',
  'stopped-loading': 'stopped loading',
  'changed-winner': 'changed winner',
  renamed: 'renamed',
  changed: '',
};

/** What differs and is not said among the gains. */
function newsOf({ kind, detail, tools, servers, hooks, launches, isGain, ...change }: AgentChange): string[] {
  const headline = kind === 'added' && isGain ? '' : [KINDS[kind], detail].filter(Boolean).join(': ');
  // That an agent which is gone has lost its tools goes without saying.
  if (kind === 'removed' || kind === 'stopped-loading') return [headline];
  const sides = (noun: string, { gained, lost }: GainsAndLosses) =>
    isGain
      ? []
      : [
          ...gained.map((it) => `has ${noun} ${shorten(it, 160)}`),
          ...lost.map((it) => `lost ${noun} ${shorten(it, 160)}`),
        ];
  const { permissionMode: mode, isolation } = change;
  // Bash takes the place of these two.
  const lost = tools.lost.filter((tool) => !(tools.gained.includes('Bash') && ['Glob', 'Grep'].includes(tool)));
  const moved = (noun: string, transition?: Transition<unknown>) =>
    transition && `${noun}: ${transition.from ?? 'none'} → ${transition.to ?? 'none'}`;
  return [
    headline,
    launches?.to === false && 'no longer launches',
    !isGain && tools.gained.length > 0 && `has ${tools.gained.join(', ')}`,
    lost.length > 0 && `lost ${lost.join(', ')}`,
    ...sides('server', servers),
    ...sides('hook', hooks),
    !(isGain && mode && isLooser(mode.to, mode.from)) && moved('permission mode', mode),
    moved('model', change.model),
    moved('effort', change.effort),
    moved('turn limit', change.maxTurns),
    isolation?.to !== null && moved('isolation', isolation),
  ].flatMap((line) => line || []);
}

/** Each piece of news once, with the agents that it is true of. */
function otherChanges({ changes }: AgentDiff): [agents: string[], news: string][] {
  const told = changes
    .map((change) => ({ agent: change.agent, news: newsOf(change).join('; ') }))
    .filter(({ news }) => news);
  return [...groupBy(told, ({ news }) => news)].map(([news, group]) => [group.map(({ agent }) => agent), news]);
}

const byReason = (files: LeftOut[]): [files: string[], reason: string][] =>
  [...groupBy(files, ({ reason }) => reason)].map(([reason, group]) => [group.map(({ file }) => file), reason]);

const whereOf = ({ file, line, removed }: Gain): string =>
  file ? `${file}:${line}${removed ? ' (at the base)' : ''}` : '';

function verdict({ ref, gains, unchecked, changes, contextChanged, notCompared }: AgentDiff): string {
  const base = ref.replace(/^(.+)\.\.\.(?:HEAD)?$/, 'the merge base with $1');
  const stops = [
    gains.length > 0 && `${count(gains.length, 'gain')} of access since ${base}`,
    unchecked.length > 0 && `${count(unchecked.length, 'file')} that could not be checked`,
  ].flatMap((it) => it || []);
  if (stops.length > 0) return `Needs a decision: ${list(stops)}.`;
  if (notCompared.length > 0) return `No gain of access since ${base} in what was compared.`;
  return changes.length > 0 || contextChanged
    ? `No gain of access since ${base}.`
    : `No agent's effect changed since ${base}.`;
}

export function diffAsText(diff: AgentDiff, { colours, width }: Screen): string {
  const item = (text: string, indent = 2) => `${' '.repeat(indent)}${hanging(text, 4, width)}`;
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? `${colours.bold(title)}\n${lines.join('\n')}\n\n` : '';
  const leftOut = (files: LeftOut[]) => byReason(files).map(([names, reason]) => item(`${list(names)}: ${reason}`));
  const gains = diff.gains.flatMap((gain) => [
    colours.red(item(`+ ${gain.summary}`)),
    ...(gain.agents.length > 0 ? [item(list(gain.agents), 4)] : []),
    ...(gain.file ? [colours.dim(item(whereOf(gain), 4))] : []),
  ]);
  return [
    section('Gains', gains),
    section('Could not be checked', leftOut(diff.unchecked)),
    section(
      'Other changes',
      otherChanges(diff).map(([agents, news]) => item(`${list(agents)}: ${news}`)),
    ),
    section('Changed, and not compared', leftOut(diff.notCompared)),
    `${printable(verdict(diff))}\n`,
  ].join('');
}

export function diffAsMarkdown(diff: AgentDiff): string {
  const names = (items: string[]) => list(items.map(markdownCode));
  const section = (title: string, head: string[], rows: string[][]) =>
    rows.length > 0 ? `\n#### ${title}\n\n${markdownTable(head, rows)}` : '';
  const leftOut = (files: LeftOut[]) =>
    byReason(files).map(([paths, reason]) => [names(paths), markdownMessage(reason)]);
  return [
    `### Agent changes\n\n**${markdownText(verdict(diff))}**\n`,
    section(
      'Gains',
      ['What', 'Agents', 'Cause'],
      diff.gains.map((gain) => [markdownMessage(gain.summary), names(gain.agents), markdownText(whereOf(gain))]),
    ),
    section('Could not be checked', ['Files', 'Why'], leftOut(diff.unchecked)),
    section(
      'Other changes',
      ['Agents', 'What'],
      otherChanges(diff).map(([agents, news]) => [names(agents), markdownMessage(news)]),
    ),
    section('Changed, and not compared', ['Files', 'What'], leftOut(diff.notCompared)),
  ].join('');
}
