import type { Example } from '../rule.ts';

export const AGENT = '.claude/agents/reviewer.md';
export const PLUGIN_AGENT = 'agents/reviewer.md';
export const MANIFEST = '.claude-plugin/plugin.json';
export const SETTINGS = '.claude/settings.json';

export const NAME_AND_DESCRIPTION = 'name: reviewer\ndescription: Use after a change, to review it.';

export const fileWith = (header: string, body = 'Review the change.'): string => `---\n${header}\n---\n${body}\n`;

export const agentWith = (lines: string, body?: string): string =>
  fileWith(`${NAME_AND_DESCRIPTION}\n${lines}`.trimEnd(), body);

/** An example whose header is exactly these lines. */
export const wholeHeader = (header: string): Example => ({ [AGENT]: fileWith(header) });

export const withPrompt = (body: string, lines = 'tools: Read'): Record<string, string> => ({
  [AGENT]: agentWith(lines, body),
});

export const withSettings = (json: string): Example => ({ [AGENT]: agentWith('tools: Read'), [SETTINGS]: json });

export const inPlugin = (files: Record<string, string>): Example => ({ [MANIFEST]: '{ "name": "kit" }', ...files });

export const filesOf = (example: Example): Record<string, string> =>
  typeof example === 'string' ? { [AGENT]: agentWith(example) } : example;
