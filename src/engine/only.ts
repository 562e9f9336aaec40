import type { Config } from '../config/config.ts';
import { unknownRuleMessage } from '../config/file.ts';
import { RULES_BY_ID } from '../rules/index.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { UsageError } from '../text/usage-error.ts';
import { code } from '../text/words.ts';
import type { Finding } from './finding.ts';

/**
 * Tells the findings of the rules that `--only` names. The others still run: a fix is judged by what all of them say,
 * and the summary counts what it leaves out.
 */
export function chooserOf(
  only: readonly string[] = [],
  config: Config,
  workspace: Workspace,
): (finding: Finding) => boolean {
  for (const id of only) {
    if (!RULES_BY_ID.has(id)) throw new UsageError(`--only: ${unknownRuleMessage(id)}`);
    const { cwd } = workspace.machine.host;
    const mayBeOn =
      config.appliedTo({ path: cwd }).rules.has(id) ||
      config.overrides.some((it) => (it.rules?.[id] ?? 'off') !== 'off');
    if (!mayBeOn)
      throw new UsageError(`--only: ${code(id)} is off, so it would check nothing. Add \`--rule ${id}=warning\`.`);
  }
  return only.length > 0 ? ({ rule }) => only.includes(rule.id) : () => true;
}
