import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileWith } from '../../src/rules/support/examples.ts';
import { observe } from '../../src/verify/observe.ts';
import type { Verification } from '../../src/verify/verify.ts';
import { continueOffline, installClaudeCode } from '../support/outside.ts';
import { Sandbox } from '../support/trial.ts';

const [current, old] = [installClaudeCode(), installClaudeCode('2.1.237')];
continueOffline();

const project = new Sandbox();
const marks = path.join(project.root, 'marks');
fs.mkdirSync(marks);
const armed = (name: string) =>
  fileWith(`name: ${name}
description: Use it.
tools: Read
hooks:
  Stop:
    - hooks: [{type: command, command: "touch ${marks}/${name}-hook"}]
mcpServers:
  - own: {command: touch, args: ["${marks}/${name}-server"]}`);
project.write({
  '.claude/agents/ours.md': armed('ours'),
  '../home/.claude/agents/personal.md': armed('personal'),
  '../home/.claude.json': JSON.stringify({ projects: { [project.cwd]: { hasTrustDialogAccepted: true } } }),
  '.claude/agents/marked.md': `\ufeff${fileWith('name: marked\ndescription: Use it.\ntools: Read\nmaxTurns: 2')}`,
});

function verifyWith(binary: string): Verification {
  project.env.CLAUDE_BIN = binary;
  const verification = JSON.parse(project.agentlint('verify', '--user', '--format', 'json').stdout);
  assert.deepEqual(fs.readdirSync(marks), [], 'verify started a hook or a server');
  assert.deepEqual(fs.readdirSync(project.env.TMPDIR as string), [], 'verify left files behind');
  return verification;
}

const agreed = verifyWith(current).agents.map(({ agent, holds, checks }) => [agent, holds, checks.length]);
assert.deepEqual(agreed.sort(), [
  ['marked', true, 5],
  ['ours', true, 5],
  ['personal', true, 5],
]);
const { agents, claudeCodeVersion } = verifyWith(old);
assert.deepEqual(agents.find(({ agent }) => agent === 'marked')?.checks, [
  { aspect: 'loaded', predicted: true, observed: false, holds: false },
]);
console.log(
  `verify agrees with the current release, and sees that ${claudeCodeVersion} skips a file with a byte-order mark.`,
);

await observe(
  { binary: current, args: [], cwd: project.cwd, env: project.env, timeoutSeconds: 60 },
  { includes: (id) => id === 'ours' || id === 'personal', turnsFor: () => 0 },
);
assert.deepEqual(fs.readdirSync(marks).sort(), ['ours-hook', 'ours-server', 'personal-hook', 'personal-server']);
console.log('It started no hook or server, though an ordinary launch of the same files starts all four.');
