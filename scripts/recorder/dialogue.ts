import { textsShownIn } from '../../src/verify/observe.ts';
import { type ApiRequest, type ToolCall, textsIn } from '../../src/verify/stand-in.ts';
import { type Case, RECORDED_TURNS } from '../support/case.ts';

const PROBE = /PROBE#(\d+)#/;

/** The ids of the agents that the main conversation is offered. A terminal says them nowhere else. */
export const rosterIn = (main: ApiRequest): string[] =>
  [
    ...textsShownIn(main)
      .join('\n')
      .matchAll(/^- (\S+): .* \(Tools: /gm),
  ].map(([, id = '']) => id);

export const callId = (probe: number, index: number): string => `toolu_probe_${probe}_${index}`;

/** The model's side of one session, as a case scripts it, and all that was said to it. */
export class Dialogue {
  private readonly script: Pick<Case, 'main' | 'launch' | 'calls'>;
  private readonly launches: (id: string) => boolean;
  /** The main conversation's first request. */
  main?: ApiRequest;
  /** The agents that it launched, in the order of their probes. */
  launched: string[] = [];
  readonly probes = new Map<number, { request: ApiRequest; turns: number }>();
  readonly answers = new Map<string, { isError: boolean; text: string }>();
  /** The calls that the user was asked about. */
  readonly prompted = new Set<string>();
  heardAt?: number;
  private latestCall?: string;

  constructor(script: Pick<Case, 'main' | 'launch' | 'calls'>, launches: (id: string) => boolean) {
    this.script = script;
    this.launches = launches;
  }

  reply(request: ApiRequest): ToolCall[] {
    this.heardAt = Date.now();
    for (const { content } of request.messages) {
      for (const { tool_use_id: id, is_error: isError = false, content: result } of Array.isArray(content)
        ? content
        : [])
        if (id) this.answers.set(id, { isError, text: textsIn(result).join('\n') });
    }
    const probe = PROBE.exec(textsIn(request.messages[0]?.content).join('\n'))?.[1];
    // Titles and summaries are asked for without tools, but an agent can have none too.
    if (!request.tools?.length && !(probe && request.stream && !this.script.calls)) return [];
    return probe ? this.replyToProbe(Number(probe), request) : this.replyToMain(request);
  }

  notePrompt(): void {
    if (this.latestCall && !this.answers.has(this.latestCall)) this.prompted.add(this.latestCall);
  }

  private replyToMain(request: ApiRequest): ToolCall[] {
    if (this.main) return [];
    this.main = request;
    if (this.script.main) return this.script.main;
    this.launched = rosterIn(request).filter(this.launches);
    return this.launched.map((id, probe) => ({
      name: 'Agent',
      input: { subagent_type: id, description: 'probe', prompt: `PROBE#${probe}#`, ...this.script.launch },
    }));
  }

  private replyToProbe(probe: number, request: ApiRequest): ToolCall[] {
    const turn = request.messages.filter(({ role }) => role === 'assistant').length;
    this.probes.set(probe, { request: this.probes.get(probe)?.request ?? request, turns: turn + 1 });
    // An unknown tool earns an error and another turn, and runs nothing.
    const calls: ToolCall[] = this.script.calls ?? Array(RECORDED_TURNS).fill({ name: 'NoSuchTool', input: {} });
    const call = calls[turn];
    if (!call) return [];
    this.latestCall = callId(probe, turn);
    return [{ ...call, id: this.latestCall }];
  }
}
