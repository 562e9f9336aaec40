import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENT, agent, findingsIn, isWindows, repository, run } from './support/run.ts';

const PRIVATE = 'OUTSIDE-CANARY';
const linkTo = (name: string, depth: number) => ({ symlink: `${'../'.repeat(depth + 1)}private/${name}` });

const OUTSIDE = {
  '../private/notes.md': `---\ntitle: ${PRIVATE}\n---\n${PRIVATE}\n`,
  '../private/key': `${PRIVATE}\n`,
  '../private/data.json': JSON.stringify({ [PRIVATE]: 1, model: PRIVATE, mcpServers: { [PRIVATE]: { command: 1 } } }),
  '../private/agents/linked.md': agent(`tools: Raed # ${PRIVATE}\nmax_turns: 3`, 'linked', PRIVATE),
};

const COMMANDS = [
  ['--rule', 'missing-header=error'],
  ['--diff', '--unsafe-fixes'],
  ['list'],
  ['dry-run', '--all', '--show-prompt'],
  ['dry-run', '--all', '--as', 'sdk'],
];

describe('a link or path that leads out of the repository', () => {
  test.each<Record<string, unknown>>([
    { '.claude/agents/x.md': linkTo('key', 2) },
    { '.claude/agents/x.md': linkTo('notes.md', 2) },
    { '.claude/agents/x.md': linkTo('agents/linked.md', 2) },
    { '.claude/agents/x.md': { symlink: '../../hop' }, hop: linkTo('key', 0) },
    { '.claude/agents/x.md': { symlink: '../../.git/config' }, '.git/config': PRIVATE },
    { '.claude/agents/more': linkTo('', 2) },
    { '.claude/agents/more': linkTo('', 2), '../private/.git/HEAD': '' },
    { 'CLAUDE.md': linkTo('key', 0) },
    { '.claude/rules': linkTo('', 1) },
    { '.claude/skills/style/SKILL.md': linkTo('key', 3) },
    { '.claude/agent-memory/reviewer/MEMORY.md': linkTo('key', 3) },
    { '.claude/settings.json': linkTo('data.json', 1) },
    { '.mcp.json': linkTo('data.json', 0) },
    { 'agentlint.json': linkTo('data.json', 0) },
    { 'agentlint.json': '{"extends":"../private/data.json"}' },
    { 'agentlint.json': '{"agentFolders":[{"path":"../private"}]}' },
  ])('shows nothing of the file, and says so: %j', async (links) => {
    const files = { ...OUTSIDE, [AGENT]: agent('memory: project\nskills: [style]'), ...links };
    let output = '';
    for (const args of COMMANDS) {
      const { stdout, stderr } = await run(files, args);
      output += stdout + stderr;
    }
    expect(output).not.toContain(PRIVATE);
    expect(output).toContain('leads out of the repository');
  });

  test('is still linted when it is an agent', () => {
    const findings = findingsIn({ ...OUTSIDE, '.claude/agents': linkTo('agents', 1) });
    expect(findings.map(({ ruleId }) => ruleId)).toContain('misspelt-tool');
  });

  const withSkill = (text: string) => ({
    [AGENT]: agent('tools: Read\nskills: [style]'),
    '../private/style/SKILL.md': text,
    '.claude/skills/style': linkTo('style', 2),
  });

  test.each(['name: style\ndescription: Go.\n', ''])('is still linted when it is a skill with %j', async (fields) => {
    const files = withSkill(`---\n${fields}context: fork\nagent: Reviewer\n---\nsubagent_type: reviewr # ${PRIVATE}\n`);
    const { stdout } = await run(files, []);
    expect(stdout).toMatch(/fork-unknown-agent.*call-unknown-agent/s);
    expect(stdout).not.toMatch(new RegExp(`${PRIVATE}|unreadable-caller`));
  });

  test("keeps a skill's command out of a route", async () => {
    const files = withSkill(`---\nname: style\ndescription: Go.\n---\n!\`echo ${PRIVATE}\`\n`);
    expect((await run(files, ['dry-run', 'reviewer'])).stdout).toContain('preloaded /style → its command');
  });

  test('is not said to start no agent when it was not read', async () => {
    expect((await run(withSkill(PRIVATE), ['dry-run', '/style'])).stderr).toContain('leads out of the repository');
  });

  test('is followed when it is a valid configuration', () => {
    const files = {
      [AGENT]: agent('tools: Read, NotebookRead'),
      '../private/base.json': '{"rules":{"retired-tool":"off"}}',
    };
    expect(findingsIn({ ...files, 'agentlint.json': linkTo('base.json', 0) })).toEqual([]);
  });

  test.each([
    ['the user names it', {}, '../private/agents/linked.md'],
    ["the link is the user's own", { '~/.claude/agents': linkTo('agents', 1) }, 'linked'],
  ])('is shown when %s', async (_, links, name) => {
    expect((await run({ ...OUTSIDE, ...links }, ['dry-run', name, '--show-prompt'])).stdout).toContain(PRIVATE);
  });
});

describe.skipIf(isWindows)('nothing is written outside the repository', () => {
  test.each<[string[], Record<string, unknown>]>([
    [['baseline'], { 'agentlint.json': '{"baseline":"../private/made.jsonl"}' }],
    [['baseline'], { 'agentlint.json': '{"baseline":".git/hooks/post-checkout"}' }],
    [['baseline'], { 'agentlint.json': '{"baseline":"out/new/made.jsonl"}', out: linkTo('', 0) }],
    [['baseline'], { 'agentlint-baseline.jsonl': linkTo('empty', 0) }],
    [['init', '--claude-hook'], { '.claude/settings.json': linkTo('settings.json', 1) }],
    [['rename', 'a', 'b', '--diff'], { '.claude/agents/a.md': linkTo('a.md', 2) }],
    [['rename', 'reviewer', 'b'], { '.claude/settings.json': linkTo('settings.json', 1) }],
    [['init', '--workflow'], { '.github': linkTo('', 0) }],
    [['--fix'], { 'agentlint.json': '{"agentFolders":[{"path":"../private"}]}' }],
  ])('by %j with %j', (args, links) => {
    const outside = { empty: '', 'settings.json': '{}', 'a.md': agent('tools: Read, NotebookRead', 'a') };
    const repo = repository({
      ...Object.fromEntries(Object.entries(outside).map(([name, text]) => [`../private/${name}`, text])),
      [AGENT]: agent('tools: Read, NotebookRead'),
      ...links,
    });
    const { stdout, stderr } = repo.run(args);
    expect(stdout + stderr).toMatch(/leads out of the repository|outside the repository/);
    const names = fs.readdirSync(repo.at('../private'));
    expect(Object.fromEntries(names.map((name) => [name, repo.read(`../private/${name}`)]))).toEqual(outside);
  });

  test('unless the user names the place', () => {
    const repo = repository({ [AGENT]: agent('tools: Read, NotebookRead') });
    repo.run(['baseline', '--baseline', '../elsewhere/made.jsonl']);
    expect(repo.read('../elsewhere/made.jsonl')).toContain('retired-tool');
  });
});
