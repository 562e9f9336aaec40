import { describe, expect, test } from 'vitest';
import { dryRunInReader } from '../src/index.ts';
import { AGENT, agent, findingsIn, hostWith, repository, run } from './support/run.ts';

const READ_ONLY = agent('disallowedTools: Write, Edit, NotebookEdit, Bash');
const configured = (config, lines) => ({ [AGENT]: agent(lines), 'agentlint.json': JSON.stringify(config) });
const inReader = (reader, files) => dryRunInReader({ host: hostWith(files), reader, agent: 'reviewer' }).invocations[0];
const messagesOf = (files, rule) =>
  findingsIn(files).flatMap(({ ruleId, severity, message }) => (ruleId === rule ? `${severity}: ${message}` : []));

describe('dry-run --reader', () => {
  test('says what Copilot CLI adds, and why', async () => {
    const { status, stdout } = await run({ [AGENT]: READ_ONLY }, ['dry-run', 'reviewer', '--reader', 'copilot'], {
      width: 999,
    });
    expect(status).toBe(0);
    expect(stdout.replace(/\s+/g, ' ')).toContain(
      'it can write files and run commands, unlike in Claude Code: Copilot CLI ignores `disallowedTools`',
    );
  });

  test('fails for a file that the reader rejects', async () => {
    const { status, stdout } = await run({ [AGENT]: agent('skills: a') }, ['dry-run', AGENT, '--reader', 'copilot']);
    expect([status, stdout]).toEqual([1, expect.stringContaining('no: `skills` must be a list')]);
  });

  test("gives VS Code's own names, and drops what it does not know", () => {
    expect(
      inReader('vscode', { [AGENT]: agent('tools: Grep, Agent, Bash(ls)\nmodel: claude-haiku-4-5') }),
    ).toMatchObject({
      evidence: 'read',
      tools: ['search/textSearch'],
      droppedEntries: ['Agent', 'Bash(ls)'],
      losses: ['shell'],
      model: 'inherit',
    });
  });

  test('claims nothing that the docs leave open', () => {
    expect(inReader('vscode', { [AGENT]: READ_ONLY })).toMatchObject({
      gains: [],
      unsettledAccess: ['write', 'shell', 'mcp'],
    });
    expect(inReader('cursor', { [AGENT]: agent('color: a: b') })).toMatchObject({ status: 'open', loads: null });
  });

  test('shows what runs in the place of a replaced file', () => {
    const files = { [AGENT]: agent('tools: Read'), '.github/agents/own.md': agent('tools: [editFiles]') };
    expect(inReader('copilot', files)).toMatchObject({
      file: AGENT,
      status: 'replaced',
      tools: ['edit'],
      gains: ['write'],
    });
  });

  test('knows which readers look in the home folder', () => {
    const files = { [`~/${AGENT}`]: agent() };
    expect(['copilot', 'vscode', 'cursor'].map((it) => inReader(it, files).status)).toEqual([
      'unread',
      'loads',
      'loads',
    ]);
  });

  test("refuses flags that are about Claude Code's launch", async () => {
    const { status } = await run({ [AGENT]: agent() }, ['dry-run', 'reviewer', '--reader', 'cursor', '--as', 'sdk']);
    expect(status).toBe(2);
  });
});

describe('which readers count', () => {
  test('a repository that uses Claude Code alone sees nothing of them', async () => {
    for (const args of [[], ['--format', 'json'], ['list'], ['list', '--format', 'json']])
      expect((await run({ [AGENT]: READ_ONLY }, args)).stdout).not.toMatch(/reader|copilot|cursor/i);
  });

  test('the summary names the sign, and one fix is right in all of them', () => {
    const repo = repository({ [AGENT]: READ_ONLY, '.github/copilot-instructions.md': '', '.cursor/rules/a.mdc': '' });
    expect(repo.run().stdout).toContain(
      'Copilot CLI (there is .github/copilot-instructions.md) and Cursor (there is .cursor)',
    );
    repo.run(['--fix', '--unsafe-fixes']);
    expect(repo.run(['--format', 'json']).json.diagnostics).toEqual([]);
  });

  test('`readonly` is an unknown key only where Cursor does not count', () => {
    const unknown = (readers) => messagesOf(configured({ readers }, 'tools: Read\nreadonly: true'), 'unknown-key');
    expect([unknown(['cursor']).length, unknown(['copilot']).length]).toEqual([0, 1]);
  });

  test('list shows those that count, and with --readers all of them', async () => {
    const files = configured({ readers: ['cursor'] }, 'tools: Read\nskills: a');
    const listed = async (...args) =>
      (await run(files, ['list', '--format', 'json', ...args])).json.agents[0].readers.map(
        ({ reader, status, access }) => `${reader} ${status} ${access}`,
      );
    expect(await listed()).toEqual(['cursor loads read,write,shell']);
    expect(await listed('--readers')).toEqual([
      'copilot rejected ',
      'vscode loads read',
      'cursor loads read,write,shell',
    ]);
    expect((await run(files, ['list', '--readers'])).stdout).toMatch(
      /Copilot CLI +VS Code +Cursor\n.* rejected +read +read write shell\n/,
    );
  });

  test('the summary counts the files that a reader leaves open', async () => {
    const files = { '.claude/agents/team/reviewer.md': agent('tools: Read'), '.cursorrules': '' };
    expect((await run(files)).stdout).toContain('It is not known what Cursor makes of 1 file.');
  });

  test('an unknown reader is refused', async () => {
    const { status, stderr } = await run(configured({ readers: ['zed'] }));
    expect([status, stderr]).toEqual([2, expect.stringContaining('copilot')]);
  });
});

describe('policy', () => {
  const policy = { denyAccess: ['shell'] };
  const noShell = 'disallowedTools: Bash, PowerShell, Agent';

  test('is held against each reader that counts, in one finding', () => {
    const files = configured({ policy, readers: ['copilot', 'cursor'] }, noShell);
    expect(messagesOf(files, 'policy-tools')).toEqual([expect.stringMatching(/^error: .*Copilot CLI and Cursor/)]);
  });

  test('covers a file that only the reader loads', () => {
    const files = { ...configured({ policy, readers: ['copilot'] }), [AGENT]: '---\ndescription: Use it.\n---\nGo.\n' };
    expect(messagesOf(files, 'policy-tools')).toEqual([expect.stringContaining('Copilot CLI')]);
  });

  test('does not repeat a breach in Claude Code', () => {
    expect(messagesOf(configured({ policy, readers: ['copilot'] }, 'tools: Bash'), 'policy-tools')).toHaveLength(1);
  });

  test('warns where it is not known whether a denial holds', () => {
    const files = configured({ policy, readers: ['vscode'] }, noShell);
    expect(messagesOf(files, 'policy-tools')).toEqual([expect.stringMatching(/^warning: It is not known/)]);
  });

  test('covers the model that a reader falls back on', () => {
    const files = configured(
      { policy: { allowModels: ['haiku'] }, readers: ['copilot', 'vscode'] },
      'model: claude-haiku-4-5',
    );
    expect(messagesOf(files, 'policy-model')).toEqual([expect.stringContaining("the parent's model in VS Code")]);
  });
});

test('a file from another tool gets one finding, and none after the fix', () => {
  const repo = repository({ [AGENT]: agent('tools: read, edit, search, shell\nmodel: GPT-5\nhandoffs: []') });
  const rules = () => repo.run(['--format', 'json']).json.diagnostics.map(({ ruleId }) => ruleId);
  expect(rules()).toEqual(['foreign-agent']);
  repo.run(['--fix', '--unsafe-fixes']);
  expect(rules()).toEqual([]);
});
