import { describe, expect, test } from 'vitest';
import { AGENT, agent, findingsIn, repository, run } from './support/run.ts';

const SECRET = 'made1up2value3';
const server = (lines) => `tools: Read, LS\nmcpServers:\n  - db:\n${lines.replace(/^/gm, '      ')}`;
const hook = (command) =>
  `tools: Read, LS\nhooks:\n  Stop:\n    - hooks: [{type: command, command: ${JSON.stringify(command)}}]`;

const LITERAL = [
  server(`command: x\nenv:\n  API_TOKEN: ${SECRET}`),
  server(`command: x\nargs: [--api-key, ${SECRET}]`),
  server(`command: x\nargs:\n  - --password\n  - ${SECRET}`),
  server(`command: x\nargs: ["postgres://me:${SECRET}@db/x"]`),
  server(`type: http\nurl: https://example.com\nheaders: {Authorization: "Bearer ${SECRET}"}`),
  server(`type: http\nurl: https://example.com/?token=${SECRET}`),
  hook(`notify ghp_${SECRET}${SECRET}`),
];
/** Values that no pattern would know for secrets, and places where a header goes wrong around one. */
const HIDDEN = [
  `hooks:\n  PreToolUse:\n    - matcher: Bash(curl -u me:${SECRET})\n      hooks: [{type: command, command: check}]`,
  server(`command: x\nenv:\n  PLAIN: ${SECRET}`),
  server(`command: x\nenv: {PLAIN: ${SECRET}, PORT: 1}`),
  server(`command: x\nenv:\n  PLAIN: ${SECRET}: oops`),
  server(`command: x\nenv:\n  PLAIN: ${SECRET}`).replace('- db', 'db'),
  server(`command: x\nenv:\n  PLAIN: @${SECRET}`),
  server(`command: x\nenv:\n- PLAIN=${SECRET}`),
  server(`command: x\nenv: PLAIN=${SECRET}`),
  `mcpServers:\n  - db: {\n    "command": "x",\n    "env": {\n    "A": "}",\n    "PLAIN": "${SECRET}"\n    } }\ntools: Read, LS`,
  `initialPrompt: a: b\nmcpServers: {db: {command: x, env: {PLAIN: ${SECRET}}}}`,
  `description: Use ghp_${SECRET}${SECRET}\ninitialPrompt: Use ghp_${SECRET}${SECRET}`,
  `shared: &shared\n  PLAIN: ${SECRET}\n${server('command: x\nenv: *shared')}`,
  `max_turns: &value ${SECRET}\n${server('command: x\nenv:\n  PLAIN: *value')}`,
  `tools: Read, LS\nmcpServers: {db: {command: x, env: &shared {PLAIN: ${SECRET}}}}`,
  `# a --- b\n${server(`command: x\nenv:\n  PLAIN: ${SECRET}`)}`,
];

const COMMANDS = [
  ...['pretty', 'compact', 'json', 'sarif', 'github', 'gitlab'].map((format) => [
    '--format',
    format,
    '--rule',
    'literal-secret=error',
  ]),
  ['--diff', '--unsafe-fixes'],
  ['dry-run', 'reviewer', '--show-prompt'],
  ['dry-run', '--all', '--format', 'json', '--run-as', 'main'],
  ['list', '--format', 'markdown'],
  ['dry-run', '--all', '--as', 'sdk'],
  ['dry-run', 'loose/a.md', 'Go', '--as', 'headless'],
  ['dry-run', 'reviewer', 'Go', '--as', 'mcp'],
];

test.each([`TOKEN=${SECRET} ./fetch`, `curl -u me:${SECRET}`, `mysql -u me -p${SECRET}`, `sshpass -p ${SECRET} ssh`])(
  '`%s` is masked in a route and in a permission rule',
  async (command) => {
    const reaching = { [AGENT]: agent('tools: Read\nskills: [go]'), '.claude/commands/go.md': `!\`${command}\`\n` };
    const settings = JSON.stringify({ permissions: { allow: [`Bash(${command})`] } });
    for (const files of [reaching, { [AGENT]: agent('tools: Bash'), '.claude/settings.json': settings }]) {
      const { stdout } = await run(files, ['dry-run', 'reviewer']);
      expect(stdout).toContain(command.slice(0, 5));
      expect(stdout).not.toContain(SECRET);
    }
  },
);

describe('secrets', () => {
  test.each(LITERAL)('%j is reported', (lines) => {
    expect(findingsIn({ [AGENT]: agent(lines) }).filter(({ ruleId }) => ruleId === 'literal-secret')).toHaveLength(1);
  });

  test.each([
    'env:\n  API_TOKEN: ${API_TOKEN}',
    'env:\n  TOKEN_FILE: /run/secrets/token',
    'env:\n  API_KEY: your-key-here',
    'args: [--token, $TOKEN]',
  ])('%j is not one', (lines) => {
    expect(findingsIn({ [AGENT]: agent(server(`command: x\n${lines}`)) }).map(({ ruleId }) => ruleId)).not.toContain(
      'literal-secret',
    );
  });

  test.each([...LITERAL, ...HIDDEN])('%j is printed by no command', async (lines) => {
    for (const args of COMMANDS) {
      const { status, stdout, stderr } = await run({ [AGENT]: agent(lines), 'loose/a.md': agent(lines) }, args);
      // Only an agent that does not load is turned away.
      if (status === 2) expect(stderr, args.join(' ')).toMatch(/not valid YAML/);
      expect(stdout + stderr, args.join(' ')).not.toContain(SECRET);
    }
  });

  test('nor by diff, the baseline, or a message about broken JSON', () => {
    const repo = repository();
    repo.commit();
    repo.write({
      ...Object.fromEntries(
        [...LITERAL, ...HIDDEN].map((lines, index) => [`.claude/agents/${index}.md`, agent(lines, `a${index}`)]),
      ),
      '.mcp.json': `{ "env": { "A": ${SECRET} } }`,
    });
    const outputs = [
      repo.run(['diff']).stdout,
      repo.run(['diff', '-f', 'json']).stdout,
      repo.run().stdout,
      repo.run(['baseline']) && repo.read('agentlint-baseline.jsonl'),
    ];
    for (const output of outputs) expect([output.length > 500, output.includes(SECRET)]).toEqual([true, false]);
  });
});

describe.each(['name', 'model'])('a token pasted as the `%s`', (field) => {
  const fields = { name: 'reviewer', description: 'Reviews.', tools: 'Read', [field]: `ghp_${SECRET}${SECRET}` };
  const header = Object.entries(fields).map(([key, value]) => `${key}: ${value}\n`);
  const text = `---\n${header.join('')}---\nReview.\n`;

  test.each([AGENT, 'loose/a.md'])('is masked in the headless hand-off of %s, with a note', async (file) => {
    const { stdout, stderr } = await run({ [file]: text }, ['dry-run', file, 'Go', '--as', 'headless']);
    expect(stdout).toContain('claude -p');
    expect(stdout).not.toContain(SECRET);
    expect(stderr).toContain('are masked');
  });
});

test.each([
  ['name-style', `ghp_${SECRET}${SECRET}`],
  ['name-style', `Reviewer ghp_${SECRET}${SECRET}`],
  ['invalid-name', `"-ghp_${SECRET}${SECRET}"`],
])('%s suggests no name that respells the token in %s', async (ruleId, name) => {
  const { stdout } = await run({ [AGENT]: agent('tools: Read', name) }, ['--format', 'json']);
  expect(stdout).toContain(`"${ruleId}"`);
  expect(stdout).not.toContain(SECRET);
});
