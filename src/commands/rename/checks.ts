// Why a rename is refused.

import path from 'node:path';
import type { Override } from '../../config/overrides.ts';
import { spanMaker } from '../../engine/diagnostic.ts';
import { entriesOf, type Host } from '../../host/host.ts';
import { relativeTo } from '../../host/paths.ts';
import type { Agent } from '../../runtime/agent.ts';
import { loadedAround } from '../../runtime/references/directory.ts';
import { type Reference, targetOf } from '../../runtime/references/reference.ts';
import { UsageError } from '../../text/usage-error.ts';
import { groupBy } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import { requirePortableFileName } from '../file-name.ts';

/** Safe in a file name, a permission rule and quoted text. */
const USABLE_NAME = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_. -]{0,198}[\p{L}\p{M}\p{N}])?$/u;

export function requireUsableName(name: string): void {
  requirePortableFileName(name);
  if (!USABLE_NAME.test(name))
    throw new UsageError(
      `${code(name)} cannot be an agent's name. Use letters, digits and hyphens, as in \`code-reviewer\`.`,
    );
}

/** Calls ignore case and separators, so a name that differs only in those is taken too. */
export function requireFreeName(agent: Agent, id: string): void {
  const { definition, session } = agent;
  const rival = loadedAround(agent)
    .flatMap((directory) => directory.loosely(id))
    .find(({ claim }) => claim?.definition.path !== definition.path);
  if (!rival) return;
  const owner = rival.claim ? relativeTo(session.machine.host.cwd, rival.claim.definition.path) : 'a built-in agent';
  throw new UsageError(`${code(id)} clashes with ${code(rival.id)} (${owner}).`);
}

/** Where case is ignored, a file is not in its own way. */
export function requireFreePath(host: Host, { from, to }: { from: string; to: string }): void {
  const isListed = entriesOf(host, path.dirname(to)).some(({ name }) => name === path.basename(to));
  if (isListed || (host.kindOf(to) && from.toLowerCase() !== to.toLowerCase()))
    throw new UsageError(`${relativeTo(host.cwd, to)} already exists.`);
}

/** Each reference that reaches an agent must reach the same one afterwards. `moved` gives a path's new name. */
export function requireSameTargets(before: Reference[], after: Reference[], moved: (file: string) => string): void {
  const linksIn = (references: Reference[], pathOf: (file: string) => string) =>
    groupBy(
      references.filter(({ kind, outcome }) => kind !== 'prose' && targetOf(outcome)),
      ({ kind, caller, outcome }) => {
        const { id, claim } = targetOf(outcome) ?? {};
        return [kind, pathOf(caller.path), claim ? pathOf(claim.definition.path) : id].join('\0');
      },
    );
  const kept = linksIn(after, (file) => file);
  for (const [link, references] of linksIn(before, moved)) {
    const lost = references[kept.get(link)?.length ?? 0];
    if (!lost) continue;
    const spanOf = spanMaker(lost.caller.session.machine.host.cwd);
    const { file, line } = spanOf({ source: lost.document.source, range: lost.range() });
    throw new UsageError(
      `${code(lost.name)} at ${file}:${line} would no longer reach its agent. Write the agent's exact id there, or choose a plainer name.`,
    );
  }
}

/** An override may select the agent by a pattern, or by a name that it shares, and the new name may not fit. */
export function requireSamePolicy(before: Override[], after: Override[], { cwd }: Host): void {
  const isKept = ({ file, index }: Override) => after.some((it) => it.file.path === file.path && it.index === index);
  const lost = before.find((override) => override.policy && !isKept(override));
  if (lost)
    throw new UsageError(
      `The policy of overrides[${lost.index}] in ${relativeTo(cwd, lost.file.path)} would no longer apply to the agent. Add the new name there first.`,
    );
}
