import type { Locatable } from '../../parse/place.ts';
import type { ScriptFault, ScriptOutcome } from '../../runtime/resolve/hook-scripts.ts';
import type { Site } from '../report.ts';
import type { Emit } from './emit.ts';

/** `site` is the hook's command: in a header, in settings or in a plugin. */
export interface FaultyScript extends ScriptOutcome {
  site: Site;
}

export interface ScriptOutcomes {
  missingScript: FaultyScript;
  unrunnableScript: FaultyScript;
  unanchoredScript: FaultyScript;
}

const KINDS: Record<ScriptFault, keyof ScriptOutcomes> = {
  missing: 'missingScript',
  'no-plugin': 'missingScript',
  'not-executable': 'unrunnableScript',
  crlf: 'unrunnableScript',
  elsewhere: 'unanchoredScript',
  relative: 'unanchoredScript',
};

export function classifyScript(outcome: ScriptOutcome, document: Locatable, emit: Emit<ScriptOutcomes>): void {
  emit(KINDS[outcome.fault], { ...outcome, site: { in: document, at: { path: [...outcome.hook.path, 'command'] } } });
}
