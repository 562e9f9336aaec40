import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describeInvocation, type Invocation } from '../commands/invocation.ts';
import { agentsLoadedHere, requireStart } from '../commands/roster.ts';
import { nothingFound } from '../engine/analysis.ts';
import { type Options, openProject } from '../engine/project.ts';
import { nodeHost } from '../host/node-host.ts';
import { type Agent, isActive } from '../runtime/agent.ts';
import { showPathOf } from '../runtime/show-path.ts';
import { openWorkspace, type Workspace } from '../runtime/workspace.ts';
import { BUILT_IN_AGENTS, CLAUDE_CODE_VERSION } from '../spec/release.ts';
import { groupBy } from '../text/values.ts';
import { findClaude, isolatedEnvironment, type Launch } from './claude.ts';
import { requireNoManagedRedirect } from './managed-guard.ts';
import { type Observed, observe } from './observe.ts';
import { makeRepository } from './repository.ts';
import { layOutStage, type Stage, stagesFor } from './stage.ts';

export interface Check {
  aspect: 'loaded' | 'launched' | 'tools' | 'model' | 'turn limit';
  predicted: unknown;
  observed: unknown;
  holds: boolean;
}

export interface VerifiedAgent {
  agent: string;
  /** Null for an agent that Claude Code loaded under a name that was not predicted. */
  file: string | null;
  holds: boolean;
  checks: Check[];
}

export interface Verification {
  claudeCodeVersion: string;
  modelVersion: string;
  agents: VerifiedAgent[];
  unchecked: string[];
}

export interface VerifyOptions extends Options {
  /** For each run of Claude Code, in seconds. */
  timeout?: number;
  signal?: AbortSignal;
  onProgress?(launched: number, expected: number): void;
}

const USUAL_TIMEOUT = 120;
/** An agent without a limit is kept busy for this long, and one with a limit for up to the second figure. */
const TURNS_WITHOUT_LIMIT = 12;
const MOST_TURNS = 100;

const UNCHECKED = [
  'hooks, MCP servers and their tools, skills, observers and memory files, which are not copied or started',
  'which plugins are installed and enabled, since their agents are passed as copies',
  `turn limits above ${MOST_TURNS}, beyond that the agent outlasts ${TURNS_WITHOUT_LIMIT} turns`,
  'whether the API accepts each model, and permission modes',
];

const leavesOutPlugins = ({ named, here: { plugins }, subjects }: Workspace): boolean =>
  !named && plugins.loaded().some((plugin) => !subjects.has(plugins.treeOf(plugin)));

const checkableLimit = (limit: number | null | undefined): number | null =>
  limit && limit <= MOST_TURNS ? limit : null;

function compare(predicted: Invocation | undefined, observed: Observed | undefined): Check[] {
  const same = (aspect: Check['aspect'], ours: unknown, theirs: unknown): Check => ({
    aspect,
    predicted: ours,
    observed: theirs,
    holds: JSON.stringify(ours) === JSON.stringify(theirs),
  });
  const checks = [same('loaded', predicted !== undefined, observed !== undefined)];
  if (!predicted || !observed) return checks;
  const { request } = observed;
  checks.push(same('launched', predicted.launches, request !== undefined));
  if (!predicted.launches || !request) return checks;
  const isConditional = (name: string) => predicted.conditionalTools.some(({ tool }) => tool === name);
  const sent = (request.tools ?? []).map(({ name }) => name).filter((name) => !isConditional(name));
  return [
    ...checks,
    same('tools', predicted.tools.toSorted(), sent.sort()),
    same('model', predicted.model, request.model),
    same('turn limit', checkableLimit(predicted.maxTurns), observed.maxTurns),
  ];
}

interface Run extends Pick<Launch, 'binary' | 'timeoutSeconds' | 'signal'> {
  workspace: Workspace;
  onLaunched(count: number): void;
}

/** Predicts from the copy, so that both sides see exactly the same files. */
async function verifyStage(root: string, stage: Stage, { workspace, onLaunched, ...launch }: Run) {
  const { machine } = workspace;
  const env = isolatedEnvironment(root, machine.host.env.PATH);
  makeRepository(path.join(root, 'project'), env);
  const { cwd, world, args, originals } = layOutStage(root, stage);
  const copies = agentsLoadedHere(openWorkspace({ host: nodeHost(cwd, env), world, searches: false }));
  const byId = groupBy(copies, ({ definition }) => definition.id);
  const isWanted = ({ definition: { scope, path: file } }: Agent) =>
    scope === 'flag' || workspace.agents.some(({ definition }) => definition.path === originals.get(file));
  const winnerOf = (id: string) => byId.get(id)?.find(isActive);

  const { version, agents } = await observe(
    { ...launch, cwd, env, args },
    {
      includes: (id) =>
        byId.has(id)
          ? (byId.get(id) as Agent[]).some(isWanted) && winnerOf(id)?.definition.scope !== 'managed'
          : !BUILT_IN_AGENTS.includes(id),
      turnsFor: (id) => checkableLimit(winnerOf(id)?.definition.options.maxTurns) ?? TURNS_WITHOUT_LIMIT,
      onLaunched,
    },
  );
  const ids = new Set([...copies.filter(isWanted).map(({ definition }) => definition.id), ...agents.keys()]);
  const verified = [...ids].flatMap((id): VerifiedAgent[] => {
    const winner = winnerOf(id);
    // A skipped file cannot be told from the built-in or managed agent that answers to its name.
    if (winner ? winner.definition.scope === 'managed' : BUILT_IN_AGENTS.includes(id)) return [];
    const copy = (winner ?? byId.get(id)?.[0])?.definition.path;
    const checks = compare(winner && describeInvocation(winner, { session: 'headless' }), agents.get(id));
    return [
      {
        agent: id,
        file: copy ? showPathOf(machine, originals.get(copy) ?? copy) : null,
        holds: checks.every(({ holds }) => holds),
        checks,
      },
    ];
  });
  return { version, verified };
}

/** Launches each agent in the installed Claude Code, against a stand-in for the API, and compares. */
export async function verifyAgents(options: VerifyOptions): Promise<Verification> {
  const project = openProject(options);
  const binary = findClaude(project.host);
  requireNoManagedRedirect(project.host);
  const workspace = project.open();
  requireStart(workspace);
  if (workspace.agents.length === 0) throw nothingFound(workspace.machine);

  const expected = workspace.agents.filter(isActive).length;
  let launched = 0;
  const onLaunched = (count: number) => {
    launched += count;
    options.onProgress?.(launched, Math.max(launched, expected));
  };
  const run: Run = {
    binary,
    workspace,
    onLaunched,
    timeoutSeconds: options.timeout ?? USUAL_TIMEOUT,
    signal: options.signal,
  };
  const verification: Verification = {
    claudeCodeVersion: '',
    modelVersion: CLAUDE_CODE_VERSION,
    agents: [],
    unchecked: leavesOutPlugins(workspace) ? ["installed plugins' agents, which --user adds", ...UNCHECKED] : UNCHECKED,
  };
  onLaunched(0);
  for (const stage of stagesFor(workspace)) {
    const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-verify-')));
    try {
      const { version, verified } = await verifyStage(root, stage, run);
      verification.claudeCodeVersion = version;
      verification.agents.push(...verified);
    } finally {
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    }
  }
  return verification;
}
