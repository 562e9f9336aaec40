// A secret in any place, in any spelling, in a header broken in any way, is in no output.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryDiff } from '../scripts/support/memory-diff.ts';
import { planBaseline } from '../src/commands/record-baseline.ts';
import { runs } from './support/arbitrary.ts';
import { AGENT, agent, hostWith, runOn } from './support/run.ts';

const CANARY = 'Zq9CANARY7x';

const indented = (text: string, width: number) => text.replace(/^/gm, ' '.repeat(width));
const server = (lines: string) => `mcpServers:\n  - db:\n${indented(lines, 6)}`;
const hook = (lines: string) => `hooks:\n  PreToolUse:\n    - hooks:\n        - ${indented(lines, 10).trimStart()}`;

const anyValue = fc.constantFrom(
  ...['', '%40', 'my', 'your', '$', '-', '/', '<', 'p@', 'a---'].map((start) => start + CANARY),
  `${CANARY}here`,
);

/** Ways to write a value in YAML, valid or not. */
const scalar = fc
  .tuple(
    anyValue,
    fc.constantFrom(
      ...['§', '"§"', "'§'", '"§', '[§]', '{§}', '*§', '!§ x', '&a §', '@§', '§: x', 'a b §', 'a #§', '${A:-§}'],
      ...['|\n  §', '>-\n  a\n\n  §: b', '\n  §', '"a\n  §"', '|\n§'],
      '|\n  -----BEGIN PRIVATE KEY-----\n  §\n  -----END PRIVATE KEY-----',
      '|\n  a: b\n  ---\n  c: §',
    ),
  )
  .map(([value, form]) => form.replace('§', () => value));

const block = fc
  .tuple(
    fc.constantFrom('env', 'headers', '"env"', "'headers'", 'env ', 'Env', '"\\x65nv"'),
    fc.constantFrom(
      ...['\n  K: §', '\n  A: b\n  url: §', '\n  A: b\n# old\n  K: §', '\n  # K: §', '\nK: §', '\n\tK: §', '\n  K:§'],
      ...['\n  - K=§', '\n- K=§', ' K=§', ' [K=§]', ' {K: §}', ' {A: "}", K: §}', '\n  {\n  "K": §\n  }', ' {K: §'],
      `\n  A: ${'a'.repeat(5000)}\n  K: §`,
      '\n  A: x --- y\n  K: §',
      ` {K: a,${CANARY}}`,
    ),
    scalar,
    fc.constantFrom<(lines: string) => string>(
      (lines) => server(`command: x\n${lines}`),
      (lines) => server(`${lines}\ncommand: x`).replace('- db', 'db'),
      (lines) => hook(`type: http\nurl: https://h.example\n${lines}`),
      (lines) => lines,
    ),
  )
  .map(([key, form, value, place]) => place(`${key}:${form.replace('§', () => value.replaceAll('\n', '\n  '))}`));

const words = fc
  .tuple(
    fc.constantFrom(
      ...[['postgres://u:§@db/x'], ['https://h.example/?key=§'], ['https://h.example/?a=b&c=§'], ['--api-key=§']],
      ...[
        ['--token', '§'],
        ['--password', 'a §'],
        ['-e', 'db=§'],
        ['DB=§', 'run'],
        ['-u', 'me:§'],
      ],
      ...[['-H', 'Authorization: token §'], ['--header', 'X-Tenant: §'], ['{"apiKey":"§"}']],
    ),
    anyValue,
  )
  .map(([forms, value]) => forms.map((form) => form.replace('§', () => value)));

