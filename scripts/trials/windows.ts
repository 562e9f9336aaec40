import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../support/case.ts';
import { afterSetup, machineFor, materialise, readCases } from '../support/cases.ts';
import { MEMORY_ROOT, type MemoryFile } from '../support/memory-host.ts';
import { continueOffline, scratchFolder, writeFiles } from '../support/outside.ts';
import { type Job, linux, type System, windows } from '../support/systems.ts';
import { BROKEN_AGENT, Sandbox, SOUND_AGENT } from '../support/trial.ts';

const [node] = process.argv.slice(3).map((file) => path.resolve(file));
assert.ok(node, "Give the path of Windows' node.exe; docs/conformance.md says where to get it.");
continueOffline();
const [onLinux, onWindows] = [linux(), windows(node)];
const AGENT = '.claude/agents/reviewer.md';

let differences = 0;
function expectSame(what: string, actual: unknown, expected: unknown): void {
  if (isDeepStrictEqual(actual, expected)) return;
  differences++;
  console.log(`${what}: ${new assert.AssertionError({ actual, expected, operator: 'deepStrictEqual' }).message}\n`);
}

/** A result with the paths below `root` in one form. Relative paths are left, since they must be the same. */
function withoutRoot(result: unknown, root: string): unknown {
  const rooted = new RegExp(`(?:Z:)?${root.replaceAll('/', '[\\\\/]+')}([^\\s"'\`]*)`, 'g');
  const plain = (text: string) => text.replace(rooted, (_, rest: string) => `ROOT${rest.replace(/\\+/g, '/')}`);
  return JSON.parse(JSON.stringify(result), (_, value) => (typeof value === 'string' ? plain(value) : value));
}

const variablesFor = ({ pathOf }: System, root: string) => ({
  HOME: pathOf(path.join(root, 'home')),
  USERPROFILE: pathOf(path.join(root, 'home')),
  AGENTLINT_MANAGED_DIR: pathOf(path.join(root, 'etc', 'claude-code')),
});

/** Wine shows a link to a file as a plain file, and a dangling one not at all. */
const linksToFile = ({ files }: Case): boolean =>
  Object.entries(files).some(([name, it]) => name.endsWith('.md') && typeof it === 'object' && 'symlink' in it);

/** Cases that rightly differ, with the reason. */
const DIFFER_ON_WINDOWS = new Map([
  ['skills/more', '`skill.md` opens as `SKILL.md`'],
  ['report/71', 'a script has no executable bit'],
  ['hooks/plugin-relative-script', 'a script has no executable bit'],
]);

/** The tests hold Linux's results to the recordings, so Windows must give the same as Linux. */
function tryConformanceCases(): void {
  const all = readCases();
  const cases = all.filter((testCase) => !linksToFile(testCase) && !DIFFER_ON_WINDOWS.has(testCase.id));
  const [expected = [], actual = []] = [onLinux, onWindows].map((system) => {
    // Columns count the root where a file names it, so it has the same length on both.
    const top = path.join(scratchFolder(), system === onLinux ? 'linux' : 'win');
    const jobs = cases.flatMap((testCase, index): Job[] => {
      const root = path.join(top, String(index));
      const written = system.pathOf(root).replaceAll('\\', '/');
      const { files, env } = materialise(afterSetup(testCase), written);
      writeFiles(root, { 'project/.git/HEAD': '', ...files });
      const options = {
        ...JSON.parse(JSON.stringify(machineFor(testCase).world).replaceAll(MEMORY_ROOT, written)),
        cwd: system.pathOf(path.join(root, testCase.cwd ?? 'project')),
        env: { ...variablesFor(system, root), ...env },
      };
      return [
        { name: 'lint', options },
        { name: 'dryRun', options },
      ];
    });
    return system.run(jobs).map((result) => withoutRoot(result, top));
  });
  for (const [index, { id }] of cases.entries()) {
    const [from, to] = [index * 2, index * 2 + 2];
    expectSame(id, actual.slice(from, to), expected.slice(from, to));
  }
  console.log(`Linted and dry-ran ${cases.length} of ${all.length} recorded cases.`);
}

interface Outcome {
  status: number;
  stdout: string;
}

const FILES: Record<string, MemoryFile> = {
  [AGENT]: BROKEN_AGENT,
  '.claude/agents/deep/old.md': SOUND_AGENT.replace('reviewer', 'old')
    .replace('Grep', 'NotebookRead')
    .replaceAll('\n', '\r\n'),
  'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  'kit/agents/sub/a.md': SOUND_AGENT,
  'library/agents/a.md': SOUND_AGENT,
  '../home/.claude/agents/mine.md': SOUND_AGENT.replace('reviewer', 'mine'),
  '../org/agentlint.json': '{ "overrides": [{ "files": [".claude\\\\agents\\\\deep"], "policy": { "maxTurns": 1 } }] }',
};

