import { differences } from '../support/differences.ts';
import { readCopilotFiles, writeCopilotFile } from './cases.ts';
import { copilotRecorder, installCopilot } from './record-case.ts';

export interface Tally {
  recorded: number;
  changed: number;
}

/** Installs Copilot CLI if any of its cases is chosen, and gives the step that records them, to be run offline. */
export function prepareCopilot(release: string, only: RegExp): (options: { check?: boolean }) => Promise<Tally> {
  const files = readCopilotFiles().filter(({ cases }) => cases.some(({ id }) => only.test(id)));
  const binary = files.length > 0 ? installCopilot(release) : undefined;
  return async ({ check }) => {
    const tally = { recorded: 0, changed: 0 };
    if (!binary) return tally;
    const record = await copilotRecorder(binary);
    for (const file of files) {
      const chosen = file.cases.filter(({ id }) => only.test(id));
      for (const testCase of chosen) {
        const recording = await record(testCase);
        const changes = differences(testCase.observed, recording, testCase.id);
        for (const change of changes) console.log(change);
        testCase.observed = recording;
        tally.recorded++;
        if (changes.length > 0) tally.changed++;
      }
      if (!check) writeCopilotFile({ ...file, copilot: chosen.length === file.cases.length ? release : file.copilot });
    }
    console.log(`Recorded ${tally.recorded} cases with Copilot CLI ${release}; ${tally.changed} changed.`);
    return tally;
  };
}
