import fs from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planFixes } from '../src/commands/fix.ts';
import { lint } from '../src/commands/lint.ts';
import { agentFile, runs } from './support/arbitrary.ts';
import { AGENT, agent, hostWith, isWindows, repository, run } from './support/run.ts';

function expectTrueForecast(options) {
  const mended = (unsafeFixes) =>
    planFixes({ ...options, unsafeFixes }).changes.reduce((sum, change) => sum + change.mended, 0);
  const { safe, unsafe } = lint(options).summary.fixable;
  expect([safe, safe + unsafe]).toEqual([mended(false), mended(true)]);
  return { safe, unsafe };
}

const FIXABLE = agent('tools: Read, NotebookRead');
const skill = (name) => `---\ndescription: Review.\nagent: ${name}\n---\nGo.\n`;
const config = (data) => ({ 'agentlint.json': JSON.stringify(data) });

describe('"mends N" is what --fix then mends', () => {
  test.each([
    ['a name that would clash', { [AGENT]: `\n${agent()}`, '.claude/agents/b.md': agent() }, 0, 0],
    ['two that would clash with each other', { [AGENT]: `\n${agent()}`, '.claude/agents/b.md': `\n${agent()}` }, 0, 0],
    [
      'a clash with a file whose own fix is sound',
      { [AGENT]: `\n${agent()}`, '.claude/agents/b.md': agent('tools: Read, LS') },
      0,
      1,
    ],
    ['an error behind a broken header', { [AGENT]: `\n${agent('maxTurns: many')}` }, 0, 0],
    ['a broken header alone', { [AGENT]: `\n${agent()}` }, 0, 1],
    [
      'a safe fix beside one held back',
      { [AGENT]: FIXABLE.replace('name:', 'nmae:'), '.claude/agents/b.md': agent() },
      1,
      0,
    ],
    [
      'a tool that policy denies',
      { [AGENT]: agent('tools: Read, MultiEdit'), ...config({ policy: { denyTools: ['Edit'] } }) },
      0,
      0,
    ],
    ['a file that is not UTF-8', { [AGENT]: Buffer.from(FIXABLE.replace('change', 'café'), 'latin1') }, 0, 0],
    ['a fork of no agent', { [AGENT]: agent(), '.claude/skills/s/SKILL.md': skill('nobody') }, 0, 0],
    ['a fork of an agent', { [AGENT]: agent(), '.claude/skills/s/SKILL.md': skill('reviewer') }, 0, 1],
  ])('%s', (_, files, safe, unsafe) => expect(expectTrueForecast({ host: hostWith(files) })).toEqual({ safe, unsafe }));

  test.skipIf(isWindows)('with files that are read-only, linked twice or outside the repository', () => {
    const repo = repository({
      [AGENT]: FIXABLE,
      'lib/a.md': FIXABLE.replace('reviewer', 'a'),
      '.claude/agents/a.md': { symlink: '../../lib/a.md' },
      'pkg/.claude/agents/a.md': { symlink: '../../../lib/a.md' },
      '../outside.md': FIXABLE.replace('reviewer', 'b'),
      '.claude/agents/b.md': { symlink: '../../../outside.md' },
    });
    fs.chmodSync(repo.at(AGENT), 0o444);
    const [, promised] = /--fix mends (\d+)/.exec(repo.run([]).stdout) ?? [];
    expect(repo.run(['--diff']).stderr).toContain(`Would fix ${promised} finding`);
    expect(repo.run(['--fix']).stdout).toMatch(new RegExp(`Fixed ${promised} findings? in 1 file`));
    expect(repo.run([]).stdout).not.toContain('mends');
  });

  test('with findings in the baseline', () => {
    const repo = repository({ [AGENT]: FIXABLE });
    repo.run(['baseline']);
    repo.write({ '.claude/agents/b.md': FIXABLE.replace('reviewer', 'b') });
    expect(repo.run([]).stdout).toContain('--fix mends 2, counting 1 in the baseline.');
    expect(repo.run(['--fix']).stdout).toContain('Fixed 2 findings');
  });

  test('in generated pairs of files, under any configuration and --only', () => {
    const layouts = fc.constantFrom(
      (a, b) => ({ [AGENT]: a, '.claude/agents/b.md': b }),
      (a, b) => ({ 'agents/a.md': a, 'agents/b.md': b, '.claude-plugin/plugin.json': '{"name":"kit"}' }),
    );
    const defaults = { model: 'opus', maxTurns: 9 };
    const configs = fc.constantFrom({}, { defaults }, { defaults, policy: { denyAccess: ['write'], maxTurns: 5 } });
    const only = fc.constantFrom([], [], ['misspelt-key'], ['invalid-yaml', 'retired-tool']);
    fc.assert(
      fc.property(agentFile, agentFile, layouts, configs, only, (a, b, layOut, data, rules) => {
        expectTrueForecast({ host: hostWith({ ...layOut(a, b), ...config(data) }), only: rules });
      }),
      runs(250),
    );
  });
});

test('too many unsafe fixes to try are given as an upper bound', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 9 }, (_, index) => [`.claude/agents/${index}.md`, `\n${agent()}`]),
  );
  expect((await run(files)).stdout).toContain('--unsafe-fixes mends up to 9.');
});
