import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { BUILT_IN_AGENTS } from '../../src/spec/release.js';
import { isolatedEnvironment } from '../../src/verify/claude.js';
import { DidNotStart, type Observed, observe } from '../../src/verify/observe.js';
import { makeRepository } from '../../src/verify/repository.js';
import { textsIn } from '../../src/verify/stand-in.js';
import {
  type Case,
  firstLine,
  marksIn,
  materialise,
  RECORDED_TURNS,
  type RecordedAgent,
  type Recording,
} from './cases.js';
import { SEARCH_PATH, writeFiles } from './outside.js';

function summarise({ description, request, maxTurns }: Observed, testCase: Case): RecordedAgent {
  if (!request) return { description, launches: false };
  const start = firstLine(textsIn(request.system).at(-1) ?? '');
  // With an empty prompt, the first line is Claude Code's own.
  const isFromCase = JSON.stringify([testCase.files, testCase.args]).includes(JSON.stringify(start).slice(1, -1));
  const preloaded = marksIn(JSON.stringify(request));
  return {
    description,
    launches: true,
    model: request.model,
    effort: request.output_config?.effort ?? null,
    tools: (request.tools ?? [])
      .map(({ name }) => name)
      .sort()
      .join(' '),
    maxTurns,
    promptStart: isFromCase ? start : null,
    ...(preloaded.length > 0 && { preloaded }),
  };
}

/** Lays a case out and has Claude Code launch its agents. Unlike `verify`, this lets the case's hooks and servers run. */
export async function recordCase(binary: string, testCase: Case): Promise<{ recording: Recording; version?: string }> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-case-')));
  try {
    const { files, cwd, env, args } = materialise(testCase, root);
    const isolated = isolatedEnvironment(root, SEARCH_PATH);
    makeRepository(path.join(root, 'project'), isolated);
    fs.mkdirSync(path.join(root, 'marks'));
    writeFiles(root, files);
    const { version, agents } = await observe(
      { binary, args, cwd, env: { ...isolated, ...env }, timeoutSeconds: 60 },
      {
        includes: (id) => !BUILT_IN_AGENTS.includes(id) || Boolean(testCase.builtIns?.includes(id)),
        turnsFor: () => RECORDED_TURNS,
        callInput: testCase.launch,
      },
    );
    const marks = fs.readdirSync(path.join(root, 'marks')).sort();
    const recorded = Object.fromEntries([...agents].map(([id, observed]) => [id, summarise(observed, testCase)]));
    return { version, recording: { agents: recorded, ...(marks.length > 0 && { marks }) } };
  } catch (error) {
    if (error instanceof DidNotStart) return { recording: { refusesToStart: true } };
    throw error;
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
