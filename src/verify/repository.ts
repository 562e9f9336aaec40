import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** An empty repository with one commit: it bounds Claude Code's search upward, and worktrees can branch from it. */
export function makeRepository(folder: string, env: Record<string, string>): void {
  fs.mkdirSync(folder, { recursive: true });
  const git = (...args: string[]) =>
    spawnSync('git', ['-c', 'user.name=agentlint', '-c', 'user.email=agentlint@example.com', ...args], {
      cwd: folder,
      env: { ...env, GIT_CONFIG_NOSYSTEM: '1' },
    });
  git('init');
  git('commit', '--allow-empty', '--message', 'Start');
  fs.mkdirSync(path.join(folder, '.git'), { recursive: true });
}
