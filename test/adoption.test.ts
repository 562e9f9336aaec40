import { describe, expect, test } from 'vitest';
import { dryRun } from '../src/commands/dry-run.ts';
import { AGENT, agent, findingsIn, hostWith, repository } from './support/run.ts';

const rulesIn = (lines, more = {}) => findingsIn({ [AGENT]: agent(lines), ...more }).map(({ ruleId }) => ruleId);

describe('suppression comments', () => {
  test.each([
    ['# agentlint-disable-next-line unknown-key -- ours\na: 1\nb: 1', ['unknown-key']],
    ['# agentlint-disable-next-line\ntools:\n- Read\n- LS\nb: 1', ['unknown-key']],
    ['tools:\n  # agentlint-disable-next-line retired-tool\n  - LS\n  - MultiEdit\n  - Read', ['retired-tool']],
    ['a: 1\n# agentlint-disable unknown-key, retired-tool\nb: 1\ntools: Read, LS', []],
    ['# agentlint-disable unknown-key, retired-tool\nb: 1', ['unused-suppression']],
    ['# agentlint-disable unknwon-key\nb: 1', ['unused-suppression', 'unknown-key']],
    ['b: 1 # agentlint-disable-line unknown-key', ['unknown-key', 'unused-suppression']],
    ['initialPrompt: |\n  # agentlint-disable\n  Go.\nb: 1', ['unknown-key']],
    ['# agentlint-disable unknown-key --- ours\ntools: Read', ['header-cut-short']],
  ])('%j leaves %j', (lines, rules) => expect(rulesIn(lines)).toEqual(rules));

  test('do not change what a repaired header gives', () => {
    const lines = 'initialPrompt: a: b\ntools: Read, LS';
    const commented = `# agentlint-disable repaired-yaml -- see: notes\n${lines.replace('tools', '# agentlint-disable-next-line retired-tool\ntools')}`;
    const [plain, withComments] = [lines, commented].map((it) => dryRun({ host: hostWith({ [AGENT]: agent(it) }) }));
    expect([withComments, rulesIn(commented)]).toEqual([plain, []]);
  });

  test('cannot silence policy', () => {
    const policy = { 'agentlint.json': '{ "policy": { "denyTools": ["Bash"] } }' };
    expect(rulesIn('# agentlint-disable policy-tools\ntools: Bash', policy)).toEqual([
      'unused-suppression',
      'policy-tools',
    ]);
  });
});

describe('the baseline', () => {
  const BASELINE = 'agentlint-baseline.jsonl';
  const OTHER = '.claude/agents/other.md';
  function recorded() {
    const repo = repository({ [AGENT]: agent('tools: Read, Grpe\nfoo: 1'), [OTHER]: agent('bar: 1', 'other') });
    expect([repo.run().status, repo.run(['baseline']).status]).toEqual([1, 0]);
    return {
      ...repo,
      news: (...args) =>
        repo.run(['-f', 'json', ...args]).json.diagnostics.map(({ message }) => /`(.*?)`/.exec(message)[1]),
    };
  }

  // Later releases must go on reading exactly this.
  const FORMAT_1 = `{"agentlintBaseline":1}
{"file":".claude/agents/other.md","rule":"unknown-key","level":"warning","subject":"bar"}
{"file":".claude/agents/reviewer.md","rule":"misspelt-tool","level":"error","subject":"tools: Grpe"}
{"file":".claude/agents/reviewer.md","rule":"unknown-key","level":"warning","subject":"foo"}
`;

  test('is versioned and sorted, and is picked up from any folder', () => {
    const repo = recorded();
    expect(repo.read(BASELINE)).toBe(FORMAT_1);
    expect(repo.run([], { cwd: repo.at('.claude') })).toMatchObject({
      status: 0,
      stdout: 'Checked 2 agent files: no problems (3 in the baseline).\n',
    });
    expect(repo.run(['--no-baseline']).status).toBe(1);
  });

  test('survives moved lines and other line ends', () => {
    const repo = recorded();
    repo.write({
      [AGENT]: agent('# New\nfoo: 2\ntools:\n  - Bash\n  - Grpe').replaceAll('\n', '\r\n'),
      [BASELINE]: `\ufeff${FORMAT_1.replaceAll('\n', '\r\n')}`,
    });
    expect(repo.news()).toEqual([]);
  });

  test('hides nothing new: another slip, the same slip twice, or the same in another file', () => {
    const repo = recorded();
    repo.write({ [AGENT]: agent('tools: Read, Grpe, Grpe\nbaz: 1'), [OTHER]: agent('foo: 1', 'other') });
    expect(repo.news()).toEqual(['foo', 'Grpe', 'baz']);
  });

  test('prunes without adding, and keeps the entries of files that were not checked', () => {
    const repo = recorded();
    repo.write({ [AGENT]: agent('tools: Read, Wirte\nfoo: 1'), [OTHER]: agent('', 'other') });
    expect(repo.run().stdout).toContain('2 baseline entries are no longer needed');
    expect(repo.run(['baseline', '--prune', AGENT]).stdout).toContain('holds 2 findings: 0 added, 1 removed');
    expect(repo.news()).toEqual(['Wirte']);
  });

  test('merges across branches', () => {
    const repo = recorded();
    repo.commit();
    for (const [branch, file, name] of [
      ['a', '.claude/agents/a.md', 'a'],
      ['z', '.claude/agents/z.md', 'z'],
    ]) {
      repo.git('switch', '--create', branch, 'main');
      repo.write({ [file]: agent('new: 1', name) });
      repo.run(['baseline']);
      repo.commit();
    }
    repo.git('merge', '--no-edit', 'a');
    expect(repo.run(['-f', 'json']).json.summary).toMatchObject({ warnings: 0, baselined: 5 });
  });

  test.each([
    ['{"agentlintBaseline":2}', 'Upgrade agentlint'],
    ['<<<<<<< HEAD', 'merge conflict'],
    ['{"file":1}', 'not a baseline entry'],
  ])('refuses %s, and does not overwrite it', (line, message) => {
    const repo = repository({ [AGENT]: agent(), [BASELINE]: line });
    for (const args of [[], ['baseline']])
      expect(repo.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(repo.read(BASELINE)).toBe(line);
  });
});
