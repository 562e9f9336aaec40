// What `--fix` would mend, worked out for every run, and so without planning every fix.
import type { Config } from '../config/config.ts';
import type { Source } from '../parse/source.ts';
import { missingMaxTurns } from '../rules/budget/missing-max-turns.ts';
import { missingModel } from '../rules/budget/missing-model.ts';
import { retiredTool } from '../rules/tools/retired-tool.ts';
import type { Agent } from '../runtime/agent.ts';
import { withAgentsRewritten } from '../runtime/rewritten.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { groupBy, remember } from '../text/values.ts';
import type { Finding } from './finding.ts';
import { Fixer, type FixRequest, obstacleTo } from './fixer.ts';

/** The commonest unsafe fixes write a value that is known to be valid, so only a policy can object to it. */
const ADD_VALID_VALUES = new Set([missingMaxTurns, missingModel, retiredTool]);

const hasPolicy = (config: Config, { definition }: Agent): boolean =>
  Object.keys(config.appliedTo(definition).policy).length > 0;

/** Rehearsing a file's fixes costs several times what checking it does. */
const MOST_REHEARSED = 8;

/**
 * A safe fix brings up no error. An unsafe one may, where it uncovers a name or value that was not read before.
 * Undefined when there are too many to try.
 */
function heldBack(request: Omit<FixRequest, 'open'>, unsafe: Finding[]): Set<string> | undefined {
  const byFile = groupBy(unsafe, ({ source }) => source.path);
  const agents = request.workspace.agents.filter((agent) =>
    byFile
      .get(agent.definition.path)
      ?.some(({ rule }) => !ADD_VALID_VALUES.has(rule) || hasPolicy(request.config, agent)),
  );
  if (agents.length === 0) return new Set();
  if (agents.length > MOST_REHEARSED) return undefined;
  const paths = new Set(agents.map(({ definition }) => definition.path));
  const workspace: Workspace = { ...request.workspace, agents };
  const fixer = new Fixer({
    ...request,
    workspace,
    findings: request.findings.filter(({ source }) => paths.has(source.path)),
    open: (texts) => withAgentsRewritten(workspace, texts),
    unsafeFixes: true,
  });
  fixer.run();
  return fixer.heldBack();
}

export interface Forecast {
  /** What `--fix --unsafe-fixes` would mend. `--fix` alone mends those whose fix is safe. */
  mendable: Finding[];
  /** Some of the unsafe ones may yet be held back. */
  atMost?: true;
}

export function forecastFixes(request: Omit<FixRequest, 'open'>): Forecast {
  const { host } = request.workspace.machine;
  const obstacles = new Map<Source, string | undefined>();
  const isWritable = (source: Source) => !remember(obstacles, source, () => obstacleTo(source, host));
  const offered = request.findings.filter((it) => it.report.fix && request.isChosen(it) && isWritable(it.source));
  const unsafe = offered.filter(({ report }) => report.fix?.safety === 'unsafe');
  if (unsafe.length === 0) return { mendable: offered };
  const held = heldBack(request, unsafe);
  if (!held) return { mendable: offered, atMost: true };
  return { mendable: offered.filter(({ report, source }) => report.fix?.safety === 'safe' || !held.has(source.path)) };
}
