import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { RULES } from '../../src/rules/index.ts';
import { AGENT, filesOf } from '../../src/rules/support/examples.ts';
import { isolatedEnvironment } from '../../src/verify/claude.ts';
import { scratchFolder, THIS_BUILD, writeFiles } from '../support/outside.ts';
import { sampleTree } from '../support/sample-tree.ts';
import { bundle } from './bundle.ts';

/** The runs that people wait for most often. What none of them calls is compiled when it is needed. */
const WARM_RUNS = [[], ['--skip-unrelated', '--format', 'json', '--', '.claude/agents/agent-0.md']];

/** Each rule's example, so that reporting a fault needs no compiling either. */
function faultyAgents(): Record<string, string> {
  const texts = RULES.flatMap(({ example }) => filesOf(example.bad)[AGENT] ?? []);
  return Object.fromEntries(
    texts.map((text, index) => [
      `.claude/agents/faulty-${index}.md`,
      text.replace('name: reviewer', `name: faulty-${index}`),
    ]),
  );
}

/** Writes dist/cache by running the built command on a sample, in a plain Node: V8 refuses code from other flags. */
export async function writeCodeCache({ node, command } = THIS_BUILD): Promise<void> {
  const scratch = scratchFolder();
  const [warmRun, cwd] = [path.join(scratch, 'warm-run.cjs'), path.join(scratch, 'project')];
  await bundle('scripts/build/warm-run.ts', { format: 'cjs', file: warmRun });
  writeFiles(cwd, { ...sampleTree(24), ...faultyAgents(), '.git/HEAD': '' });
  const env = { ...isolatedEnvironment(scratch), AGENTLINT_MANAGED_DIR: path.join(scratch, 'managed') };
  for (const args of WARM_RUNS) {
    const { status, stderr } = spawnSync(node, [warmRun, path.dirname(command), ...args], {
      cwd,
      env,
      encoding: 'utf8',
    });
    if ((status !== 0 && status !== 1) || stderr)
      throw new Error(`The built command failed on the sample tree: ${stderr}`);
  }
}
