import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { AGENT } from '../../src/rules/support/examples.js';
import { AGENTLINT, install } from '../support/outside.js';
import { BROKEN_AGENT, committedCopy, documented, Sandbox, SOUND_AGENT } from '../support/trial.js';

function commit(project: Sandbox, files: Record<string, string>): ReturnType<Sandbox['run']> {
  project.write(files);
  project.succeed('git', ['add', '--all']);
  return project.run('git', ['commit', '--message', 'Change']);
}

function tryCommits(name: string, project: Sandbox): void {
  const steps: [Record<string, string>, RegExp | undefined][] = [
    [{ 'README.md': '# Read me\n', 'docs/a post.md': '---\nname: A post\ndescription: Ours\n---\n' }, undefined],
    [{ [AGENT]: BROKEN_AGENT }, /misspelt-tool/],
    [{ [AGENT]: SOUND_AGENT }, undefined],
    [{ '.claude/agents/a "copy".md': SOUND_AGENT }, /duplicate-name/],
  ];
  for (const [files, stoppedBy] of steps) {
    const { status, output } = commit(project, files);
    assert.equal(status === 0, stoppedBy === undefined, `${name}: ${output}`);
    if (stoppedBy) assert.match(output, stoppedBy);
  }
  console.log(
    `${name}: other Markdown passes, a broken agent is stopped and passes once mended, and a duplicate is stopped.`,
  );
}

const hooksRepository = committedCopy();
for (const preCommit of process.argv.length > 3 ? process.argv.slice(3) : ['pre-commit']) {
  const project = new Sandbox().withTools();
  const revision = project.succeed('git', ['rev-parse', 'HEAD'], { cwd: hooksRepository }).trim();
  const config = documented('repos:')[0]
    .replace(/https:\S+/, hooksRepository)
    .replace('COMMIT', revision);
  project.write({ '.pre-commit-config.yaml': config });
  project.succeed(preCommit, ['install']);
  tryCommits(project.succeed(preCommit, ['--version']).trim(), project);

  project.succeed('git', ['reset', '--hard']);
  commit(project, {
    '.pre-commit-config.yaml': config.replace('id: agentlint', 'id: agentlint-fix'),
    [AGENT]: SOUND_AGENT.replace('Grep', 'Grep, LS'),
  });
  assert.equal(fs.readFileSync(path.join(project.cwd, AGENT), 'utf8'), SOUND_AGENT, 'the fix hook');
}

const withLintStaged = new Sandbox({ 'package.json': documented('"lint-staged"')[0] }).withTools();
withLintStaged.provide('agentlint', AGENTLINT);
withLintStaged.write({
  '.git/hooks/pre-commit': `#!/bin/sh\nexec ${path.join(install('lint-staged', '16.1.6'), '.bin/lint-staged')}\n`,
});
fs.chmodSync(path.join(withLintStaged.cwd, '.git/hooks/pre-commit'), 0o755);
tryCommits('lint-staged', withLintStaged);

const plain = new Sandbox();
plain.provide('agentlint', AGENTLINT);
plain.succeed('agentlint', ['init', '--git-hook']);
tryCommits('A plain git hook', plain);
