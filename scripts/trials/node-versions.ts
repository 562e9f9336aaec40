// Every command at every size on the Nodes of VS Code: with a code cache that is not theirs, then with their own.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { writeCodeCache } from '../build/code-cache.ts';
import { runEveryCommand } from '../support/every-command.ts';
import { copyOfBuild, install, scratchFolder } from '../support/outside.ts';
import { SAMPLE_SIZES, sampleSubject } from '../support/sample-subject.ts';

const PACKAGE = `node-${process.platform}-${process.arch}`;

for (const major of process.argv.length > 3 ? process.argv.slice(3) : ['22', '24']) {
  const node = path.join(install(PACKAGE, major), PACKAGE, 'bin', 'node');
  const build = { node, command: copyOfBuild(scratchFolder()) };
  await runEveryCommand(sampleSubject(scratchFolder(), 70, build));
  await writeCodeCache(build);
  for (const size of SAMPLE_SIZES) await runEveryCommand(sampleSubject(scratchFolder(), size, build));
  console.log(
    `Node ${execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()}: every command agrees with the library.`,
  );
}
