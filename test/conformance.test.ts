import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { machineFor, readCaseFiles, readCases } from '../scripts/support/cases.ts';
import { MEMORY_ROOT } from '../scripts/support/memory-host.ts';
import { openProject } from '../src/engine/project.ts';
import { lookUp } from '../src/runtime/references/look-up.ts';
import { targetOf } from '../src/runtime/references/reference.ts';
import { CLAUDE_CODE_VERSION } from '../src/spec/release.ts';
import { callOutcomes, dryRunOf, predictedMarks, runSides } from './support/recorded.ts';
import { runOn } from './support/run.ts';

const scored = readCases().filter(({ unscored }) => !unscored);

function expectAsRecorded(invocation, recorded, { calls }) {
  const [predicted, seen] = runSides(invocation, recorded);
  expect.soft(predicted, invocation.agent).toEqual(seen);
  for (const { call, predicted, outcome } of callOutcomes(invocation, recorded, calls))
    expect.soft(predicted, call).toBe(outcome);
}

/** The marks that a hook in an agent's header made; settings and servers make others. */
const marksOfAgents = ({ files, observed }) =>
  (observed.marks ?? []).filter((mark) =>
    Object.entries({ ...files, ...observed.written }).some(
      ([file, text]) => file.endsWith('.md') && new RegExp(`^hooks:[^]*touch \\S*/marks/${mark}\\b`, 'm').test(text),
    ),
  );

test('the recordings are of the release that --version names', () => {
  expect(new Set(readCaseFiles().map(({ claudeCode }) => claudeCode))).toEqual(new Set([CLAUDE_CODE_VERSION]));
});

describe('dry-run predicts what Claude Code did', () => {
  test.each(scored.filter(({ main }) => !main))('$id', async (testCase) => {
    const { refusesToStart, agents = {}, marks = [] } = testCase.observed;
    const { status, json } = await dryRunOf(testCase, '--all');
    expect(status).toBe(refusesToStart ? 2 : 0);
    expect(json.invocations.map(({ agent }) => agent).sort()).toEqual(Object.keys(agents).sort());
    for (const invocation of json.invocations) expectAsRecorded(invocation, agents[invocation.agent], testCase);
    const { surely, possibly } = predictedMarks(json.invocations, testCase);
    expect(marks).toEqual(expect.arrayContaining(surely));
    expect(possibly).toEqual(expect.arrayContaining(marksOfAgents(testCase)));
  });

  test('most recorded calls are compared, with every outcome among them', async () => {
    const compared = [];
    let recorded = 0;
    for (const testCase of scored.filter(({ calls, main }) => calls && !main)) {
      for (const invocation of (await dryRunOf(testCase, '--all')).json.invocations) {
        const run = testCase.observed.agents[invocation.agent];
        compared.push(...callOutcomes(invocation, run, testCase.calls));
        recorded += run.calls?.length ?? 0;
      }
    }
    expect(compared.length / recorded).toBeGreaterThan(0.7);
    expect(new Set(compared.map(({ outcome }) => outcome))).toEqual(new Set(['ran', 'prompted', 'refused']));
  });

  test.each(scored.filter(({ args }) => args?.includes('--agent')))('$id, as the main agent', async (testCase) => {
    const [, name] = testCase.args;
    const { json } = await dryRunOf({ ...testCase, args: [] }, name, '--run-as', 'main');
    expectAsRecorded(json.invocations[0], testCase.observed.probes[0], testCase);
  });
});

describe('dry-run finds the agent that a caller started', () => {
  function idsFound(testCase, kind, name) {
    const { host, world } = machineFor(testCase);
    const target = targetOf(lookUp({ kind, name }, { session: openProject({ host, ...world }).open().here }));
    return target ? [target.id] : [];
  }

  const callers = scored.flatMap((testCase) => {
    const { id, main = [], prompt, observed } = testCase;
    const typed = observed.probes?.[0] && prompt?.startsWith('/') ? [prompt] : [];
    const targets = [...typed, ...main.map(({ input }) => (input.skill ? `/${input.skill}` : input.subagent_type))];
    return targets.map((target, probe) => ({ id, target, recorded: observed.probes[probe], testCase }));
  });

  test.each(callers.filter(({ target }) => target))('$id: $target', async ({ target, recorded, testCase }) => {
    const [invocation] = (await dryRunOf(testCase, target)).json.invocations;
    if (recorded) expectAsRecorded(invocation, recorded, testCase);
    // Dry-run also takes a plugin's agent without its prefix, which a call does not.
    else expect(invocation?.launches ? idsFound(testCase, 'call', target) : []).toEqual([]);
  });

  const mentions = scored.flatMap((testCase) => {
    const [, bare, quoted] = /@agent-(\S+)|@"(.*) \(agent\)"/.exec(testCase.prompt ?? '') ?? [];
    return (bare ?? quoted) ? { ...testCase, name: bare ?? quoted } : [];
  });

  test.each(mentions)('$id', (testCase) => {
    expect(idsFound(testCase, 'mention', testCase.name)).toEqual(testCase.observed.mentioned ?? []);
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
    const counted = json.diagnostics.filter(
      ({ file }) => !testCase.at || path.resolve(host.cwd, file) === path.join(MEMORY_ROOT, testCase.at),
    );
    const worst = ['error', 'warning'].find((level) => counted.some(({ severity }) => severity === level)) ?? 'clean';
    expect({ error: ['error'], warning: ['warning', 'error'], clean: ['clean'] }[testCase.verdict]).toContain(worst);
    expect(status).toBe(json.summary.errors > 0 ? 1 : 0);
  });
});
