// Plays the user of a terminal session, in a tmux server of its own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Launch } from '../../src/verify/claude.ts';
import type { Dialogue } from './dialogue.ts';

/** A terminal session never ends by itself. It is taken to be over when the API has heard nothing for this long. */
const QUIET_MS = 6000;
/** Claude Code drops keys that come just as a dialog opens. */
const SETTLE_MS = 700;
const POLL_MS = 200;

const INPUT_BOX = /^❯.*\n─{20}/m;
const DIALOGS = [
  { shows: /Make auto mode your default/, keys: ['Escape'] },
  // The stand-in has no safety check, so auto mode offers to ask instead.
  { shows: /enter to stay in auto mode/, keys: ['Enter'] },
  { shows: /❯ 1\. Yes/, keys: ['Enter'], asksPermission: true },
  { shows: /❯ No\n +Yes/, keys: ['Down', 'Enter'], asksPermission: true },
];

function skipOnboarding({ HOME = '', ANTHROPIC_API_KEY }: Launch['env']): void {
  const file = path.join(HOME, '.claude.json');
  const state = JSON.parse(fs.readFileSync(file, 'utf8'));
  const answers = {
    hasCompletedOnboarding: true,
    theme: 'dark',
    customApiKeyResponses: { approved: [ANTHROPIC_API_KEY], rejected: [] },
  };
  fs.writeFileSync(file, JSON.stringify({ ...state, ...answers }));
}

/** Types the prompt and allows whatever is asked. The folder must be trusted. */
export async function runInTerminal(launch: Launch, prompt: string, dialogue: Dialogue): Promise<void> {
  const { binary, args, cwd, timeoutSeconds } = launch;
  skipOnboarding(launch.env);
  const env = {
    ...launch.env,
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
  };
  const server = ['-u', '-f', '/dev/null', '-S', path.join(launch.env.TMPDIR as string, 'tmux')];
  const tmux = (...words: string[]) => execFileSync('tmux', [...server, ...words], { env, encoding: 'utf8' });
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await sleep(SETTLE_MS);
      tmux('send-keys', key);
    }
    await sleep(SETTLE_MS);
    return Date.now();
  };

  tmux('new-session', '-d', '-x', '160', '-y', '60', '-c', cwd, binary, ...args, ';', 'set', 'remain-on-exit', 'on');
  try {
    const deadline = Date.now() + timeoutSeconds * 1000;
    let [hasTyped, pressedAt] = [false, 0];
    while (dialogue.heardAt === undefined || Date.now() - Math.max(dialogue.heardAt, pressedAt) < QUIET_MS) {
      await sleep(POLL_MS);
      const screen = tmux('capture-pane', '-p');
      if (Date.now() > deadline) throw new Error(`The terminal session did not finish:\n${screen.trim()}`);
      const dialog = DIALOGS.find(({ shows }) => shows.test(screen));
      if (dialog?.asksPermission) dialogue.notePrompt();
      if (dialog) pressedAt = await press(...dialog.keys);
      else if (!hasTyped && INPUT_BOX.test(screen)) {
        // The space closes any list of completions.
        pressedAt = await press(`${prompt} `, 'Enter');
        hasTyped = true;
      }
    }
  } finally {
    tmux('kill-server');
    await sleep(SETTLE_MS);
  }
}
