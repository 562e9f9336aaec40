// npm run trial repositories FOLDER: every command in a copy of each repository there.
import assert from 'node:assert/strict';
import path from 'node:path';
import { isolatedEnvironment } from '../../src/verify/claude.ts';
import { runEveryCommand } from '../support/every-command.ts';
import { continueOffline, installClaudeCode, SEARCH_PATH, scratchFolder } from '../support/outside.ts';
import { copyRepository, repositoriesIn } from '../support/repositories.ts';
import { Subject } from '../support/subject.ts';

const folder = process.argv[3];
assert.ok(folder, 'Name a folder that holds repositories.');
const claude = installClaudeCode();
continueOffline();

for (const repository of repositoriesIn(folder)) {
  const root = scratchFolder();
  const env = {
    ...isolatedEnvironment(root, SEARCH_PATH),
    AGENTLINT_MANAGED_DIR: path.join(root, 'managed'),
    CLAUDE_BIN: claude,
  };
  await runEveryCommand(new Subject(copyRepository(repository, path.join(root, 'project')), env));
  console.log(`${path.basename(repository)}: every command agrees with the library.`);
}
