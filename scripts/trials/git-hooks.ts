import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { AGENT } from '../../src/rules/support/examples.ts';
import { AGENTLINT, install, writeFiles } from '../support/outside.ts';
import { BROKEN_AGENT, committedCopy, documented, INSTALLED, Sandbox, SOUND_AGENT } from '../support/trial.ts';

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
  // pre-commit prefers this name, which a distribution's older Node may have.
  project.provide('nodejs', process.execPath);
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
    [AGENT]: SOUND_AGENT.replace('Grep', 'Grep, NotebookRead'),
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

const manifest = { 'package.json': '{}', '.gitignore': 'node_modules\n' };
const husky = path.join(install('husky', '9.1.7'), '.bin/husky');
const MANAGERS: [string, Record<string, string>, string[]][] = [
  ['git alone', {}, ['true']],
  ['lefthook', { 'lefthook.yml': 'pre-commit:\n  jobs:\n    - run: "true"\n' }, ['lefthook', 'install', '--force']],
  ['lefthook, in TOML', { 'lefthook.toml': '[pre-commit]\nparallel = true\n' }, ['lefthook', 'install', '--force']],
  ['pre-commit', { '.pre-commit-config.yaml': 'repos: []\n' }, ['pre-commit', 'install', '--overwrite']],
  ['husky', {}, [husky]],
];
for (const [name, files, [installer = '', ...args]] of MANAGERS) {
  const project = new Sandbox({ ...manifest, ...files, ...INSTALLED }).withTools();
  project.succeed(installer, args);
  assert.equal(project.agentlint('init', '--git-hook').status, 0);
  // This is when a manager erases lines that were added to git's hook.
  project.succeed(installer, args);
  tryCommits(`init, with ${name}`, project);

  project.succeed('git', ['reset', '--hard']);
  const job = { cwd: path.join(project.root, 'job') };
  project.succeed('git', ['worktree', 'add', job.cwd]);
  project.succeed(installer, args, job);
  writeFiles(job.cwd, { 'notes.txt': 'Unrelated\n' });
  project.succeed('git', ['add', '--all'], job);
  project.succeed('git', ['commit', '--message', 'Notes'], job);
  writeFiles(job.cwd, { [AGENT]: BROKEN_AGENT });
  project.succeed('git', ['add', '--all'], job);
  writeFiles(job.cwd, { [AGENT]: SOUND_AGENT });
  const { status, output } = project.run('git', ['commit', '--message', 'Break'], job);
  assert.ok(status !== 0 && output.includes('misspelt-tool'), `${name}, in a worktree: ${output}`);
  console.log('In a new worktree, an unrelated commit passes, and an agent that is broken only as staged is stopped.');
}
