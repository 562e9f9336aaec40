import type { RuleLevel } from '../config/file.ts';
import type { Options } from '../engine/project.ts';
import type { World } from '../runtime/world.ts';
import type { Terminal } from './terminal.ts';

/** What `addSharedFlags` parses to. */
export interface SharedFlags extends World {
  config?: string | false;
  rule?: Record<string, RuleLevel>;
}

export const optionsFrom = <Flags extends SharedFlags>(flags: Flags, { host }: Terminal): Flags & Options => ({
  ...flags,
  host,
  rules: flags.rule,
});
