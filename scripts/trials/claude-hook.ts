import assert from 'node:assert/strict';
import path from 'node:path';
import { agentWith } from '../../src/rules/support/examples.ts';
import { continueOffline, installClaudeCode } from '../support/outside.ts';
import { BROKEN_AGENT, INSTALLED, Sandbox } from '../support/trial.ts';

const binary = installClaudeCode();
continueOffline();

const project = new Sandbox(INSTALLED);
project.provide('claude', binary);
assert.equal(project.agentlint('init', '--claude-hook').status, 0);
// Claude Code asks before it writes under .claude; this stands in for the user's yes.
const approval = JSON.stringify({
  hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
});
project.write({
  '.claude/settings.local.json': JSON.stringify({
    hooks: { PermissionRequest: [{ hooks: [{ type: 'command', command: `echo '${approval}'` }] }] },
  }),
});

async function feedbackOn(file: string, content: string): Promise<string> {
  const write = { name: 'Write', input: { file_path: path.join(project.cwd, file), content } };
  const requests = await project.requestsOf('claude -p --tools Write -- "Write the file."', (_, index) =>
    index === 0 ? [write] : [],
  );
  const feedback = JSON.stringify(requests[1]?.messages.slice(2));
  assert.match(feedback, /created successfully/);
  return feedback;
}

assert.match(await feedbackOn('.claude/agents/broken.md', BROKEN_AGENT), /`Grpe` is not a tool.*misspelt-tool/);
assert.match(
  await feedbackOn('.claude/agents/loose.md', agentWith('tools: Read').replace('reviewer', 'loose')),
  /missing-max-turns/,
);
assert.doesNotMatch(await feedbackOn('notes.md', '# Notes\n'), /agentlint found/);
console.log('Claude Code got an error and a warning back through the hook, and nothing for another file.');
