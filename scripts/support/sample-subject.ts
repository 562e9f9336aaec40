import fs from 'node:fs';
import path from 'node:path';
import { isolatedEnvironment } from '../../src/verify/claude.ts';
import { PROJECT, THIS_BUILD, writeFiles } from './outside.ts';
import { sampleTree } from './sample-tree.ts';
import { Subject } from './subject.ts';

export const SAMPLE_SIZES = [1, 70, 500, 3000];

/** A generated repository in `root`, with a home folder of its own and a script that plays Claude Code. */
export function sampleSubject(root: string, size: number, build = THIS_BUILD): Subject {
  const [cwd, claude] = [path.join(root, 'project'), path.join(root, 'claude.mjs')];
  writeFiles(cwd, sampleTree(size));
  fs.writeFileSync(claude, fs.readFileSync(path.join(PROJECT, 'fixtures', 'fake-claude.mjs')), { mode: 0o755 });
  const env = {
    ...isolatedEnvironment(root, process.env.PATH),
    AGENTLINT_MANAGED_DIR: path.join(root, 'managed'),
    CLAUDE_BIN: claude,
  };
  return new Subject(cwd, env, build);
}
