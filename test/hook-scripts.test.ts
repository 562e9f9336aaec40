// What the rule tables cannot hold: the execute bit, and a session that starts in a subfolder.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lint } from '../src/index.ts';
import { AGENT, agent, hostWith, isWindows, repository } from './support/run.ts';

const running = (command) =>
  agent(`hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}`);
const SCRIPT = { 'check.sh': '#!/bin/sh\nexit 2\n' };

test.skipIf(isWindows)('a script that is run directly needs its execute bit, on the disk and in the index', () => {
  const repo = repository({ [AGENT]: running('$CLAUDE_PROJECT_DIR/check.sh'), ...SCRIPT });
  const rules = (...args) => repo.run([...args, '--format', 'json']).json.diagnostics.map(({ ruleId }) => ruleId);
  expect(rules()).toEqual(['unrunnable-hook-script']);
  repo.git('add', '--all');
  fs.chmodSync(repo.at('check.sh'), 0o755);
  expect([rules(), rules('--staged')]).toEqual([[], ['unrunnable-hook-script']]);
});

test.each(['sh check.sh', 'sh $CLAUDE_PROJECT_DIR/check.sh'])('from a subfolder, `%s` is not found', (command) => {
  const host = hostWith({ [AGENT]: running(command), ...SCRIPT, 'web/index.html': '' });
  expect(lint({ host: { ...host, cwd: path.join(host.cwd, 'web') } }).diagnostics).toMatchObject([
    { ruleId: 'relative-hook-script', severity: 'warning' },
  ]);
});
