import assert from 'node:assert/strict';
import { dryRun } from '../../src/commands/dry-run.ts';
import { planFixes } from '../../src/commands/fix.ts';
import { overlayHost } from '../../src/host/overlay-host.ts';
import { relativeTo } from '../../src/host/paths.ts';
import { recordCase } from '../recorder/record-case.ts';
import { machineFor, readCases } from '../support/cases.ts';
import { MEMORY_ROOT } from '../support/memory-host.ts';
import { continueOffline, installClaudeCode } from '../support/outside.ts';

const binary = installClaudeCode();
continueOffline();

// A case with a `main` or `prompt` of its own is about a caller, and launches no agent by itself.
const faulty = readCases().filter(
  ({ id, verdict, main, prompt }) => verdict === 'error' && !id.startsWith('report/') && !main && !prompt,
);
const unmended: string[] = [];
for (const testCase of faulty) {
  const { host, world } = machineFor(testCase);
  const plan = planFixes({ host, ...world, unsafeFixes: true });
  if (plan.analysisAfter(plan.changes).report.summary.errors > 0) {
    unmended.push(testCase.id);
    continue;
  }
  const mended = plan.changes.map(({ path, after }) => [
    relativeTo(MEMORY_ROOT, path),
    Buffer.from(after).toString().replaceAll(MEMORY_ROOT, '@ROOT@'),
  ]);
  const recording = await recordCase(binary, {
    ...testCase,
    files: { ...testCase.files, ...Object.fromEntries(mended) },
  });
  const { invocations } = dryRun({
    ...world,
    session: 'headless',
    host: overlayHost(host, new Map(plan.changes.map(({ path, after }) => [path, after]))),
  });
  assert.ok(invocations.length > 0, testCase.id);
  for (const { agent, tools } of invocations)
    assert.equal(recording.agents?.[agent]?.tools, tools.toSorted().join(' '), testCase.id);

  // The intent, told without the model: a file that names Read as its tool must end up with no shell.
  const meansReadOnly = Object.values(testCase.files).some(
    (text) => typeof text === 'string' && /(?<!dis)allowed-?tools|^ ?tools\W+R/im.test(text) && !text.includes('Bash'),
  );
  if (meansReadOnly)
    for (const { tools } of Object.values(recording.agents ?? {}))
      assert.doesNotMatch(tools ?? '', /Bash/, testCase.id);
}
console.log(
  `${faulty.length - unmended.length} of ${faulty.length} error cases are mended, and each loads with the intended tools.`,
);
console.log(`Left for a person: ${unmended.join(', ')}.`);
