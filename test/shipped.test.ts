import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EVERY_COMMAND, prepare } from '../scripts/support/every-command.ts';
import { SAMPLE_SIZES, sampleSubject } from '../scripts/support/sample-subject.ts';
import { Subject } from '../scripts/support/subject.ts';
import { isWindows, repository } from './support/run.ts';

test('every subcommand in the help has an entry in scripts/support/every-command.ts', () => {
  const { cwd, env } = repository();
  expect([...new Subject(cwd, env).subcommands(), 'lint', 'staged', 'fix'].sort()).toEqual(
    Object.keys(EVERY_COMMAND).sort(),
  );
});

describe.each(SAMPLE_SIZES)('with %i agents, the built command ends normally and agrees with the library', (size) => {
  let root: string;
  let subject: Subject;
  beforeAll(() => {
    root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-test-')));
    subject = sampleSubject(root, size);
    prepare(subject);
  }, 120_000);
  afterAll(() => fs.rmSync(root, { recursive: true, force: true }), 120_000);

  for (const [name, check] of Object.entries(EVERY_COMMAND)) {
    // Windows cannot start the script that plays Claude Code.
    test.skipIf(isWindows && name === 'verify')(name, () => check(subject));
  }
});
