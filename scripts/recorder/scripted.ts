// Records a session in which the case says what is typed and called.
import fs from 'node:fs';
import path from 'node:path';
import { runToEnd } from '../../src/verify/claude.ts';
import { DidNotStart, descriptionOf, textsShownIn } from '../../src/verify/observe.ts';
import { startStandIn } from '../../src/verify/stand-in.ts';
import { type Case, RECORDED_TURNS, type RecordedCall, type Recording } from '../support/case.ts';
import { callId, Dialogue, rosterIn } from './dialogue.ts';
import type { Scene } from './scene.ts';
import { summarise } from './summary.ts';
import { runInTerminal } from './terminal.ts';

/** Only a hook is told the permission mode of a call. This one decides nothing. */
function modeLog(file: string) {
  fs.writeFileSync(file, '');
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `{ cat; echo; } >> '${file}'` }] }] };
  return {
    flags: ['--settings', JSON.stringify({ hooks })],
    modeOf(id: string): string | null {
      const line = fs
        .readFileSync(file, 'utf8')
        .split('\n')
        .find((it) => it.includes(`"${id}"`));
      return line ? JSON.parse(line).permission_mode : null;
    },
  };
}

function outcomeOf(id: string, { answers, prompted }: Dialogue): RecordedCall['outcome'] {
  const answer = answers.get(id);
  if (!answer) return 'unanswered';
  if (prompted.has(id)) return 'prompted';
  // A command that fails has still run.
  return answer.isError && !answer.text.startsWith('Exit code') ? 'refused' : 'ran';
}

async function hold(
  dialogue: Dialogue,
  scene: Scene,
  flags: string[],
  { interactive, prompt = 'go' }: Case,
): Promise<void> {
  const standIn = await startStandIn((request) => dialogue.reply(request));
  const launch = scene.claude(interactive ? flags : [...flags, '--print', '--', prompt]);
  launch.env.ANTHROPIC_BASE_URL = standIn.url;
  await (interactive ? runInTerminal(launch, prompt, dialogue) : runToEnd(launch, () => {})).finally(standIn.close);
  if (dialogue.heardAt === undefined) throw new DidNotStart('Claude Code sent no request.');
}

export async function recordScripted(
  scene: Scene,
  testCase: Case,
  launches: (id: string) => boolean,
): Promise<Recording> {
  const { main: mainCalls, launch, calls } = testCase;
  const dialogue = new Dialogue(JSON.parse(scene.expand(JSON.stringify({ main: mainCalls, launch, calls }))), launches);
  const log = calls && modeLog(path.join(scene.root, 'tmp', 'calls.log'));
  await hold(dialogue, scene, [...scene.flags, ...(log?.flags ?? [])], testCase);

  const runOf = (probe: number) => {
    const { request, turns = 0 } = dialogue.probes.get(probe) ?? {};
    const ids = request && calls?.map((_, index) => callId(probe, index));
    return {
      ...summarise(request, calls || turns > RECORDED_TURNS ? null : turns, testCase),
      ...(ids && { calls: ids.map((id) => ({ outcome: outcomeOf(id, dialogue), mode: log?.modeOf(id) ?? null })) }),
    };
  };
  const { main, launched, probes } = dialogue;
  if (mainCalls || !main) {
    const mentions = (main ? textsShownIn(main) : []).join('\n').matchAll(/invoke the agent "(.*?)"/g);
    const mentioned = [...mentions].map(([, id = '']) => id);
    return {
      probes: Object.fromEntries([...probes.keys()].map((probe) => [probe, runOf(probe)])),
      ...(mentioned.length > 0 && { mentioned }),
    };
  }
  const agents = launched.map((id, probe) => [
    id,
    { description: descriptionOf(id, main, rosterIn(main)), ...runOf(probe) },
  ]);
  return { agents: Object.fromEntries(agents) };
}