/** Those that need no git, which Wine has none of. */
const COMMANDS = [
  [],
  ['--user', '--format', 'json'],
  ['--format', 'sarif'],
  ['--format', 'github'],
  ['--config', '../org/agentlint.json', '--format', 'compact'],
  ['**/*.md', '--format', 'compact'],
  ['list'],
  ['dry-run', 'reviewer', '--format', 'json'],
  ['dry-run', 'library/agents/a.md'],
  ['--diff'],
  ['--fix'],
  ['baseline'],
  [],
  ['init'],
  ['init', '--claude-hook'],
];
const WRITTEN = ['.claude/agents/deep/old.md', 'agentlint-baseline.jsonl', 'agentlint.json'];

function tryCommands(): void {
  const [expected = [], actual = []] = [onLinux, onWindows].map((system) => {
    const project = new Sandbox(FILES);
    const place = { cwd: system.pathOf(project.cwd), env: variablesFor(system, project.root) };
    const outcomes = system.run<Outcome>(COMMANDS.map((args) => ({ args, ...place })));
    return [
      ...outcomes.map((it) => withoutRoot(it, project.root)),
      WRITTEN.map((file) => fs.readFileSync(path.join(project.cwd, file), 'utf8')),
    ];
  });
  for (const [index, outcome] of actual.entries()) {
    expectSame(COMMANDS[index]?.join(' ') ?? 'the files written', outcome, expected[index]);
    // Two runs that both refuse would agree too.
    if (COMMANDS[index]) expectSame(`${COMMANDS[index].join(' ')} can run`, (outcome as Outcome).status < 2, true);
  }
  console.log(`Ran ${COMMANDS.length} commands.`);
}

/** Two agents with one description would be a finding of its own. */
const describedAs = (word: string, text: string): string => text.replace('description: ', `description: ${word}. `);

/** However a path is spelt, the broken agent is found once, and no personal agent meets itself. */
function trySpellings(): void {
  const project = new Sandbox({
    [AGENT]: BROKEN_AGENT,
    'odd/.Claude/Agents/Odd.md': describedAs('Odd', BROKEN_AGENT.replace('reviewer', 'odd')),
    'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
    'kit/Agents/a.md': describedAs('Kit', BROKEN_AGENT),
    'listed/.claude-plugin/plugin.json': '{ "name": "listed", "agents": ["./Agents/A.md"] }',
    'listed/agents/a.md': describedAs('Listed', BROKEN_AGENT),
    '../linked': { symlink: 'project' },
    '../home/.claude/agents/mine.md': describedAs('Mine', BROKEN_AGENT.replace('reviewer', 'mine')),
    '../home/work/.claude/agents/a.md': SOUND_AGENT,
  });
  const at = (file: string) => onWindows.pathOf(path.join(project.cwd, file));
  const [cwd, env] = [at('.'), variablesFor(onWindows, project.root)];
  const inHome = { cwd: at('../home/work').toLowerCase(), env: { ...env, USERPROFILE: env.USERPROFILE.toUpperCase() } };
  const runs: [args: string[], files: string[], place?: object][] = [
    [['.claude\\agents\\Reviewer.md'], [AGENT]],
    [['.claude/Agents/'], [AGENT]],
    [['.CLAUDE\\agents\\REV*.md'], [AGENT]],
    [[at(AGENT).toLowerCase()], [AGENT]],
    [[`\\\\?\\${at(AGENT)}`], [AGENT]],
    [[at(`../linked/${AGENT}`).toUpperCase()], [AGENT]],
    [[at(AGENT)], [AGENT], { cwd: cwd.toLowerCase() }],
    [[at(AGENT)], [AGENT], { cwd: at('../linked') }],
    [['odd'], ['odd/.Claude/Agents/Odd.md']],
    [['odd/.claude/agents/odd.md'], ['odd/.Claude/Agents/Odd.md']],
    [['kit/agents/a.md'], ['kit/Agents/a.md']],
    [['listed'], ['listed/agents/a.md']],
    [['kit', '--plugin-dir', 'KIT'], ['kit/Agents/a.md']],
    [[AGENT, '--add-dir', cwd.toLowerCase()], [AGENT]],
    [[], [], inHome],
    [['--user'], ['../.claude/agents/mine.md'], inHome],
  ];
  const event = { cwd: cwd.toLowerCase(), tool_input: { file_path: at('.claude/agents/Reviewer.md') } };
  const [hook, ...outcomes] = onWindows.run<Outcome>([
    { args: ['hook'], cwd, env, input: JSON.stringify(event) },
    ...runs.map(([args, , place]) => ({ args: [...args, '--format', 'json'], cwd, env, ...place })),
  ]);
  expectSame('hook', hook?.status, 2);
  for (const [index, [args, files]] of runs.entries()) {
    const { diagnostics, error } = JSON.parse(outcomes[index]?.stdout ?? '');
    const found = error ?? diagnostics.map(({ file, ruleId }: Record<string, string>) => `${file} ${ruleId}`);
    expectSame(
      args.join(' '),
      found,
      files.map((file) => `${file} misspelt-tool`),
    );
  }
  console.log(`Tried ${runs.length + 1} spellings of paths.`);
}

tryConformanceCases();
tryCommands();
trySpellings();
assert.equal(differences, 0, 'Windows differs, as shown above.');
