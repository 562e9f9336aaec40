import { expect, test } from 'vitest';
import { dryRun } from '../src/commands/dry-run.ts';
import { listAgents } from '../src/commands/list.ts';
import { AGENT, agent, hostWith, isWindows, repository, run } from './support/run.ts';

const tokens = (count) => 'abcd'.repeat(count);
const FILES = {
  [AGENT]: agent('', 'reviewer', tokens(10)),
  '.claude/agents/writer.md': agent('skills: [style]', 'writer', tokens(20)),
  '.claude/agents/lean.md': agent('omitClaudeMd: true', 'lean', tokens(100)),
  '.claude/agents/broken.md': '---\nname: broken\n---\nGo.',
  '.claude/skills/style/SKILL.md': `---\ndescription: Style.\n---\n${tokens(5)}`,
  'CLAUDE.md': '@docs/ab.md\n',
  'docs/ab.md': tokens(1000),
};

test('list ranks agents by what they start with, imports included, and agrees with dry-run', () => {
  const host = hostWith(FILES);
  const { agents } = listAgents({ host, sort: 'context' });
  expect(agents.map(({ agent, context }) => [agent, context?.total])).toEqual([
    ['writer', 1028],
    ['reviewer', 1013],
    ['lean', 100],
    ['broken', undefined],
  ]);
  expect(dryRun({ host, agent: 'writer' }).invocations[0]?.context).toEqual([
    { kind: 'prompt', name: '.claude/agents/writer.md', estimatedTokens: 20 },
    { kind: 'skill', name: 'style', estimatedTokens: 5 },
    { kind: 'instructions', name: 'CLAUDE.md', estimatedTokens: 3 },
    { kind: 'instructions', name: 'docs/ab.md', estimatedTokens: 1000, importedBy: 'CLAUDE.md' },
  ]);
});

test('the ranking shows each part', async () => {
  expect((await run(FILES, ['list', '--sort', 'context'])).stdout).toMatch(
    /writer +project +active +1,028 +20 +5 +- +1,003\n/,
  );
});

test('descriptions count once for each active agent, and apart where they do not load here', () => {
  const described = (name, count) => `---\nname: ${name}\ndescription: ${tokens(count)}\n---\nGo.\n`;
  const host = hostWith({
    '.claude/agents/a.md': described('a', 10),
    '~/.claude/agents/a.md': described('a', 1000),
    '~/.claude/agents/b.md': described('b', 5),
    'pkg/.claude/agents/c.md': described('c', 7),
  });
  expect(listAgents({ host, can: 'network' }).descriptions).toEqual({
    here: { agents: 2, estimatedTokens: 15 },
    elsewhere: { agents: 1, estimatedTokens: 7 },
  });
});

test.skipIf(isWindows)('an import never shows what is outside the repository, even when approved', () => {
  const repo = repository({
    [AGENT]: agent(),
    'CLAUDE.md': '@../beside.md @~/notes.md @link.md @.git/notes.md\n',
    'link.md': { symlink: '../linked.md' },
    ...Object.fromEntries(
      ['../beside.md', '~/notes.md', '../linked.md', '.git/notes.md'].map((file) => [file, 'PRIVATE']),
    ),
  });
  const projects = { [repo.cwd]: { hasClaudeMdExternalIncludesApproved: true } };
  repo.write({ '~/.claude.json': JSON.stringify({ projects }) });
  expect(repo.run(['dry-run', 'reviewer', '--show-prompt']).stdout).not.toContain('PRIVATE');
  expect(repo.run(['list', '--sort', 'context', '-f', 'json']).json.agents[0].context.uncounted).toHaveLength(4);
});
