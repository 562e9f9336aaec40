import { expect, test } from 'vitest';
import { AGENT, agent, findingsIn } from './support/run.ts';

/** `String()` throws on the last. */
const ODD_VALUES = [null, 7, [null], { toString: 1 }];

const settingsWith = (value: unknown) => [
  { hooks: { SubagentStop: [{ hooks: [{ type: 'command', command: 'sh', args: [value] }] }] } },
  {
    enabledPlugins: { 'kit@shop': true },
    extraKnownMarketplaces: { shop: { source: { source: 'directory', path: value } } },
  },
];

test.each(ODD_VALUES.flatMap(settingsWith))("settings of %j hide no agent's finding", (settings) => {
  const findings = findingsIn({
    [AGENT]: agent('tools: Raed, Grep'),
    '.claude/settings.json': JSON.stringify(settings),
  });
  expect(findings.map(({ ruleId }) => ruleId)).toContain('misspelt-tool');
});
