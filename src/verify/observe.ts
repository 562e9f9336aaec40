import { JsonDocument } from '../parse/json.ts';
import { UsageError } from '../text/usage-error.ts';
import { isRecord } from '../text/values.ts';
import { type Launch, runToEnd } from './claude.ts';
import { type ApiRequest, startStandIn, textsIn } from './stand-in.ts';

/** What Claude Code did with one agent. */
export interface Observed {
  /** As the main conversation was shown it. */
  description: string | null;
  /** The agent's first request; undefined when it did not launch. */
  request?: ApiRequest;
  /** Null when it was still going after the turns it was allowed. */
  maxTurns: number | null;
}

export interface Observation {
  version: string;
  agents: Map<string, Observed>;
}

export interface Experiment {
  /** Which of the agents that loaded to launch. */
  includes(id: string): boolean;
  /** How many turns to keep an agent busy for. */
  turnsFor(id: string): number;
  /** More input for each Agent tool call. */
  callInput?: Record<string, unknown>;
  onLaunched?(count: number): void;
}

/** Claude Code ran, but never asked the API for anything. */
export class DidNotStart extends UsageError {}

interface StartUp {
  agents: string[];
  claude_code_version: string;
}

/** Claude Code limits how many subagents run at once. */
const LAUNCHES_PER_RUN = 10;
const MAIN_PROMPT = 'agentlint-main';
const TASK = /agentlint-task-(\d+)\./;

/** All that a conversation is told, but for its system prompt. */
export const textsShownIn = ({ messages, tools = [] }: ApiRequest): string[] => [
  ...messages.flatMap(({ content }) => textsIn(content)),
  ...tools.map(({ description = '' }) => description),
];

export function descriptionOf(id: string, main: ApiRequest, ids: string[]): string | null {
  const heading = (name: string) => `\n- ${name}: `;
  const roster = textsShownIn(main).find((text) => text.includes(heading(id)));
  if (!roster) return null;
  const start = roster.indexOf(heading(id)) + heading(id).length;
  const end = ids
    .map((other) => roster.indexOf(heading(other), start))
    .reduce((first, at) => (at < 0 ? first : Math.min(first, at)), roster.length);
  return roster.slice(start, roster.lastIndexOf(' (Tools: ', end));
}

/** One headless run, in which the stand-in has the main conversation launch one batch of agents. */
async function runBatch(launch: Launch, experiment: Experiment, offset: number) {
  let announce: (startUp: StartUp) => void;
  const startUp = new Promise<StartUp>((resolve) => {
    announce = resolve;
  });
  let main: ApiRequest | undefined;
  let batch: { id: string; request?: ApiRequest; turns: number }[] = [];

  const standIn = await startStandIn(async (request) => {
    const opening = textsIn(request.messages[0]?.content).join('\n');
    const launched = batch[Number(TASK.exec(opening)?.[1])];
    if (launched) {
      launched.request ??= request;
      // An unknown tool earns an error and another turn, and runs nothing.
      return ++launched.turns > experiment.turnsFor(launched.id) ? [] : [{ name: 'NoSuchTool', input: {} }];
    }
    if (main || !opening.includes(MAIN_PROMPT) || !request.tools?.length) return [];
    main = request;
    batch = (await startUp).agents
      .filter(experiment.includes)
      .slice(offset, offset + LAUNCHES_PER_RUN)
      .map((id) => ({ id, turns: 0 }));
    return batch.map(({ id }, index) => ({
      name: 'Agent',
      input: { subagent_type: id, description: 'check', prompt: `agentlint-task-${index}.`, ...experiment.callInput },
    }));
  });
  try {
    const args = [...launch.args, '-p', '--output-format', 'stream-json', '--verbose', '--', MAIN_PROMPT];
    const stderr = await runToEnd(
      { ...launch, args, env: { ...launch.env, ANTHROPIC_BASE_URL: standIn.url } },
      (line) => {
        const event = line.includes('"init"') ? new JsonDocument('', line).value : undefined;
        if (isRecord(event) && event.subtype === 'init' && Array.isArray(event.agents))
          announce(event as unknown as StartUp);
      },
    );
    const started = await Promise.race([startUp, undefined]);
    if (!main || !started) throw new DidNotStart(`Claude Code did not start: ${stderr.trim() || 'it sent no request'}`);
    return { main, batch, startUp: started };
  } finally {
    standIn.close();
  }
}

/** Launches every agent that Claude Code loads, and records what each is sent. */
export async function observe(launch: Launch, experiment: Experiment): Promise<Observation> {
  const agents = new Map<string, Observed>();
  for (let offset = 0; ; offset += LAUNCHES_PER_RUN) {
    const { main, batch, startUp } = await runBatch(launch, experiment, offset);
    for (const { id, request, turns } of batch) {
      agents.set(id, {
        description: descriptionOf(id, main, startUp.agents),
        request,
        maxTurns: turns > experiment.turnsFor(id) ? null : turns,
      });
    }
    experiment.onLaunched?.(batch.length);
    if (offset + LAUNCHES_PER_RUN >= startUp.agents.filter(experiment.includes).length)
      return { version: startUp.claude_code_version, agents };
  }
}
