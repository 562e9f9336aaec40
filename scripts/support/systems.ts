// This Linux machine, and Windows' Node under Wine, behind one interface.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT, SEARCH_PATH, scratchFolder } from './outside.ts';

/** A call of the library, or a run of the command. */
export type Job =
  | { name: 'lint' | 'dryRun'; options: object }
  | { args: string[]; cwd: string; env: Record<string, string>; input?: string };

export interface System {
  /** A Linux path as this system writes it. */
  pathOf(file: string): string;
  run<Result>(jobs: Job[]): Result[];
}

const RUNNER = path.join(PROJECT, 'scripts', 'support', 'run-jobs.mjs');

function system(node: string[], env: Record<string, string>, pathOf: System['pathOf']): System {
  const folder = scratchFolder();
  const [jobsFile = '', resultsFile = '', log = ''] = ['jobs', 'results', 'log'].map((name) => path.join(folder, name));
  return {
    pathOf,
    run(jobs) {
      fs.writeFileSync(jobsFile, JSON.stringify(jobs));
      // Windows' Node cannot use a Unix pipe.
      const output = fs.openSync(log, 'w');
      const [program = '', ...args] = [...node, ...[RUNNER, jobsFile, resultsFile].map(pathOf)];
      try {
        execFileSync(program, args, { env, stdio: ['ignore', output, output] });
      } catch (error) {
        throw new Error(fs.readFileSync(log, 'utf8'), { cause: error });
      }
      return JSON.parse(fs.readFileSync(resultsFile, 'utf8'));
    },
  };
}

export const linux = (): System => system([process.execPath], { PATH: SEARCH_PATH }, (file) => file);

/** Takes the path of `node.exe`. */
export function windows(node: string): System {
  const home = scratchFolder();
  const pathOf = (file: string) => `Z:${file.replaceAll('/', '\\')}`;
  const env = { PATH: SEARCH_PATH, HOME: home, LANG: 'C.UTF-8', WINEDEBUG: '-all' };
  execFileSync('wineboot', ['--init'], { env, stdio: 'ignore' });
  execFileSync('winecfg', ['-v', 'win10'], { env, stdio: 'ignore' });
  // Wine's server writes to its folder as it ends, so it must end before that is removed.
  process.prependListener('exit', () => execFileSync('wineserver', ['--wait'], { env }));
  return system(['wine', node], env, pathOf);
}
