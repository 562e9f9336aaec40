import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { makeRepository } from '../../src/verify/repository.ts';
import { materialise } from '../support/cases.ts';
import { install, SEARCH_PATH, scratchFolder, writeFiles } from '../support/outside.ts';
import { type CopilotCase, type CopilotRecording, PARENT_MODEL } from './cases.ts';
import { type ChatRequest, type FunctionCall, startChatStandIn } from './stand-in.ts';

/** Copilot CLI refuses to run more than 32 agents at once. */
const AGENTS_A_TURN = 16;

export function installCopilot(version: string): string {
  const scope = path.join(install('@github/copilot', version), '@github');
  return path.join(scope, `copilot-${process.platform}-${process.arch}`, 'copilot');
}

/** Plays the model: launches each agent on offer, and keeps each one's first request. */
class Launcher {
  private readonly builtIn: string[];
  offered?: string[];
  readonly recording: CopilotRecording = {};
  private launched = 0;

  constructor(builtIn: string[]) {
    this.builtIn = builtIn;
  }

  reply({ model, messages, tools = [] }: ChatRequest): FunctionCall[] {
    const probe = /PROBE#(\d+)#/.exec(JSON.stringify(messages.filter(({ role }) => role === 'user')));
    if (probe) {
      const names = tools.map((tool) => tool.function.name).sort();
      this.recording[this.offered?.[Number(probe[1])] as string] ??= { model, tools: names.join(' ') };
      return [];
    }
    const types = tools.find((tool) => tool.function.name === 'task')?.function.parameters.properties.agent_type?.enum;
    if (!types) return [];
    this.offered ??= types.filter((name) => !this.builtIn.includes(name));
    return this.offered.slice(this.launched, this.launched + AGENTS_A_TURN).map((name) => {
      const index = this.launched++;
      const input = { agent_type: name, name: `probe${index}`, description: 'Probe', prompt: `PROBE#${index}#` };
      return { name: 'task', input: { ...input, mode: 'sync' } };
    });
  }
}

/** Gives a function that lays a case out and has Copilot CLI launch its agents. */
export async function copilotRecorder(binary: string): Promise<(testCase: CopilotCase) => Promise<CopilotRecording>> {
  const scratch = scratchFolder();
  const run = async (testCase: CopilotCase, builtIn: string[]) => {
    const root = fs.mkdtempSync(path.join(scratch, 'case-'));
    const { files, cwd } = materialise({ id: testCase.id, files: testCase.files, cwd: testCase.cwd }, root);
    const launcher = new Launcher(builtIn);
    const api = await startChatStandIn((request) => launcher.reply(request));
    const env = {
      PATH: SEARCH_PATH,
      HOME: path.join(root, 'home'),
      // The program unpacks itself here on its first start.
      XDG_CACHE_HOME: path.join(scratch, 'cache'),
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: PARENT_MODEL,
      COPILOT_PROVIDER_BASE_URL: api.url,
    };
    makeRepository(path.join(root, 'project'), env);
    writeFiles(root, { 'home/.keep': '', ...files });
    const args = ['-p', 'go', '--allow-all-tools', '--no-auto-update'];
    await once(spawn(binary, args, { cwd, env, stdio: 'ignore', timeout: 300_000 }), 'exit').finally(api.close);

    const { offered, recording } = launcher;
    if (!offered) throw new Error(`${testCase.id}: Copilot CLI did not start.`);
    const silent = offered.filter((name) => !recording[name]);
    if (silent.length > 0) throw new Error(`${testCase.id}: offered but not launched: ${silent.join(', ')}.`);
    return Object.fromEntries(offered.toSorted().map((name) => [name, recording[name]])) as CopilotRecording;
  };
  const builtIn = Object.keys(await run({ id: 'no agents', files: {} }, []));
  return (testCase) => run(testCase, builtIn);
}
