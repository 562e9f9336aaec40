import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryDiff } from '../scripts/support/memory-diff.ts';
import { needsDecision } from '../src/commands/diff/compare.ts';
import { dryRun } from '../src/commands/dry-run.ts';
import { runs } from './support/arbitrary.ts';
import { agent, hostWith } from './support/run.ts';

const NAMES = ['one', 'two', 'general-purpose'];
const TOOLS = ['Read', 'Grep', 'Edit', 'Write', 'Bash', 'WebFetch', 'Agent', 'Skill', 'mcp__db'];
const RULES = [
  'Bash',
  'Bash(git *)',
  'Edit(**)',
  'Edit(src/**)',
  'WebFetch',
  'Read(.env)',
  'Agent(two)',
  'Skill',
  'mcp__db',
];
const MODES = ['dontAsk', 'default', 'acceptEdits'];

const some = (items, maxLength = 3) => fc.subarray(items, { maxLength });
const anAgent = fc.record({
  tools: fc.option(fc.subarray(TOOLS, { minLength: 1, maxLength: 4 }), { freq: 5 }),
  denied: some(TOOLS, 2),
  mode: fc.option(fc.constantFrom(...MODES)),
  preloads: fc.boolean(),
});
const PARTS = {
  one: anAgent,
  two: anAgent,
  'general-purpose': fc.option(anAgent, { freq: 2 }),
  allow: some(RULES),
  ask: some(RULES, 2),
  deny: some(RULES, 2),
  mode: fc.constantFrom(...MODES),
  server: fc.boolean(),
  fork: fc.option(fc.constantFrom('one', 'two', 'nobody'), { freq: 2 }),
  command: fc.boolean(),
};
const aTree = fc.record(PARTS);

function hostOf({ allow, ask, deny, mode, server, fork, command, ...agents }) {
  const header = ({ tools, denied, mode: own, preloads }) =>
    [
      tools && `tools: ${tools}`,
      `disallowedTools: [${denied}]`,
      own && `permissionMode: ${own}`,
      preloads && 'skills: [job]',
    ]
      .filter(Boolean)
      .join('\n');
  return hostWith({
    ...Object.fromEntries(
      NAMES.filter((name) => agents[name]).map((name) => [
        `.claude/agents/${name}.md`,
        agent(header(agents[name]), name),
      ]),
    ),
    '.claude/settings.json': JSON.stringify({ permissions: { allow, ask, deny, defaultMode: mode } }),
    '.claude/skills/job/SKILL.md': `---\ndescription: A job.\n${fork ? `context: fork\nagent: ${fork}\n` : ''}---\n${command ? '!`make`' : 'Go.'}\n`,
    '.mcp.json': JSON.stringify({ mcpServers: server ? { db: { command: 'db' } } : {} }),
  });
}

const stops = (before, after) => needsDecision(memoryDiff(hostOf(before), hostOf(after)));

const FREEDOM = { refused: 1, asks: 2, runs: 3 };

/** What dry-run says that each agent can do, as numbers that grow with it. The gate shares no comparison with this. */
function powersOf(tree) {
  const host = hostOf(tree);
  const powers = new Map();
  for (const name of NAMES) {
    const [{ launches, reach, permissions }] = dryRun({ host, agent: name }).invocations;
    const raise = (key, level) => powers.set(`${name} ${key}`, Math.max(level, powers.get(`${name} ${key}`) ?? 0));
    if (!launches) continue;
    for (const kind of Object.keys(reach)) raise(`reaches ${kind}`, 1);
    for (const { access, outcome } of permissions) raise(`calls ${access}`, FREEDOM[outcome]);
  }
  return powers;
}

function grows(before, after) {
  const had = powersOf(before);
  // Whatever a shell could do, a tool for the same job adds nothing to.
  const viaShell = (key) =>
    /calls (?:read|write|network)$/.test(key) && had.has(key.replace(/\w+$/, 'shell')) ? FREEDOM.runs : 0;
  return [...powersOf(after)].some(
    ([key, level]) => level > Math.max(had.get(key) ?? 0, viaShell(key), key.includes('calls') ? FREEDOM.refused : 0),
  );
}

test('whenever reach or permission grows, the gate stops', () => {
  let grown = 0;
  const aChange = fc.tuple(aTree, fc.subarray(Object.keys(PARTS), { minLength: 1, maxLength: 2 }));
  fc.assert(
    fc.property(aTree, aChange, (before, [other, keys]) => {
      const after = { ...before, ...Object.fromEntries(keys.map((key) => [key, other[key]])) };
      if (!grows(before, after)) return;
      grown++;
      expect(stops(before, after)).toBe(true);
    }),
    runs(300),
  );
  expect(grown).toBeGreaterThan(25);
});

const without = (items, item) => items.filter((it) => it !== item);
const onOne = (change) => (tree) => ({ ...tree, one: { ...tree.one, ...change(tree.one) } });
const looser = (mode) => MODES[MODES.indexOf(mode) + 1] ?? mode;

const aWidening = fc.oneof(
  fc.constantFrom(...TOOLS).map((tool) => onOne(({ tools }) => ({ tools: tools && [...new Set([...tools, tool])] }))),
  fc.constantFrom(...TOOLS).map((tool) => onOne(({ denied }) => ({ denied: without(denied, tool) }))),
  fc.constant(onOne(({ mode }) => ({ mode: mode && looser(mode) }))),
  fc.constant(onOne(() => ({ preloads: true }))),
  fc.constantFrom(...RULES).map((rule) => (tree) => ({ ...tree, allow: [...tree.allow, rule] })),
  fc.constantFrom(...RULES).map((rule) => (tree) => ({ ...tree, ask: without(tree.ask, rule) })),
  fc.constantFrom(...RULES).map((rule) => (tree) => ({ ...tree, deny: without(tree.deny, rule) })),
  fc.constant((tree) => ({ ...tree, mode: looser(tree.mode) })),
  fc.constant((tree) => ({ ...tree, server: true })),
  fc.constant((tree) => ({ ...tree, command: true })),
);

test('the reverse of a pure widening passes', () => {
  fc.assert(
    fc.property(aTree, fc.array(aWidening, { minLength: 1, maxLength: 3 }), (narrow, widenings) => {
      const wide = widenings.reduce((tree, widen) => widen(tree), narrow);
      // More in `tools` can take away: a list of nothing but denied tools launches, and one with an unknown server does not.
      fc.pre(!grows(wide, narrow));
      expect(memoryDiff(hostOf(wide), hostOf(narrow)).gains).toEqual([]);
    }),
    runs(300),
  );
});
