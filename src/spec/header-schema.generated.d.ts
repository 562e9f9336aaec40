// The build compiles schemas/agent.schema.json into the module that this file describes.
import type { ValidateFunction } from 'ajv';

/** Checks all but what is under `hooks` and `mcpServers`. */
export const check: ValidateFunction;
export const FIELD_NAMES: readonly string[];
export const HOOK_EVENTS: readonly string[];
export const PERMISSION_MODES: readonly string[];
export const EFFORT_LEVELS: readonly string[];
