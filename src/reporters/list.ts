import type { ListedAgent, Listing } from '../commands/list.ts';
import type { Access } from '../spec/tools.ts';
import { printable } from '../text/printable.ts';
import { groupBy } from '../text/values.ts';
import { code, count, shorten } from '../text/words.ts';
import { accessLegend, accessWords } from './access.ts';
import { coverageNotes } from './coverage.ts';
import { hanging, padded, type Screen, widthOf } from './layout.ts';
import { COST_TITLES, costCells, costLegend, descriptionNotes } from './list-cost.ts';
import { readerColumns, readersLegend } from './list-readers.ts';
import { markdownCode, markdownMessage, markdownTable, markdownText } from './markdown.ts';
import { staleCopyNote } from './plugin.ts';

const GAP = 2;
const NARROWEST_NAME = 16;

const statusOf = ({ status, reason }: ListedAgent): string => (status === 'active' && reason ? 'refused' : status);

function routeTo(access: Access, { reach }: ListedAgent): string {
  const route = reach[access];
  return route ? `through ${route.join(' → ')}` : `perhaps, through ${reach.unknown?.join(' → ')}`;
}

/** The columns after an agent's name, scope and status: what it may do, or in a ranking what it costs. */
function columnsFor(agents: ListedAgent[]) {
  const isRanked = agents.some(({ context }) => context);
  const titles = isRanked ? COST_TITLES : ['Model', 'Turns', 'Access'];
  const rest = (listed: ListedAgent) =>
    isRanked
      ? costCells(listed.context)
      : [
          listed.modelName ?? '-',
          listed.status === 'skipped' ? '-' : String(listed.maxTurns ?? 'any'),
          accessWords(listed).join(' ') || '-',
        ];
  return {
    titles: ['Agent', 'Scope', 'Status', ...titles],
    cellsOf: (listed: ListedAgent) => [listed.agent, listed.scope, statusOf(listed), ...rest(listed)],
    legend: isRanked ? costLegend(agents) : accessLegend(agents),
  };
}

const detailOf = ({ shadowedBy, reason }: ListedAgent): string | null => (shadowedBy ? `by ${shadowedBy}` : reason);

const spansRepositories = (agents: ListedAgent[]): boolean =>
  agents.some(({ repository }) => repository !== agents[0]?.repository);

function tally(agents: ListedAgent[], can?: Access): string {
  const qualifier = can ? ` with a route to ${code(can)}` : '';
  if (agents.length === 0) return `No agents${qualifier}.`;
  const active = agents.filter((agent) => statusOf(agent) === 'active').length;
  return `${count(agents.length, 'definition')}${qualifier}, ${active} active.`;
}

export function listAsText(listing: Listing, { colours, width }: Screen, can?: Access): string {
  const { absentPlugins } = listing;
  const agents = [...groupBy(listing.agents, ({ repository }) => repository).values()].flat();
  const isGrouped = spansRepositories(agents);
  const headingAbove = ({ repository }: ListedAgent, index: number) =>
    isGrouped && repository !== agents[index - 1]?.repository
      ? ['', colours.underline(printable(`${repository}/`))]
      : [];
  const { titles, cellsOf, legend } = columnsFor(agents);
  const readers = readerColumns(agents);
  const head = [...titles, ...readers.titles];
  const rows = agents.map((agent) => [...cellsOf(agent), ...readers.cellsOf(agent)].map((cell) => printable(cell)));
  const widths = head.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column] as string) + GAP), title.length + GAP),
  );
  // On a narrow screen a long name gets a line of its own, rather than being cut.
  const others = widths.slice(1).reduce((sum, it) => sum + it, -GAP);
  const nameWidth = Math.min(widths[0] as number, Math.max(NARROWEST_NAME, width - others));
  const line = ([name = '', ...rest]: string[]) => {
    const first = widthOf(name) < nameWidth ? padded(name, nameWidth) : `${name}\n${' '.repeat(nameWidth)}`;
    return (first + rest.map((cell, index) => padded(cell, widths[index + 1] as number)).join('')).trimEnd();
  };
  const entries = agents.map((agent, index) => {
    const detail = detailOf(agent);
    const row = line(rows[index] as string[]);
    return detail
      ? [
          colours.yellow(row),
          colours.dim(`  ${hanging(`${agent.file}: ${agent.shadowedBy ? 'shadowed ' : ''}${detail}`, 2, width)}`),
        ]
      : can
        ? [row, colours.dim(`  ${hanging(routeTo(can, agent), 2, width)}`)]
        : [row];
  });
  const lines = agents.flatMap((agent, index) => [...headingAbove(agent, index), ...(entries[index] ?? [])]);
  const notes = [
    ...legend,
    ...descriptionNotes(listing.descriptions),
    ...readersLegend(agents),
    ...coverageNotes(listing),
    ...absentPlugins.map(({ reason }) => `${reason}, so its agents are not listed.`),
    ...new Set(
      agents.flatMap(({ plugin }) => (plugin?.changedSource ? `${plugin.id}: ${staleCopyNote(plugin)}.` : [])),
    ),
  ];
  const table = agents.length > 0 ? [colours.bold(line(head)), ...lines, ''] : [];
  return `${[...table, tally(agents, can), ...notes.map((note) => hanging(note, 0, width))].join('\n')}\n`;
}

export function listAsMarkdown(agents: ListedAgent[]): string {
  const isGrouped = spansRepositories(agents);
  const { titles, cellsOf, legend } = columnsFor(agents);
  const readers = readerColumns(agents);
  const rows = agents.map((agent) => {
    const [name = '', scope = '', status = '', ...rest] = cellsOf(agent);
    const detail = detailOf(agent);
    const firstSentence = agent.description.trim().split(/(?<=[.!?])\s|\n/, 1)[0] as string;
    return [
      ...(isGrouped ? [markdownCode(agent.repository)] : []),
      markdownCode(name),
      scope,
      detail ? `${status}: ${markdownMessage(detail)}` : status,
      ...rest.map(markdownText),
      ...readers.cellsOf(agent),
      markdownText(shorten(firstSentence, 160)),
    ];
  });
  return [
    markdownTable([...(isGrouped ? ['Repository'] : []), ...titles, ...readers.titles, 'Description'], rows),
    ...legend.map((line) => `${line}\n`),
  ].join('\n');
}
