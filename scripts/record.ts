// npm run record -- [RELEASE] [--copilot RELEASE] [--only REGEXP] [--check] [--mixes COUNT]
// Records the conformance cases again, Copilot CLI's too, and shows what changed.
import os from 'node:os';
import { parseArgs } from 'node:util';
import { COPILOT_VERSION } from '../src/runtime/readers/copilot.ts';
import { CLAUDE_CODE_VERSION } from '../src/spec/release.ts';
import { messageOf } from '../src/text/usage-error.ts';
import { prepareCopilot } from './copilot/record.ts';
import { mix } from './mixes/mix.ts';
import { recordCase } from './recorder/record-case.ts';
import { MIX_FILE, readCaseFiles, writeCaseFile } from './support/cases.ts';
import { differences } from './support/differences.ts';
import { continueOffline, installClaudeCode } from './support/outside.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    check: { type: 'boolean' },
    mixes: { type: 'string', default: '0' },
    copilot: { type: 'string', default: COPILOT_VERSION },
  },
});
const release = positionals[0] ?? CLAUDE_CODE_VERSION;
if (!/^\d+\.\d+\.\d+$/.test(release))
  throw new Error('Give an exact release; `npm view @anthropic-ai/claude-code version` shows the latest.');
const binary = installClaudeCode(release);
const recordCopilot = prepareCopilot(values.copilot, new RegExp(values.only));
continueOffline();

let [recorded, changed, failed] = [0, 0, 0];
for (const file of readCaseFiles()) {
  while (file.name === MIX_FILE && file.cases.length < Number(values.mixes))
    file.cases.push(mix(file.cases.length + 1));
  const chosen = file.cases.filter(({ id }) => new RegExp(values.only).test(id));
  const queue = chosen.values();
  const work = async () => {
    for (const testCase of queue) {
      const recording = await recordCase(binary, testCase).catch((error) => {
        console.error(`${testCase.id} could not be recorded: ${messageOf(error)}`);
        failed++;
      });
      if (!recording) continue;
      const changes = differences(testCase.observed, recording, testCase.id);
      for (const change of changes) console.log(change);
      testCase.observed = recording;
      recorded++;
      if (changes.length > 0) changed++;
    }
  };
  await Promise.all(Array.from({ length: Math.min(4, os.availableParallelism()) }, work));
  if (!values.check && chosen.length > 0)
    writeCaseFile({ ...file, claudeCode: chosen.length === file.cases.length ? release : file.claudeCode });
}
console.log(`Recorded ${recorded} cases with Claude Code ${release}; ${changed} changed, ${failed} failed.`);
const copilot = await recordCopilot(values);
process.exitCode =
  recorded + copilot.recorded === 0 || failed > 0 || (values.check && changed + copilot.changed > 0) ? 1 : 0;
