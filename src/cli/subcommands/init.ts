import type { Command } from 'commander';
import { confinedHost } from '../../host/boundary.ts';
import { relativeTo } from '../../host/paths.ts';
import { printable } from '../../text/printable.ts';
import { planClaudeHook } from '../set-up/claude-hook.ts';
import { planConfig } from '../set-up/config.ts';
import { planGitHook } from '../set-up/git-hook.ts';
import { planWorkflow } from '../set-up/workflow.ts';
import type { Terminal } from '../terminal.ts';
import { requireWritable, writeOwnFile } from '../write-file.ts';

interface Flags {
  claudeHook?: boolean;
  gitHook?: boolean;
  workflow?: boolean;
}

export const addFlags = (command: Command): Command =>
  command
    .option('--claude-hook', 'have Claude Code check each agent file that it writes')
    .option('--git-hook', 'check staged agent files before each commit')
    .option('--workflow', 'add a GitHub Actions workflow that lints, and stops gains in access');

export function run(_: string[], flags: Flags, terminal: Terminal): number {
  const host = confinedHost(terminal.host);
  const chosen = [
    flags.claudeHook && planClaudeHook,
    flags.gitHook && planGitHook,
    flags.workflow && planWorkflow,
  ].filter((plan) => plan !== undefined && plan !== false);
  // Everything is planned before anything is written, so that a refusal leaves nothing half done.
  const steps = (chosen.length > 0 ? chosen : [planConfig]).map((plan) => plan(host));
  for (const { file, text } of steps) if (text !== undefined) requireWritable(host, file);
  for (const { file, text, mode, companions = [], note } of steps) {
    const existed = host.kindOf(file) !== undefined;
    for (const [companion, content] of companions) writeOwnFile(host, companion, content);
    if (text !== undefined) writeOwnFile(host, file, text, mode);
    const verb = text === undefined ? 'Kept' : existed ? 'Added to' : 'Wrote';
    terminal.print(`${printable(`${verb} ${relativeTo(host.cwd, file)}. ${note}`)}\n`);
  }
  return 0;
}
