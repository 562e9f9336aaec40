import { describe, expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { groupBy } from '../src/text/values.ts';
import { AGENT, agent, hostWith, repository, run } from './support/run.ts';

const many = (count, lines, prefix = 'a') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.claude/agents/${prefix}${index}.md`,
      `---\nname: ${prefix}${index}\ndescription: Use for job ${prefix}${index}.\n${lines(index)}\n---\nGo.\n`,
    ]),
  );
const linesOf = (text) => text.trimEnd().split('\n');
const UNLIMITED = many(12, () => 'model: haiku');

describe('many findings', () => {
  test('come as errors, then each cause once, then a table', async () => {
    const files = {
      ...many(12, (index) => `model: haiku\ntools: Read, ${index < 9 ? 'NotebookRead' : 'pytest'}`),
      ...many(2, () => 'model: haiku\nmaxTurns: 5\nallowed-tools: Read', 'b'),
    };
    expect((await run(files, [], { width: 80 })).stdout).toMatchSnapshot();
  });

  const warnings = (index) =>
    `tools: Read, LS, TaskList, own${index}, mcp__s${index}__x, Bash(x)\nkey${index}: 1\ncolor: c${index}\nskills: [s${index}]\npermissionMode: bypassPermissions`;
  test.each([
    [0, 80],
    [0, Number.POSITIVE_INFINITY],
    [1, 80],
    [40, 80],
  ])('fit in 60 lines and 5 for each of %d errors, at width %d', async (errors, width) => {
    const files = {
      ...many(100, warnings),
      ...many(errors, (index) => `maxTurns: many${index}`, 'broken'),
      'agents/left-out.md': agent('', 'left-out'),
    };
    const { diagnostics, summary } = lint({ host: hostWith(files) });
    const { stdout } = await run(files, [], { width });
    expect(summary.errors).toBe(errors);
    expect(linesOf(stdout).length).toBeLessThanOrEqual(60 + 5 * errors);
    expect(stdout).toContain('Not checked: 1 agent file');
    for (const [row, { length }] of groupBy(diagnostics, ({ severity, ruleId }) => `${severity} +${ruleId}`))
      expect(stdout).toMatch(new RegExp(`^${row} +${length} `, 'm'));
    for (const { file, line, column, message } of diagnostics.filter(({ severity }) => severity === 'error'))
      expect(stdout.replace(/\s+/g, ' ')).toContain(`${message} [invalid-value] ${file}:${line}:${column}`);
  });

  test.each([[['--all']], [['--skip-unrelated', '.claude/agents']], [['-f', 'compact']], [['-f', 'github']]])(
    'are all there with %j',
    async (args) => expect((await run(UNLIMITED, args)).stdout.match(/No `maxTurns`/g)).toHaveLength(12),
  );

  test('are all there in a commit hook', () => {
    const repo = repository(UNLIMITED);
    repo.git('add', '--all');
    expect(repo.run(['--staged']).stdout.match(/No `maxTurns`/g)).toHaveLength(12);
  });

  test('are all there when they are in one file', async () => {
    const keys = Array.from({ length: 30 }, (_, index) => `custom${index}: 1`);
    expect((await run({ [AGENT]: agent(keys.join('\n')) })).stdout.match(/\[unknown-key]/g)).toHaveLength(30);
  });

  test('leave one line after `baseline`', () => {
    const repo = repository(many(12, () => 'tools: Task, NotebookRead, Read'));
    repo.run(['baseline']);
    expect(repo.run([]).stdout).toBe('Checked 12 agent files: no problems (48 in the baseline).\n');
  });
});

describe('--only', () => {
  const files = { [AGENT]: agent('tools: Task, Read, NotebookRead, Grpe') };

  test('narrows the findings, and counts the rest', () => {
    const { diagnostics, summary } = lint({ host: hostWith(files), only: ['retired-tool'] });
    expect(diagnostics.map(({ ruleId }) => ruleId)).toEqual(['retired-tool']);
    expect(summary).toMatchObject({
      errors: 0,
      fixable: { safe: 1, unsafe: 0 },
      only: { rules: ['retired-tool'], leftOut: { errors: 1, warnings: 0, infos: 1 } },
    });
  });

  test('gives no all-clear', async () => {
    expect((await run(files, ['--only', 'missing-model,unknown-key', '--only', 'name-style'])).stdout).toBe(
      'Checked 1 agent file for missing-model, unknown-key and name-style alone: nothing found. Left out by --only: 1 error, 1 warning, 1 note.\n',
    );
  });

  test('narrows the fixes', () => {
    const repo = repository(files);
    repo.run(['--fix', '--unsafe-fixes', '--only', 'misspelt-tool']);
    expect(repo.read(AGENT)).toBe(agent('tools: Task, Read, NotebookRead, Grep'));
  });

  test.each([
    [['--only', 'retird-tool'], 'Did you mean `retired-tool`?'],
    [['--only', 'retired-tool', '--rule', 'retired-tool=off'], '`retired-tool` is off'],
  ])('refuses %j', async (args, message) => {
    expect(await run(files, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("takes no other rule's baseline entries for stale", () => {
    const repo = repository(files);
    repo.run(['baseline']);
    const { summary } = repo.run(['--only', 'retired-tool', '-f', 'json']).json;
    expect(summary).toMatchObject({ baselined: 1, staleBaseline: 0 });
  });
});
