import { BUILT_IN_HEADERS } from './built-in-agents.ts';

/** The Claude Code release that the model was checked against; fixtures/conformance holds the recordings. */
export const CLAUDE_CODE_VERSION = '2.1.358';

export const BUILT_IN_AGENTS: readonly string[] = Object.keys(BUILT_IN_HEADERS);

export const BUNDLED_SKILLS: readonly string[] = [
  'batch',
  'claude-api',
  'code-review',
  'dataviz',
  'debug',
  'deep-research',
  'doctor',
  'fewer-permission-prompts',
  'loop',
  'plugin-authoring',
  'run',
  'run-skill-generator',
  'simplify',
  'update-config',
  'verify',
  'workflow-authoring',
];

export const DESCRIPTION_TOKEN_BUDGET = 15_000;
export const MEMORY_LINES_LOADED = 200;
export const MEMORY_BYTES_LOADED = 25_000;
