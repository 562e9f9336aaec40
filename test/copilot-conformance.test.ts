import { describe, expect, test } from 'vitest';
import { PARENT_MODEL, readCopilotFiles } from '../scripts/copilot/cases.ts';
import { machineFor } from '../scripts/support/cases.ts';
import { COPILOT_VERSION } from '../src/runtime/readers/copilot.ts';
import { runOn } from './support/run.ts';

const files = readCopilotFiles();

test('the recordings are of the release that the output names', () => {
  expect(new Set(files.map(({ copilot }) => copilot))).toEqual(new Set([COPILOT_VERSION]));
});

describe('dry-run --reader copilot predicts what Copilot CLI did', () => {
  test.each(files.flatMap(({ cases }) => cases))('$id', async ({ observed, ...testCase }) => {
    const args = ['dry-run', '--all', '--reader', 'copilot', '--format', 'json'];
    const { invocations } = (await runOn(machineFor(testCase).host, args)).json;
    const predicted = invocations.map(({ agent, model, tools }) => [
      agent,
      { model: model === 'inherit' ? PARENT_MODEL : model, tools: tools.join(' ') },
    ]);
    expect(Object.fromEntries(predicted)).toEqual(observed);
    expect(predicted).toHaveLength(Object.keys(observed).length);
  });
});
