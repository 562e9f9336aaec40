import fs from 'node:fs';
import path from 'node:path';
import { BUILT_IN_AGENTS } from '../../src/spec/release.ts';
import { DidNotStart, observe } from '../../src/verify/observe.ts';
import { type Case, RECORDED_TURNS, type Recording } from '../support/case.ts';
import { inScene, type Scene } from './scene.ts';
import { recordScripted } from './scripted.ts';
import { setUp } from './setup.ts';
import { summarise } from './summary.ts';

/** A case that only launches its agents, headless, is recorded by the code behind `agentlint verify`. */
async function recordSession(scene: Scene, testCase: Case): Promise<Recording> {
  const { interactive, prompt, main, calls, launch, builtIns = [] } = testCase;
  const includes = (id: string) => !BUILT_IN_AGENTS.includes(id) || builtIns.includes(id);
  if (interactive || prompt || main || calls) return recordScripted(scene, testCase, includes);
  const { agents } = await observe(scene.claude(scene.flags), {
    includes,
    turnsFor: () => RECORDED_TURNS,
    callInput: launch,
  });
  const recorded = [...agents].map(([id, { description, request, maxTurns }]) => [
    id,
    { description, ...summarise(request, maxTurns, testCase) },
  ]);
  return { agents: Object.fromEntries(recorded) };
}

/** Lays a case out and has Claude Code act on it. Unlike `verify`, this lets the case's hooks and servers run. */
export const recordCase = (binary: string, testCase: Case): Promise<Recording> =>
  inScene(binary, testCase, async (scene) => {
    const setup = testCase.setup && (await setUp(scene, testCase.setup));
    try {
      if (testCase.restart) await recordSession(scene, testCase);
      const session = await recordSession(scene, testCase);
      const marks = fs.readdirSync(path.join(scene.root, 'marks')).sort();
      return { ...session, ...(marks.length > 0 && { marks }), ...setup };
    } catch (error) {
      if (error instanceof DidNotStart) return { refusesToStart: true, ...setup };
      throw error;
    }
  });
