// npm run bench -- [FOLDER] [--sizes 1,10,200] [--rounds COUNT]: agentlint against the other linters.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import {
  AGENTLINT,
  continueOffline,
  copyOfBuild,
  SEARCH_PATH,
  scratchFolder,
  writeFiles,
} from '../scripts/support/outside.ts';
import { copyRepository, fromCaller, repositoriesIn } from '../scripts/support/repositories.ts';
import { listAgents } from '../src/commands/list.ts';
import { isolatedEnvironment } from '../src/verify/claude.ts';
import { layOutAgents, sampleAgents } from './agents.ts';
import { installPeers, ourRuns } from './contenders.ts';
import { type Contender, describeMachine, finishes, inMilliseconds, medians, tableRow } from './timing.ts';

const TARGET_RATIO = 3;
const MOST_MEGABYTES = 250;
const LARGEST_TARGETED_SIZE = 10_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sizes: { type: 'string', default: '1,10,200,1000,10000' }, rounds: { type: 'string' } },
});
const folder = positionals[0] && fromCaller(positionals[0]);
const sizes = values.sizes.split(',').map(Number);
if (![...sizes, Number(values.rounds ?? 1)].every((count) => Number.isInteger(count) && count > 0))
  throw new Error('--sizes and --rounds take whole numbers above 0.');
const peersIn = installPeers();
continueOffline();

const scratch = scratchFolder();
const env = { ...isolatedEnvironment(scratch, SEARCH_PATH), AGENTLINT_MANAGED_DIR: path.join(scratch, 'managed') };
const withoutCache = copyOfBuild(path.join(scratch, 'package'), { withCodeCache: false });
const misses: string[] = [];

function peakMegabytes(cwd: string): number {
  // Linux hands `maxRSS` down from the parent, and this process is the larger one.
  const report = String.raw`console.error(/VmHWM:\s*(\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1])`;
  writeFiles(scratch, { 'peak.cjs': `process.on('exit', () => ${report});` });
  const args = ['--require', path.join(scratch, 'peak.cjs'), AGENTLINT];
  const { stderr } = spawnSync(process.execPath, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
  return (Number(stderr) * 1024) / 1e6;
}

/** Stages all of a repository, as for its first commit, and gives its agent files. */
function stagedAgents(cwd: string): string[] {
  for (const args of [['init'], ['add', '--all']]) execFileSync('git', args, { cwd, env, stdio: 'ignore' });
  return [
    ...new Set(
      listAgents({ cwd, env })
        .agents.filter(({ scope }) => scope !== 'built-in')
        .map(({ file }) => file),
    ),
  ];
}

/** Prints one row of times, and gives the plain run's ratio and peak. A run that leaves files out is not timed. */
function compare(label: string, cwd: string, files: string[], peersFolder: string, rounds: number) {
  const [peers, ours] = [peersIn(peersFolder, files.length), ourRuns(cwd, files, withoutCache)];
  const idle = { name: 'node', cwd, argv: [process.execPath, '-e', '0'] };
  const timed = [idle, ...peers, ...ours].filter((contender) => contender === ours[0] || finishes(contender, env));
  const times = medians(timed, Number(values.rounds ?? rounds), env);
  const timeOf = (contender?: Contender) => times[timed.indexOf(contender as Contender)] ?? Number.NaN;
  const fastestPeer = Math.min(...peers.map(timeOf).filter(Number.isFinite));
  const ratioOf = (contender?: Contender) =>
    Number.isFinite(fastestPeer) ? fastestPeer / timeOf(contender) : Number.NaN;
  const cellOf = (contender: Contender) =>
    timed.includes(contender)
      ? inMilliseconds(timeOf(contender)) + (ours.includes(contender) ? ` (${ratioOf(contender).toFixed(1)}x)` : '')
      : 'incomplete';
  const peak = peakMegabytes(cwd);
  console.log(tableRow([label, ...[idle, ...peers, ...ours].map(cellOf), peak.toFixed(0)]));
  return { ratio: ratioOf(ours[0]), peak };
}

function printHead(first: string): void {
  const names = [...peersIn('', 0), ...ourRuns('', [], '')].map(({ name }) => name);
  const head = [first, '`node -e 0`', ...names, 'Peak MB'];
  console.log(`\n${tableRow(head)}\n${tableRow(head.map(() => '---:'))}`);
}

const samples = sampleAgents(folder);
console.log(`${describeMachine()}. ${samples.length} distinct ${folder ? 'real' : 'generated'} agents. Medians in ms.`);
printHead('Files');
for (const size of sizes) {
  const cwd = layOutAgents(path.join(scratch, String(size)), samples, size);
  // Short runs vary the most, and are the cheapest to repeat.
  const rounds = size > 1000 ? 5 : size > 200 ? 11 : 21;
  const { ratio, peak } = compare(size.toLocaleString('en'), cwd, stagedAgents(cwd), cwd, rounds);
  if (!(ratio >= TARGET_RATIO))
    misses.push(`At ${size} files the ratio is ${ratio.toFixed(2)}, under ${TARGET_RATIO}.`);
  if (size <= LARGEST_TARGETED_SIZE && !(peak < MOST_MEGABYTES))
    misses.push(`At ${size} files the peak is not under ${MOST_MEGABYTES} MB.`);
}

if (folder) printHead('Repository (agents)');
for (const repository of folder ? repositoriesIn(folder) : []) {
  const name = path.basename(repository);
  const cwd = copyRepository(repository, path.join(scratch, 'whole', name));
  const files = stagedAgents(cwd);
  if (files.length === 0) continue;
  // The others do not find agents in every plugin, and a stranger's settings could make them start programs.
  const bare = path.join(scratch, 'bare', name);
  const copies = files.map((file, index) => [
    `.claude/agents/${index}-${path.basename(file)}`,
    fs.readFileSync(path.join(cwd, file)),
  ]);
  writeFiles(bare, { ...Object.fromEntries(copies), '.git/HEAD': '' });
  compare(`${name} (${files.length})`, cwd, files, bare, 7);
}

for (const miss of misses) console.error(miss);
process.exitCode = misses.length > 0 ? 1 : 0;
