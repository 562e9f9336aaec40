import { createHash } from 'node:crypto';
import path from 'node:path';
import { analyse, type LintOptions } from '../commands/lint.ts';
import type { Analysis } from '../engine/analysis.ts';
import { failed, type Host } from '../host/host.ts';
import { toPosix } from '../host/paths.ts';
import { onceSettled, type WatchedHost, watchedHost } from '../host/watched-host.ts';
import { library } from '../lazy/load.ts';
import { NoSuchPath } from '../runtime/discover/paths.ts';
import { isForeignFolder } from '../runtime/discover/scan.ts';
import { walk } from '../runtime/load/walk.ts';
import { reportedCallerFiles } from '../runtime/references/reported.ts';
import { printable } from '../text/printable.ts';
import { describeFailure, UsageError } from '../text/usage-error.ts';
import { type DisplayFlags, showLint } from './show-lint.ts';
import type { Terminal } from './terminal.ts';

/** Long enough for the steps of one save, or of a branch switch, to make one report. */
const SETTLE_MS = 100;
const CLEAR_SCREEN = '\x1b[2J\x1b[3J\x1b[H';
/** A running Claude Code rewrites this all the time, so it brings a report only by changing the findings. */
const USER_STATE = '.claude.json';

interface Check {
  outcome: { analysis: Analysis } | { error: unknown };
  /** The same for two checks that read the same text and found the same. */
  fingerprint: string;
  /** Whether anything on the disk was found to look at. */
  hasLooked: boolean;
}

/** Globs are expanded without the host, so the folders where a new match could appear are listed through it. */
function listBelowGlobs(host: Host, paths: readonly string[] = []): void {
  for (const argument of paths.filter((it) => !host.kindOf(path.resolve(host.cwd, it)))) {
    const { fastGlob } = library('glob');
    for (const { base, dynamic } of argument ? fastGlob.generateTasks(toPosix(argument)) : [])
      if (dynamic) walk(host, path.resolve(host.cwd, base), { followsLinks: false, skipsFolder: isForeignFolder });
  }
}

/** Markdown that was only glanced at, to see whether it is an agent, counts just by changing the findings. */
function inputsAmong(read: string[], outcome: Check['outcome']): string[] {
  const workspace = 'analysis' in outcome ? outcome.analysis.workspace : undefined;
  const checked = workspace
    ? [...workspace.agents.map(({ definition }) => definition), ...reportedCallerFiles(workspace)]
    : [];
  const paths = new Set(checked.map((it) => it.path));
  return read.filter((file) => (file.endsWith('.md') ? paths.has(file) : path.basename(file) !== USER_STATE));
}

function checkOn(disk: Host, options: LintOptions): Check {
  const digests = new Map<string, string>();
  let hasLooked = false;
  const host: Host = {
    ...disk,
    read(file, byteLimit) {
      const bytes = disk.read(file, byteLimit);
      if (failed(bytes)) return bytes;
      hasLooked = true;
      digests.set(file, createHash('sha256').update(bytes).digest('hex'));
      return bytes;
    },
    list(folder) {
      hasLooked = true;
      return disk.list(folder);
    },
  };
  let outcome: Check['outcome'];
  try {
    listBelowGlobs(host, options.paths);
    outcome = { analysis: analyse({ ...options, host }) };
  } catch (error) {
    outcome = { error };
  }
  const hash = createHash('sha256');
  for (const file of inputsAmong([...digests.keys()], outcome)) hash.update(`${file}\0${digests.get(file)}`);
  hash.update('error' in outcome ? describeFailure(outcome.error) : JSON.stringify(outcome.analysis.report));
  return { outcome, fingerprint: hash.digest('hex'), hasLooked };
}

/** A mistyped path or flag is not worth waiting on. A broken configuration or an empty project is. */
function rejectHopeless({ outcome, hasLooked }: Check): void {
  if (!('error' in outcome)) return;
  if (outcome.error instanceof NoSuchPath || (outcome.error instanceof UsageError && !hasLooked)) throw outcome.error;
}

async function show({ outcome }: Check, flags: DisplayFlags, terminal: Terminal): Promise<void> {
  if ((flags.format ?? 'pretty') === 'pretty' && process.stdout.isTTY) terminal.print(CLEAR_SCREEN);
  // Editors take the first and last lines for the start and end of a check.
  terminal.warn('Checking…\n');
  if ('error' in outcome) terminal.warn(`agentlint: ${printable(describeFailure(outcome.error))}\n`);
  else await showLint(outcome.analysis, flags, terminal);
  terminal.warn('Watching for changes.\n');
}

/** Reports again whenever something that the last check depended on has changed. Runs until it is interrupted. */
export async function watch(options: LintOptions, flags: DisplayFlags, terminal: Terminal): Promise<never> {
  let watched: WatchedHost | undefined;
  let shown: string | undefined;
  try {
    for (;;) {
      const settled = new Promise<void>((resolve) => {
        watched = watchedHost(terminal.host, onceSettled(resolve, SETTLE_MS));
      });
      const check = checkOn((watched as WatchedHost).host, options);
      if (shown === undefined) rejectHopeless(check);
      if (check.fingerprint !== shown) await show(check, flags, terminal);
      shown = check.fingerprint;
      await settled;
      watched?.close();
    }
  } finally {
    watched?.close();
  }
}
