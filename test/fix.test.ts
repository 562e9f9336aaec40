import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { machineFor, readCases } from '../scripts/support/cases.ts';
import { memoryDiff } from '../scripts/support/memory-diff.ts';
import { AGENTLINT } from '../scripts/support/outside.ts';

import { dryRun } from '../src/commands/dry-run.ts';
import { planFixes } from '../src/commands/fix.ts';
import { lint } from '../src/commands/lint.ts';
import { writeFixes } from '../src/commands/write-fixes.ts';
import { overlayHost } from '../src/host/overlay-host.ts';
import { agentFile, runs } from './support/arbitrary.ts';
import { AGENT, agent, hostWith, isWindows, repository, run } from './support/run.ts';

function fixed(text, unsafeFixes = true, more = {}) {
  const { changes } = planFixes({ host: hostWith({ [AGENT]: text, ...more }), unsafeFixes });
  return changes[0] ? Buffer.from(changes[0].after).toString() : text;
}

const inEveryForm = (before, after, unsafeFixes) => {
  const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(fixed(before, unsafeFixes)).toBe(after);
  expect(fixed(saved(before), unsafeFixes)).toBe(saved(after));
};

describe('safe fixes', () => {
  test.each([
    ['tools: BashOutput, Read, NotebookRead # why', 'tools: Read # why'],
    ['tools: ["BashOutput", Read, NotebookRead]', 'tools: [Read]'],
    ['tools:\n  - BashOutput # old\n  - Read\n  - NotebookRead', 'tools:\n  # old\n  - Read'],
    ['tools: Task(Plan), Read', 'tools: Agent(Plan), Read'],
    ['initialPrompt: Say: "hi"', `initialPrompt: 'Say: "hi"'`],
    ['tools: *', 'tools: "*"'],
    ['tools:\n\t- Read', 'tools:\n  - Read'],
  ])('%j', (before, after) => inEveryForm(agent(before), agent(after), false));

  test.each([
    'tools: LS',
    'tools: Read, MultiEdit',
    'tools: read',
    'allowed-tools: Read',
    'initialPrompt: a: b\ntools: Read # Bash',
  ])('leave %j alone', (lines) => {
    expect(fixed(agent(lines), false)).toBe(agent(lines));
  });
});

describe('unsafe fixes', () => {
  const header = (lines) => `---\nname: reviewer\n${lines}\n---\nGo.\n`;
  test.each([
    [
      'description: Use it. Examples:\n\n<example>\nContext: x\nuser: "hi"\nmodel: not a field\n</example>\n# Ours\ncategory: a\ntools: Read',
      'description: |-\n  Use it. Examples:\n\n  <example>\n  Context: x\n  user: "hi"\n  model: not a field\n  </example>\n# Ours\ncategory: a\ntools: Read',
    ],
    ['description: Use it\n  when: x', 'description: >-\n  Use it\n  when: x'],
    ['description: Use --- it\ntools: Read', 'description: Use -- it\ntools: Read'],
    ['description: "Say "hi" first"\ntools:Read', `description: 'Say "hi" first'\ntools: Read`],
    ['description: Use\nallowed-tools: read; grep\nmax_turns: 3', 'description: Use\ntools: Read Grep\nmaxTurns: 3'],
    ['description: Use\ntools: "Read", "Grep"', 'description: Use\ntools: ["Read", "Grep"]'],
    ['description: Use\nhooks: []\npermissionMode: accept-edits', 'description: Use\npermissionMode: acceptEdits'],
    [
      'description: Use\nmcpServers:\n  a:\n    command: x\n  b:\n    command: y',
      'description: Use\nmcpServers:\n  - a:\n      command: x\n  - b:\n      command: y',
    ],
  ])('%j', (before, after) => inEveryForm(header(before), header(after), true));

  test('text above the header moves below it', () =>
    inEveryForm(`# Title\n${agent()}`, agent('', 'reviewer', '# Title\nReview the change.\n'), true));

  test('a missing model and limit come from the configuration, and only from there', () => {
    const config = { 'agentlint.json': '{ "defaults": { "model": "sonnet", "maxTurns": 9 } }' };
    expect(fixed(header('description: Use'))).toBe(header('description: Use'));
    expect(fixed(header('description: Use'), true, config)).toBe(
      header('description: Use\nmaxTurns: 9\nmodel: sonnet'),
    );
  });

  test('a fix that would bring up an error is held back, with the reason', () => {
    const { changes, leftAlone } = planFixes({
      host: hostWith({ [AGENT]: `\n${agent()}`, '.claude/agents/b.md': agent() }),
      unsafeFixes: true,
    });
    expect([changes, leftAlone[0].reason]).toEqual([[], expect.stringContaining('duplicate-name')]);
  });
});

