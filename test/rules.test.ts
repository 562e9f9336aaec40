import { describe, expect, test } from 'vitest';
import { planFixes } from '../src/commands/fix.ts';
import { RULES } from '../src/rules/index.ts';
import { filesOf } from '../src/rules/support/examples.ts';
import { expectInvalid, expectValid } from './support/rule-table.ts';
import { AGENT, agent, findingsIn, hostWith } from './support/run.ts';

const TABLES = Object.values(import.meta.glob(['./rules/*.ts', '!**/*.test.ts'], { eager: true, import: 'default' }));
const casesOf = (id, kind) => TABLES.flatMap((table) => table[id]?.[kind] ?? []);
const titleOf = (input) =>
  JSON.stringify(input)
    .replace(/---\\nname: reviewer.*?maxTurns: 5\\n/g, '…')
    .slice(0, 160);

test('every table is of a rule', () => {
  expect(RULES.map(({ id }) => id)).toEqual(expect.arrayContaining(TABLES.flatMap(Object.keys)));
});

function setUp(rule, example) {
  const { '--agents': agents, ...files } = filesOf(example);
  const config = { ...rule.example.config, ...(rule.severity === 'off' && { rules: { [rule.id]: 'warning' } }) };
  return [{ 'agentlint.json': JSON.stringify(config), ...files }, { agents }];
}

describe.each(RULES)('$id', (rule) => {
  const ownFindings = (...args) => findingsIn(...args).filter(({ ruleId }) => ruleId === rule.id);

  const [valid, invalid] = [casesOf(rule.id, 'valid'), casesOf(rule.id, 'invalid')];

  test('has valid and invalid cases in test/rules/', () => {
    expect(Math.min(valid.length, invalid.length)).toBeGreaterThan(0);
  });
  for (const input of valid) test(`passes ${titleOf(input)}`, () => expectValid(rule, input));
  for (const row of invalid) test(`reports ${titleOf(row[0])}`, () => expectInvalid(rule, row));

  test('reports its bad example, in whole sentences, and is the only fault there', () => {
    const found = findingsIn(...setUp(rule, rule.example.bad)).filter(
      ({ ruleId }) => !/^missing-m/.test(ruleId) || ruleId === rule.id,
    );
    expect(new Set(found.map(({ ruleId }) => ruleId))).toEqual(new Set([rule.id]));
    for (const { message } of found) expect(message).toMatch(/^[A-Z`.].*[.?]$/);
    expect(
      found.map(
        ({ message, line, column, endLine, endColumn }) => `${line}:${column}-${endLine}:${endColumn} ${message}`,
      ),
    ).toMatchSnapshot();
  });

  test('passes its good example, which has no error', () => {
    const found = findingsIn(...setUp(rule, rule.example.good));
    expect(found.filter(({ ruleId, severity }) => ruleId === rule.id || severity === 'error')).toEqual([]);
  });

  test('has the fix that it declares, and the fix mends the example', () => {
    const [files, options] = setUp(rule, rule.example.bad);
    expect(ownFindings(files, options)[0].fix?.safety).toBe(rule.fixes);
    const plan = planFixes({ host: hostWith(files), ...options, unsafeFixes: rule.fixes === 'unsafe' });
    const remains = plan.analysisAfter(plan.changes).report.diagnostics.some(({ ruleId }) => ruleId === rule.id);
    expect(remains).toBe(rule.fixes === undefined);
  });
});

/** `rule: flagged text` for each finding in one agent. */
function flagged(text, more = {}) {
  const lines = text.replace('\ufeff', '').split(/\r?\n/);
  return findingsIn({ [AGENT]: text, ...more }).map(
    ({ ruleId, line, column, endColumn }) => `${ruleId}: ${lines[line - 1].slice(column - 1, endColumn - 1)}`,
  );
}

describe('ranges', () => {
  test.each([
    ['tools: Bash(Raed x), Raed', ['ineffective-specifier: Bash(Raed x)', 'misspelt-tool: Raed']],
    ['tools: [Read, "Grpe", LS]', ['misspelt-tool: Grpe', 'retired-tool: LS']],
    ['x: "😀 é"\ntools: Read, 😀, Wirte', ['unknown-key: x', 'unknown-tool: 😀', 'misspelt-tool: Wirte']],
    ['initialPrompt: a: "b"\nmemory: Project', ['repaired-yaml: a: "b"', 'invalid-value: Project']],
    ['tools:\n\t- Read\n\t- Grpe', ['repaired-yaml: \t', 'misspelt-tool: Grpe']],
    ['tools: [\n  Read\n]\neffort: huge', ['invalid-value: huge']],
    ['experimental:\n  cacheTTL: 1h', ['unknown-key: cacheTTL']],
  ])('%j', (lines, expected) => {
    expect(flagged(agent(lines))).toEqual(expected);
    expect(flagged(`\ufeff${agent(lines).replaceAll('\n', '\r\n')}`)).toEqual(expected);
  });
});

describe('one cause, one finding', () => {
  test.each([
    ['---\nname: a\ndescription: Use --- it\ntools: Raed\nmodel: haiku\n---\nGo.\n', 'header-cut-short'],
    ['---\nname: a\ndescription: Use it\nnow\nfoo: 1\n---\nGo.\n', 'invalid-yaml'],
    [agent().replace('maxTurns', 'max_turns'), 'misspelt-key'],
    [agent('initialPrompt: a: b\ntools: Read # not Bash'), 'repair-changes-value'],
    [agent('tools: All tools'), 'no-usable-tools'],
    [agent('PreToolUse: [{hooks: [{type: command, command: x}]}]'), 'invalid-hook'],
  ])('%j', (text, rule) => expect(findingsIn({ [AGENT]: text }).map(({ ruleId }) => ruleId)).toEqual([rule]));
});

test.each([
  ['tools:\n\u00a0\u00a0- Read', 7, 'indented with look-alike spaces'],
  ['tools:\u00a0Read', 6, 'look-alike character'],
  ['permissionMode: plan\u00a0', 6, '`plan\\u00a0`'],
  ['initialPrompt: a \0 b', 6, 'null character'],
])('a character that does not show is named: %j', (lines, line, cause) => {
  expect(findingsIn({ [AGENT]: agent(lines) })).toMatchObject([
    { line, message: expect.stringContaining(cause), fix: { safety: 'unsafe' } },
  ]);
});

test.each([
  ['tools: read, NotebookRead', ['misspelt-tool', 'retired-tool']],
  ['tools: Read, mcp__pg__query\nmcpServers:\n  pg:\n    command: pg', ['invalid-mcp-server']],
  ['tools: Read, mcp__db__query\nmcpServers:\n  pg:\n    command: pg', ['unknown-mcp-server', 'invalid-mcp-server']],
])('each cause in %j has one finding', (lines, rules) => {
  expect(findingsIn({ [AGENT]: agent(lines) }).map(({ ruleId }) => ruleId)).toEqual(rules);
});
