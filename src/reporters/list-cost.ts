import type { ContextCost, DescriptionCost } from '../commands/cost.ts';
import type { ListedAgent } from '../commands/list.ts';
import { LEADS_OUT } from '../host/boundary.ts';
import { count, figure, list } from '../text/words.ts';

const COLUMNS = { total: 'Tokens', prompt: 'Prompt', skill: 'Skills', memory: 'Memory', instructions: 'CLAUDE.md' };

export const COST_TITLES = Object.values(COLUMNS);

/** Aligned to the right, under their titles. */
export const costCells = (cost?: ContextCost): string[] =>
  Object.entries(COLUMNS).map(([key, title]) => {
    const tokens = cost?.[key as keyof typeof COLUMNS];
    return (tokens ? figure(tokens) : '-').padStart(title.length);
  });

export function costLegend(agents: ListedAgent[]): string[] {
  const uncounted = [...new Set(agents.flatMap(({ context }) => context?.uncounted ?? []))];
  return [
    "Tokens are estimates, besides Claude Code's own. CLAUDE.md includes rules and imports; `agentlint dry-run AGENT` names each file.",
    ...(uncounted.length > 0 ? [`Not counted, since ${LEADS_OUT}: ${list(uncounted)}.`] : []),
  ];
}

export function descriptionNotes({ here, elsewhere }: DescriptionCost): string[] {
  const tokens = ({ estimatedTokens }: typeof here) => `about ${count(estimatedTokens, 'token')}`;
  const totals = [
    here.agents > 0 && `${tokens(here)} to every session here (${count(here.agents, 'agent')})`,
    elsewhere.agents > 0 &&
      `${tokens(elsewhere)} for ${count(elsewhere.agents, 'agent')} that a session here does not load`,
  ].filter(Boolean);
  return totals.length > 0 ? [`Descriptions add ${totals.join(', and ')}.`] : [];
}