function expectSoundFixes(options) {
  const behaviour = (host) => dryRun({ ...options, host }).invocations.map(({ droppedTools, grants, ...rest }) => rest);
  const errors = ({ report }) =>
    report.diagnostics.filter(({ severity }) => severity === 'error').map(({ file, ruleId }) => `${file} ${ruleId}`);
  for (const unsafeFixes of [false, true]) {
    const plan = planFixes({ ...options, unsafeFixes });
    if (plan.changes.length + plan.leftAlone.length === 0) continue;
    const host = overlayHost(options.host, new Map(plan.changes.map(({ path, after }) => [path, after])));
    const result = plan.analysisAfter(plan.changes);
    expect(planFixes({ ...options, host, unsafeFixes }).changes).toEqual([]);
    expect(errors(plan.analysisAfter([]))).toEqual(expect.arrayContaining(errors(result)));
    const { safe, unsafe } = lint(options).summary.fixable;
    expect(plan.changes.reduce((sum, { mended }) => sum + mended, 0)).toBe(unsafeFixes ? safe + unsafe : safe);
    if (unsafeFixes) continue;
    expect(behaviour(host)).toEqual(behaviour(options.host));
    expect(memoryDiff(options.host, host, options)).toMatchObject({ changes: [], gains: [] });
    // The engine would hold back a safe fix that changed anything, but none should need it to.
    expect(plan.leftAlone.filter(({ reason }) => !reason.includes('UTF-8'))).toEqual([]);
  }
}

describe('fixing twice equals fixing once, no fix adds an error, lint foretells the count, and safe fixes change neither dry-run nor diff', () => {
  const hasAgentsToReport = ({ files, observed, cwd = 'project' }) => {
    const isReported = new RegExp(`^(?:(?:${cwd}|plugins)/.*|project/(?:.*/)?\\.claude/)agents/`);
    return !observed.refusesToStart && Object.keys(files).some((file) => isReported.test(file));
  };
  test.each(readCases().filter(hasAgentsToReport))('$id', (testCase) => {
    const { host, world } = machineFor(testCase);
    expectSoundFixes({ host, ...world });
  });

  test('generated files, in a project and in a plugin', () => {
    const layouts = fc.constantFrom(
      (text) => ({ [AGENT]: text }),
      (text) => ({ 'agents/a.md': text, '.claude-plugin/plugin.json': '{"name":"kit"}' }),
    );
    fc.assert(
      fc.property(agentFile, layouts, (text, layOut) => expectSoundFixes({ host: hostWith(layOut(text)) })),
      runs(500),
    );
  });
});

