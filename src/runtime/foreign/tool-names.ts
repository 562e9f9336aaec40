import { currentName, RETIRED_TOOLS, TOOLS } from '../../spec/tools.ts';
import { once } from '../../text/values.ts';
import type { ToolTranslation } from './translation.ts';

const BY_LOWERCASE = once(() => new Map([...TOOLS.keys(), 'Task'].map((tool) => [tool.toLowerCase(), tool])));

const byLowercase = (name: string): string | undefined => BY_LOWERCASE().get(name.toLowerCase());

const isNative = (entry: string): boolean =>
  TOOLS.has(entry) ||
  entry === '*' ||
  entry.startsWith('mcp__') ||
  RETIRED_TOOLS.has(entry) ||
  TOOLS.has(currentName(entry.replace(/\(.*/s, '')));

/** One odd name among Claude Code's own is a slip, and so is one of those in lowercase. */
export function listsForeignTools(entries: readonly string[], isForeign: (entry: string) => boolean): boolean {
  const foreign = entries.filter((entry) => !isNative(entry) && !byLowercase(entry) && isForeign(entry)).length;
  return foreign >= (entries.some(isNative) ? 2 : 1);
}

/** `counterparts` gives undefined for a name that the other program does not have. */
export function translateList(
  entries: readonly string[],
  counterparts: (entry: string) => readonly string[] | undefined,
): ToolTranslation {
  const translate = (entry: string) => {
    const sameName = byLowercase(entry);
    return isNative(entry) ? [entry] : (counterparts(entry) ?? (sameName ? [currentName(sameName)] : []));
  };
  return {
    tools: [...new Set(entries.flatMap(translate))],
    lost: entries.filter((entry) => translate(entry).length === 0),
  };
}

/** From rows of names and their counterparts, each with spaces between. */
export const toolTable = (rows: [names: string, tools: string][]): Map<string, string[]> =>
  new Map(rows.flatMap(([names, tools]) => names.split(' ').map((name) => [name, tools ? tools.split(' ') : []])));
