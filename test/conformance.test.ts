import { describe, expect, test } from 'vitest';
import { firstLine, machineFor, marksIn, RECORDED_TURNS, readCaseFiles, readCases } from '../scripts/support/cases.js';
import { CLAUDE_CODE_VERSION } from '../src/spec/release.js';
import { runOn } from './support/run.js';

/** A server's tools cannot be known without starting it, so MCP access is compared by server. */
const byServer = (tools) => [...new Set(tools.map((tool) => tool.replace(/^(mcp__.+?)__.*/, '$1')))].sort();

function asRecorded(invocation, recorded) {
  const { description, launches, model, effort, tools, maxTurns, systemPrompt, context } = invocation;
  // Claude Code escapes some tags as it shows a description.
  const shown = recorded.description?.trim().replaceAll('&lt;', '<') ?? description.trim();
  if (!launches || !recorded.launches)
    return [
      { description: description.trim(), launches },
      { description: shown, launches: recorded.launches },
    ];
  return [
    {
      description: description.trim(),
      model,
      effort,
      tools: byServer(tools),
      maxTurns: maxTurns > RECORDED_TURNS ? null : maxTurns,
      promptStart: recorded.promptStart && firstLine(systemPrompt),
      preloaded: marksIn(context.map(({ text }) => text).join('\n')),
    },
    {
      ...recorded,
      launches: undefined,
      description: shown,
      tools: byServer(recorded.tools.split(' ').filter(Boolean)),
      preloaded: recorded.preloaded ?? [],
    },
  ];
}

test('the recordings are of the release that --version names', () => {
  expect(new Set(readCaseFiles().map(({ claudeCode }) => claudeCode))).toEqual(new Set([CLAUDE_CODE_VERSION]));
});

describe('dry-run predicts what Claude Code did', () => {
  test.each(readCases())('$id', async (testCase) => {
    const { launch = {}, trusted, observed } = testCase;
    const { host, args } = machineFor(testCase);
    const call = [
      ...(launch.run_in_background === false ? ['--foreground'] : []),
      ...(launch.model ? ['--call-model', launch.model] : []),
      ...(trusted ? [] : ['--untrusted']),
    ];
    const { status, json } = await runOn(host, [
      'dry-run',
      '--all',
      '--show-prompt',
      ...args,
      ...call,
      '--format',
      'json',
    ]);
    expect(status).toBe(observed.refusesToStart ? 2 : 0);
    expect(json.invocations.map(({ agent }) => agent).sort()).toEqual(Object.keys(observed.agents ?? {}).sort());
    for (const invocation of json.invocations) {
      const [predicted, recorded] = asRecorded(invocation, observed.agents[invocation.agent]);
      expect(predicted).toEqual(recorded);
    }
  });
});

describe('lint says at least what each verdict asks, and nothing of a clean file', () => {
  test.each(readCases().filter(({ verdict }) => verdict))('$id is $verdict', async (testCase) => {
    const { host, args, world } = machineFor(testCase);
    const budgetOff = ['--rule', 'missing-model=off', '--rule', 'missing-max-turns=off'];
    const { status, json } = await runOn(host, [
      ...args,
      ...(world.user ? ['--user'] : []),
      ...budgetOff,
      '--format',
      'json',
    ]);
    const { errors, warnings } = json.summary;
    const worst = errors > 0 ? 'error' : warnings > 0 ? 'warning' : 'clean';
    expect({ error: ['error'], warning: ['warning', 'error'], clean: ['clean'] }[testCase.verdict]).toContain(worst);
    expect(status).toBe(errors > 0 ? 1 : 0);
  });
});
