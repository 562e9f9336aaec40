import { type Command, InvalidArgumentError, Option } from 'commander';
import type { RuleLevel } from '../config/file.ts';
import { PERMISSION_MODES } from '../spec/fields.ts';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function decimal(text: string): number {
  if (!/^(?:\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError('It must be a number, such as 1.5.');
  return Number(text);
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function ruleLevel(text: string, earlier: Record<string, RuleLevel> = {}): Record<string, RuleLevel> {
  const [, id, level] = /^([^=:]+)[=:] *(off|info|warn|warning|error)$/.exec(text) ?? [];
  if (!id) throw new InvalidArgumentError('Write RULE=LEVEL, where the level is off, info, warning or error.');
  return { ...earlier, [id]: level as RuleLevel };
}

export const formatFlag = (...formats: string[]): Option =>
  new Option('-f, --format <format>', `output format; ${formats[0]} by default`).choices(formats);

export function addSharedFlags(command: Command): Command {
  return command
    .optionsGroup("Claude Code's own flags, with its meaning:")
    .option('--plugin-dir <folder>', 'load a plugin; repeatable', repeated)
    .option('--add-dir <folders...>', 'more folders, with their agents')
    .option('--agents <json-or-file>', 'agents defined for the session')
    .option('--mcp-config <json-or-files...>', 'more MCP servers')
    .option('--model <model>', "the parent's model")
    .addOption(new Option('--permission-mode <mode>', "the parent's permission mode").choices(PERMISSION_MODES))
    .optionsGroup('Configuration:')
    .option('--user', 'report on personal agents and plugins too')
    .option('--no-user', 'leave the home folder unread')
    .option('-c, --config <file>', 'use this configuration')
    .option('--no-config', 'use no configuration')
    .option('--rule <rule=level>', "set a rule's severity; repeatable", ruleLevel)
    .optionsGroup('Options:');
}
