import { textsShownIn } from '../../src/verify/observe.ts';
import { type ApiRequest, textsIn } from '../../src/verify/stand-in.ts';
import { type Case, firstLine, marksIn, type RecordedRun } from '../support/case.ts';

const DEFERRED = /deferred tools are now available.*\n((?:[\w-]+\n)+)/;

/** What an agent's first request held. Without one, it did not launch. */
export function summarise(request: ApiRequest | undefined, maxTurns: number | null, testCase: Case): RecordedRun {
  if (!request) return { launches: false };
  const start = firstLine(textsIn(request.system).at(-1) ?? '');
  // With an empty prompt, the first line is Claude Code's own.
  const isFromCase = JSON.stringify([testCase.files, testCase.args, testCase.setup]).includes(
    JSON.stringify(start).slice(1, -1),
  );
  const preloaded = marksIn(JSON.stringify(request));
  const deferred = DEFERRED.exec(`${textsShownIn(request).join('\n')}\n`)?.[1]
    ?.trim()
    .split('\n');
  return {
    launches: true,
    model: request.model,
    effort: request.output_config?.effort ?? null,
    tools: (request.tools ?? [])
      .map(({ name }) => name)
      .sort()
      .join(' '),
    ...(deferred && { deferred: deferred.sort().join(' ') }),
    maxTurns,
    promptStart: isFromCase ? start : null,
    ...(preloaded.length > 0 && { preloaded }),
  };
}
