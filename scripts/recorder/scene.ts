import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isolatedEnvironment, type Launch } from '../../src/verify/claude.ts';
import { makeRepository } from '../../src/verify/repository.ts';
import type { Case } from '../support/case.ts';
import { materialise, placeholders } from '../support/cases.ts';
import { SEARCH_PATH, writeFiles } from '../support/outside.ts';
import { serveRepositories } from './git-server.ts';

/** A case on disk. */
export interface Scene {
  root: string;
  /** The flags of the case's sessions. */
  flags: string[];
  /** Claude Code with these arguments, in the case's working directory. */
  claude(args: string[]): Launch;
  expand(text: string): string;
  /** Puts the placeholders back. */
  contract(text: string): string;
}

/** Managed settings have one fixed place, so the process gets a mount namespace in which `etc` is /etc. */
const withEtc = (etc: string): string[] => [
  'unshare',
  '--mount',
  '--propagation=private',
  'sh',
  '-c',
  'mount --bind "$0" /etc && exec "$@"',
  etc,
];

export async function inScene<Result>(
  binary: string,
  testCase: Case,
  act: (scene: Scene) => Promise<Result>,
): Promise<Result> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-case-')));
  const isolated = isolatedEnvironment(root, SEARCH_PATH);
  const git = await serveRepositories(path.join(root, 'repos'), isolated);
  try {
    const { files, cwd, env, args: flags, expand } = materialise(testCase, root, git.url);
    makeRepository(path.join(root, 'project'), isolated);
    fs.mkdirSync(path.join(root, 'marks'));
    writeFiles(root, files);
    const etc = path.join(root, 'etc');
    const [program = binary, ...leading] = [...(fs.existsSync(etc) ? withEtc(etc) : []), binary];
    return await act({
      root,
      flags,
      claude: (args) => ({
        binary: program,
        args: [...leading, ...args],
        cwd,
        env: { ...isolated, ...env },
        timeoutSeconds: 120,
      }),
      expand,
      contract: (text) =>
        Object.entries(placeholders(root, git.url)).reduce(
          (sofar, [name, value]) => sofar.replaceAll(value, name),
          text,
        ),
    });
  } finally {
    git.close();
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
