import type { Command } from 'commander';
import { unknownRuleMessage } from '../../config/file.ts';
import { ruleAsText, ruleIndexAsText } from '../../reporters/rule-text.ts';
import { RULES, RULES_BY_ID } from '../../rules/index.ts';
import type { Rule } from '../../rules/rule.ts';
import { printableJson } from '../../text/printable.ts';
import { UsageError } from '../../text/usage-error.ts';
import { formatFlag } from '../flags.ts';
import type { Terminal } from '../terminal.ts';

const describe = ({ id, severity, summary, explanation, fixes, options, example }: Rule) => ({
  id,
  severity,
  summary,
  explanation,
  fixes,
  options,
  example,
});

export const addFlags = (command: Command): Command => command.addOption(formatFlag('pretty', 'json'));

export function run([id]: string[], flags: { format?: string }, terminal: Terminal): number {
  const rule = id === undefined ? undefined : RULES_BY_ID.get(id);
  if (id !== undefined && !rule) throw new UsageError(unknownRuleMessage(id));
  if (flags.format === 'json') terminal.print(printableJson({ rules: (rule ? [rule] : RULES).map(describe) }));
  else terminal.print(rule ? ruleAsText(rule, terminal.screen()) : ruleIndexAsText(terminal.screen()));
  return 0;
}
