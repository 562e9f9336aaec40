import assert from 'node:assert/strict';
import path from 'node:path';
import type { Invocation } from '../../src/commands/invocation.ts';
import { shellWord } from '../../src/text/shell.ts';
import { observe } from '../../src/verify/observe.ts';
import { textsIn } from '../../src/verify/stand-in.ts';
import { continueOffline, installClaudeCode, PROJECT } from '../support/outside.ts';
import { Sandbox, toolNamesIn } from '../support/trial.ts';

const binary = installClaudeCode();
continueOffline();

const TOOLS = [
  'tools: Read, Grep, Glob',
  'tools: Bash(git diff:*), Grep',
  'tools: []',
  '',
  'disallowedTools: Write, Edit',
  'disallowedTools: Bash',
  'tools: Grep\nmemory: project',
  'tools: Read, Task, LS, AskUserQuestion, CronCreate',
  'tools: [WebFetch, WebSearch, Skill]\nskills: [style]',
  'tools: Read, mcp__db__ping',
  'tools: Edit, Write\ndisallowedTools: Write\npermissionMode: acceptEdits',
  'tools: Read, Monitor\nhooks:\n  Stop:\n    - hooks: [{type: command, command: "true"}]',
];
const MODELS = [
  '',
  'model: haiku\nmaxTurns: 2',
  'model: Sonnet\neffort: low',
  'model: claude-opus-4-7\nmaxTurns: 3',
  'model: inherit',
];
const TASKS = [
  'Check it.',
  '--help is text',
  `It's "$HOME" and \`id\` \\ *`,
  'Two\nlines, 代码 ✅',
  '-p \u001b[31m; exit',
];
const FOLDERS = ['.claude/agents', 'kit/agents', 'loose'];

const agents = FOLDERS.flatMap((folder, place) =>
  TOOLS.map((tools, index) => {
    const number = place * TOOLS.length + index;
    const header = [
      `name: agent-${number}`,
      `description: Use for: job ${number}`,
      tools,
      MODELS[number % MODELS.length],
    ]
      .filter(Boolean)
      .join('\n');
    const text = `---\n${header}\n---\nYou are agent ${number}. It's "$1".\n`;
    return {
      file: `${folder}/${number}.md`,
      text: number % 4 === 3 ? `\ufeff${text.replaceAll('\n', '\r\n')}` : text,
      task: TASKS[number % TASKS.length] as string,
    };
  }),
);
const project = new Sandbox({
  ...Object.fromEntries(agents.map(({ file, text }) => [file, text])),
  'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  '.claude/skills/style/SKILL.md': '---\ndescription: Style.\n---\nBe brief.\n',
  '.mcp.json': JSON.stringify({
    mcpServers: { db: { command: 'node', args: [path.join(PROJECT, 'fixtures/mcp-stub.mjs')] } },
  }),
});
project.provide('claude', binary);

const predict = (...args: string[]): Invocation =>
  JSON.parse(project.agentlint('dry-run', '--session', 'headless', '--format', 'json', ...args).stdout).invocations[0];
const expanded = (tools: string[]) =>
  tools.flatMap((tool) => (tool === 'mcp__db__*' ? ['mcp__db__ping', 'mcp__db__pong'] : tool)).sort();
const keepBusy = (_: unknown, index: number) => (index < 5 ? [{ name: 'NoSuchTool', input: {} }] : []);

const sdkAgents: Record<string, unknown> = {};
const predictions = new Map<string, Invocation>();
for (const { file, task } of agents) {
  const predicted = predict(file);
  const command = project.agentlint('dry-run', '--as', 'headless', '--', file, task).stdout;
  const requests = await project.requestsOf(command, keepBusy);
  const [first] = requests as [(typeof requests)[number]];
  const sent = {
    tools: toolNamesIn(first),
    model: first.model,
    effort: first.output_config?.effort,
    turns: requests.length,
    task: textsIn(first.messages[0]?.content).at(-1),
  };
  assert.deepEqual(
    sent,
    {
      tools: expanded(predicted.tools),
      model: predicted.model,
      effort: predicted.effort,
      turns: predicted.maxTurns ?? 6,
      task,
    },
    command,
  );
  assert.ok(
    textsIn(first.system).some((text) => text.startsWith(predicted.systemPrompt)),
    command,
  );
  Object.assign(sdkAgents, JSON.parse(project.agentlint('dry-run', file, '--as', 'sdk').stdout).agents);
  predictions.set(predicted.agent, predicted);
}
console.log(
  `${agents.length} headless commands sent the tools, model, effort, turn limit, prompt and task that dry-run predicted.`,
);

const launch = {
  binary,
  args: ['--agents', JSON.stringify(sdkAgents)],
  cwd: project.cwd,
  env: project.env,
  timeoutSeconds: 60,
};
const observed = await observe(launch, { includes: (id) => id in sdkAgents, turnsFor: () => 0 });
for (const [id, { tools, model }] of predictions) {
  const request = observed.agents.get(id)?.request;
  assert.deepEqual(request && [toolNamesIn(request), request.model], [expanded(tools), model], id);
}
console.log(`--agents took the SDK form of all ${predictions.size}, and launched each with the same tools and model.`);

const inProject = agents.filter(({ file }) => file.startsWith('.claude'));
for (const { file } of inProject) {
  const predicted = predict(file, '--run-as', 'main');
  const requests = await project.requestsOf(`claude -p --agent ${shellWord(predicted.agent)} go`, keepBusy);
  const [first] = requests as [(typeof requests)[number]];
  const certain = toolNamesIn(first).filter((name) => !predicted.conditionalTools.some(({ tool }) => tool === name));
  const sent = [certain, first.model, first.output_config?.effort, requests.length];
  assert.deepEqual(sent, [expanded(predicted.tools), predicted.model, predicted.effort, predicted.maxTurns ?? 6], file);
}
console.log(`${inProject.length} agents ran under claude --agent as --run-as main predicted.`);