const command = fc.tuple(words, fc.nat(3)).map(([args, form]) => {
  const line = args.map((word) => (/[ "]/.test(word) ? `'${word}'` : word)).join(' ');
  return [
    server(`command: x\nargs: ${JSON.stringify(args)}`),
    server(`command: x\nargs:\n${args.map((word) => `  - '${word}'`).join('\n')}`),
    hook(`type: command\ncommand: ${JSON.stringify(`curl ${line}`)}`),
    hook(`type: command\ncommand: |\n  curl ${line}`),
  ][form] as string;
});

const aliased = fc.constantFrom(
  `shared: &shared\n  K: ${CANARY}\n${server('command: x\nenv:\n  <<: *shared')}`,
  `a: &a ${CANARY}\nb: &b {K: *a}\n${server('command: x\nenv: *b')}`,
);

const damage = fc.constantFrom<(file: string) => string>(
  (file) => file,
  (file) => file.replaceAll('\n', '\r\n'),
  (file) => file.replaceAll('\n', '\r'),
  (file) => `\ufeff${file}`,
  (file) => `\n${file}`,
  (file) => `# Title\n${file}`,
  (file) => `\`\`\`yaml\n${file}\`\`\`\n`,
  (file) => file.slice('---\n'.length),
  (file) => file.replace(/\n---\n(?=Review)/, '\n'),
  (file) => file.replace('a change.', 'a change --- always.'),
  (file) => file.replace('a change.', 'this: a change.'),
  (file) => file.replace('a change.', 'a change.\n<example>\nuser: "Go"\n</example>'),
  (file) => file.replace('tools:', '---\ntools:'),
);

const PLUGIN_AGENT = 'kit/agents/a.md';
const COMMANDS = [
  ...['pretty', 'json', 'sarif'].map((format) => ['--format', format]),
  ['--diff', '--unsafe-fixes'],
  ['list', '--format', 'json'],
  ...[AGENT, PLUGIN_AGENT].map((file) => ['dry-run', file, '--show-prompt', '--format', 'json']),
  ['dry-run', AGENT],
  ['dry-run', AGENT, '--reader', 'copilot', '--format', 'json'],
  ['graph', '--format', 'json'],
  ['dry-run', AGENT, '--as', 'sdk'],
  ['dry-run', AGENT, 'Go', '--as', 'mcp'],
];

async function outputsFor(files: Record<string, string>): Promise<[name: string, text: string][]> {
  const host = hostWith(files);
  const outputs: [string, string][] = [
    ['baseline', planBaseline({ host }).update().text],
    ['diff', JSON.stringify(memoryDiff(hostWith({}), host))],
  ];
  for (const args of COMMANDS) {
    const { stdout, stderr } = await runOn(host, args);
    outputs.push([args.join(' '), stdout + stderr]);
  }
  return outputs;
}

async function expectNoCanary(files: Record<string, string>): Promise<void> {
  const outputs = await outputsFor(files);
  expect(outputs.flatMap(([name, text]) => text.match(/.{0,60}CANARY/)?.map((it) => `${name}: ${it}`) ?? [])).toEqual(
    [],
  );
}

const everywhere = (text: string) => ({
  [AGENT]: text,
  [PLUGIN_AGENT]: text,
  'kit/.claude-plugin/plugin.json': '{"name":"kit"}',
});

test('a canary in a place for no secret is seen, so these tests can fail', async () => {
  const outputs = await outputsFor(everywhere(agent(`tools: Read, LS, ${CANARY}`)));
  const blind = outputs.filter(([, text]) => !text.includes(CANARY)).map(([name]) => name);
  expect(blind).toEqual(['diff', 'list --format json', 'graph --format json', `dry-run ${AGENT} Go --as mcp`]);
});

test('a canary in a header is in no output', { timeout: 300_000 }, () =>
  fc.assert(
    fc.asyncProperty(
      fc
        .tuple(fc.oneof({ weight: 8, arbitrary: block }, { weight: 6, arbitrary: command }, aliased), damage)
        .map(([lines, harm]) => harm(agent(`tools: Read, LS\n${lines}`))),
      (text) => expectNoCanary(everywhere(text)),
    ),
    runs(60),
  ),
);

test.each([
  server(`command: x\nenv:\n  # K: >-\n    a\n    ${CANARY}: b`),
  server(`command: x\nenv:\n  K:${CANARY}: b`),
  hook(`type: http\nurl: https://h.example\nheaders: {K: a,${CANARY}}`),
])('nor is one that a slip turns into a key: %j', (lines) => expectNoCanary(everywhere(agent(lines))));

test('nor is one in settings or MCP files', { timeout: 300_000 }, () =>
  fc.assert(
    fc.asyncProperty(words, fc.boolean(), (args, isBroken) => {
      const json = (value: unknown) => JSON.stringify(value).slice(0, isBroken ? -1 : undefined);
      const line = `curl ${args.map((word) => (/[ "]/.test(word) ? `'${word}'` : word)).join(' ')}`;
      return expectNoCanary({
        ...everywhere(agent('tools: Bash, mcp__db\nmcpServers: [db]')),
        '.mcp.json': json({ mcpServers: { db: { command: 'x', args, env: { K: CANARY } } } }),
        '.claude/settings.json': json({
          env: { K: CANARY },
          permissions: { allow: [`Bash(${line})`], deny: [`Bash(${line} -v)`] },
          hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: line }] }] },
        }),
      });
    }),
    runs(15),
  ),
);

const TOKEN = `ghp_${CANARY}0123456789abcdefghijklmno`;

test.each([
  ...['tools', 'disallowedTools', 'skills', 'mcpServers'].map((key) => `${key}: [Read, §]`),
  ...['Agent(§)', 'Bash(§)', 'mcp__db__x, mcp__db(§)', `API_KEY=${CANARY}`].map((entry) => `tools: Read, ${entry}`),
  ...['model', 'effort', 'permissionMode', 'isolation', 'memory', 'color', 'initialPrompt'].map((key) => `${key}: §`),
  'mcpServers: [{§: {command: x}}]',
  'hooks: {§: [{hooks: [{type: command, command: x}]}]}',
  'hooks: {PreToolUse: [{matcher: §, hooks: [{type: command, command: x}]}]}',
])('a token in `%s` is in no output', (lines) => expectNoCanary(everywhere(agent(lines.replace('§', TOKEN)))));

test.each([
  ['a name', { [AGENT]: agent('', TOKEN).replace(/, as .*/, '.') }],
  ['a call', { '.claude/commands/go.md': `Call the Agent tool with subagent_type: "${TOKEN}".\n` }],
  ['a fork', { '.claude/skills/go/SKILL.md': `---\ncontext: fork\nagent: ${TOKEN}\n---\nGo.\n` }],
  ['settings', { '.claude/settings.json': JSON.stringify({ model: TOKEN, agent: TOKEN }) }],
])('nor is one in %s', (_, files) => expectNoCanary({ ...everywhere(agent('model: inherit')), ...files }));

test.each(['auth:style', 'compass:style'])('%s is a name, not a key and its value', async (name) => {
  const host = hostWith({ [AGENT]: agent(`skills: [${name}]`) });
  for (const args of [[], ['dry-run', AGENT]]) expect((await runOn(host, args)).stdout).toContain(name);
});
