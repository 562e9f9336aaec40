import { dump } from 'js-yaml';
import type { Dice } from './dice.ts';

/** A session in `bypassPermissions` does not start as root, which is how recordings are made. */
export const TERMINAL_MODES = ['default', 'acceptEdits', 'plan', 'dontAsk', 'auto'];
/** In `auto` and `plan` a launch needs the safety check, which the stand-in lacks; only a terminal then asks instead. */
export const HEADLESS_MODES = TERMINAL_MODES.map((mode) => ({ plan: 'dontAsk', auto: 'default' })[mode] ?? mode);
const FIELD_MODES = [...TERMINAL_MODES, 'bypassPermissions'];

export const SERVER = { command: 'node', args: ['@MCP_STUB@'] };

const TOOLS = ['Write', 'Edit', 'Bash', 'Grep', 'WebSearch', 'WebFetch', 'Skill'];

export const skillFile = (mark: string): string => `---\ndescription: A guide.\n---\nMARK-${mark}\n`;

/** `origin` goes into the description, the prompt and the hook, so a recording shows which copy of an agent ran. */
export function agentFile(dice: Dice, name: string, origin: string): string {
  const tools = [
    'Read',
    ...(dice.some(0.6, TOOLS) ?? []),
    ...(dice.some(0.15, ['mcp__plugin_kit_db', 'mcp__team']) ?? []),
  ];
  const touch = { type: 'command', command: `touch @ROOT@/marks/${origin}-${name}` };
  const header = {
    name,
    description: `Use the copy from ${origin}.`,
    tools: dice.maybe(0.8, [tools.join(', ')]),
    disallowedTools: dice.maybe(0.15, ['Write', 'Edit', 'Bash', 'Write, Edit', 'mcp__team']),
    model: dice.maybe(0.5, ['sonnet', 'opus', 'haiku', 'inherit', 'claude-sonnet-4-6']),
    effort: dice.maybe(0.3, ['low', 'high', 'max']),
    maxTurns: dice.maybe(0.5, [8, 9, 40]),
    permissionMode: dice.maybe(0.6, FIELD_MODES),
    skills: dice.maybe(0.3, ['guide', 'kit:guide', 'style']),
    memory: dice.maybe(0.1, ['project', 'user', 'local']),
    mcpServers: dice.maybe(0.2, [[{ own: SERVER }], [{ own: SERVER }], ['team']]),
    hooks: dice.maybe(0.3, [{ Stop: [{ hooks: [touch] }] }]),
  };
  return `---\n${dump(header, { skipInvalid: true, lineWidth: -1 })}---\nPrompt from ${origin}.\n`;
}
