import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENT, agent, isWindows, repository } from './support/run.ts';

describe.skipIf(isWindows)('a file that links give two names', () => {
  test.each([[{ [AGENT]: { symlink: '../../shared/reviewer.md' } }], [{ '.claude/agents': { symlink: '../shared' } }]])(
    'is read from the unsaved buffer: %j',
    (link) => {
      const repo = repository({
        'shared/reviewer.md': agent('tools: Read, NotebookRead', 'reviewer', 'Saved.'),
        ...link,
      });
      const input = agent('tools: NotebookRead, Read, Raed', 'reviewer', 'Unsaved.');
      expect(repo.run(['--fix', '--stdin-filename', 'shared/reviewer.md'], { input })).toMatchObject({
        status: 1,
        stdout: input.replace('NotebookRead, ', ''),
        stderr: expect.stringContaining('misspelt-tool'),
      });
    },
  );

  test('is fixed once, and is then clean under both', () => {
    const repo = repository({
      'kit/.claude-plugin/plugin.json': '{"name":"kit"}',
      'kit/agents/a.md': agent('tools: Read, NotebookRead'),
      [AGENT]: { symlink: '../../kit/agents/a.md' },
    });
    expect(repo.run().stdout).toContain('--fix mends 2');
    expect(repo.run(['--fix', '--max-warnings', '0'])).toMatchObject({
      status: 0,
      stdout: 'Checked 2 agent files: no problems.\nFixed 2 findings in 1 file.\n',
    });
    expect([repo.read('kit/agents/a.md'), fs.lstatSync(repo.at(AGENT)).isSymbolicLink()]).toEqual([
      agent('tools: Read'),
      true,
    ]);
  });
});