describe('writing', () => {
  const [before, after] = [agent('tools: Read, NotebookRead'), agent('tools: Read')];

  test.skipIf(isWindows)('keeps the mode and the link, and leaves no draft', () => {
    const repo = repository({ 'lib/a.md': before, [AGENT]: { symlink: '../../lib/a.md' } });
    fs.chmodSync(repo.at('lib/a.md'), 0o640);
    expect(repo.run(['--fix']).stdout).toContain('Fixed 1 finding in 1 file.');
    expect([repo.read('lib/a.md'), fs.statSync(repo.at('lib/a.md')).mode & 0o777]).toEqual([after, 0o640]);
    expect([fs.lstatSync(repo.at(AGENT)).isSymbolicLink(), fs.readdirSync(repo.at('lib'))]).toEqual([true, ['a.md']]);
  });

  test.skipIf(isWindows)('writes nothing outside the linted paths', () => {
    const repo = repository({
      '../outside/a.md': before,
      '.claude/agents': { symlink: '../../outside' },
      '~/.claude/agents/b.md': before.replace('reviewer', 'b'),
    });
    for (const args of [[], ['.claude/agents'], ['.claude/agents/a.md']])
      expect(repo.run(['--fix', ...args]).stdout).toContain('alone: it leads out of the repository');
    expect([repo.read('../outside/a.md'), repo.read('../home/.claude/agents/b.md')]).toEqual([
      before,
      expect.stringContaining('NotebookRead'),
    ]);
  });

  test('leaves alone a read-only file, even as root', () => {
    const repo = repository({ [AGENT]: before });
    fs.chmodSync(repo.at(AGENT), 0o444);
    expect([repo.run(['--fix']).stdout, repo.read(AGENT)]).toEqual([
      expect.stringContaining('it is read-only'),
      before,
    ]);
  });

  test.skipIf(isWindows)('keeps the old content when only part of the new fits on the disk', () => {
    const long = before + 'Review it.\n'.repeat(1000);
    const repo = repository({ [AGENT]: long });
    const limited = ['-c', 'ulimit -f 4 && exec "$@"', 'sh', process.execPath, AGENTLINT, '--fix'];
    spawnSync('sh', limited, { cwd: repo.cwd, env: repo.env });
    expect(repo.read(AGENT)).toBe(long);
  });

  test('fixes only the named file', () => {
    const repo = repository({ [AGENT]: before, '.claude/agents/b.md': before.replace('reviewer', 'b') });
    repo.run(['--fix', AGENT]);
    expect([repo.read(AGENT), repo.read('.claude/agents/b.md')]).toEqual([
      after,
      expect.stringContaining('NotebookRead'),
    ]);
  });

  test('leaves alone a file that is not UTF-8', () => {
    const bytes = Buffer.from(before.replace('change', 'café'), 'latin1');
    const repo = repository({ [AGENT]: bytes });
    expect(repo.run(['--fix']).stdout).toContain('not valid UTF-8');
    expect(fs.readFileSync(repo.at(AGENT))).toEqual(bytes);
  });

  test('leaves alone a file that changed since it was read', () => {
    const repo = repository({ [AGENT]: before });
    const plan = planFixes({ cwd: repo.cwd, env: repo.env });
    repo.write({ [AGENT]: `${before}More.\n` });
    expect(writeFixes(plan)).toMatchObject({ written: [], leftAlone: [{ reason: 'it changed since it was read' }] });
    expect(repo.read(AGENT)).toBe(`${before}More.\n`);
  });

  test('--diff shows the change and writes nothing', () => {
    const repo = repository({ [AGENT]: before });
    expect(repo.run(['--fix', '--diff']).stdout).toContain('-tools: Read, NotebookRead\n+tools: Read\n');
    expect(repo.read(AGENT)).toBe(before);
  });

  test('standard input is fixed to standard output', async () => {
    expect((await run({}, ['--fix', '--stdin-filename', AGENT], { input: before })).stdout).toBe(after);
  });

  test('the summary says what each flag would mend', async () => {
    expect((await run({ [AGENT]: agent('tools: Read, NotebookRead, grep, Wirte') })).stdout).toContain(
      '--fix mends 1; --fix --unsafe-fixes mends 2 more.',
    );
  });
});

test('as a filter, it prints the input and no other file, even with --user', async () => {
  const files = { '~/.claude/agents/mine.md': agent('tools: Read, NotebookRead', 'mine') };
  const { stdout } = await run(files, ['--fix', '--user', '--stdin-filename', AGENT], { input: agent() });
  expect(stdout).toBe(agent());
});

test('one fix can have any number of edits', () => {
  const text = agent('', 'reviewer', 'a\n'.repeat(150_000));
  expect(fixed(text.replaceAll('\n', '\r')) === text).toBe(true);
});

test('safe fixes are still made where unsafe ones are held back, and the message says so', () => {
  const slip = agent('tools: Read, NotebookRead').replace('name:', 'nmae:');
  const repo = repository({ [AGENT]: agent(), '.claude/agents/b.md': slip });
  expect(repo.run(['--fix', '--unsafe-fixes']).stdout).toContain('Held back the unsafe fixes to .claude/agents/b.md');
  expect(repo.read('.claude/agents/b.md')).toBe(slip.replace(', NotebookRead', ''));
});

test('a fix that was taken back is not offered again', () => {
  const { stdout } = repository({ [AGENT]: `\n${agent('tools: LS')}` }).run(['--fix', '--unsafe-fixes']);
  expect([stdout.includes('alone'), stdout.includes('mends')]).toEqual([true, false]);
});
