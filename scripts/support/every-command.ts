// Each subcommand as users run it, held against the built library. A test fails until a new one has an entry here.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { agentWith } from '../../src/rules/support/examples.ts';
import { startEditor } from './editor.ts';
import { PROJECT, writeFiles } from './outside.ts';
import type { Subject } from './subject.ts';

const library: typeof import('../../src/index.ts') = await import(
  pathToFileURL(path.join(PROJECT, 'dist', 'index.js')).href
);

/** Added to every repository, so that each command has something known to work on. */
const VISITOR = '.claude/agents/visitor.md';
const visitorWith = (lines: string) => agentWith(lines).replace(/^name: .*/m, 'name: visitor');
const VISITOR_TEXT = visitorWith('tools: Read, Task, Grpe\nmodel: haiku\nmaxTurns: 5');

const FINDINGS_OR_NONE = { exits: [0, 1] };

const optionsOf = ({ cwd, env }: Subject) => ({ cwd, env });

function assertSame(printed = '', returned: unknown): void {
  assert.deepEqual(JSON.parse(printed), JSON.parse(JSON.stringify(returned)));
}

function assertAllMention(printed: Record<string, string>, word: string): void {
  for (const [format, text] of Object.entries(printed))
    assert.ok(text.includes(word), `The ${format} format lacks ${word}.`);
}

function attempt<Result>(act: () => Result): Result | Error {
  try {
    return act();
  } catch (error) {
    if (error instanceof library.UsageError) return error;
    throw error;
  }
}

export function prepare(subject: Subject): void {
  writeFiles(subject.cwd, { [VISITOR]: VISITOR_TEXT });
  subject.git('init');
  subject.git('add', '--all');
  subject.git('commit', '--message', 'Start');
}

/** In the order to run them: those that change the repository come last. `lint`, `staged` and `fix` are the command itself. */
export const EVERY_COMMAND: Record<string, (subject: Subject) => void | Promise<void>> = {
  lint(subject) {
    const report = library.lint(optionsOf(subject));
    const printed = subject.inEachFormat([], [], { exits: [1] });
    assertSame(printed.json, report);
    assertAllMention(printed, 'misspelt-tool');
    assert.equal(JSON.parse(printed.sarif ?? '').runs[0].results.length, report.diagnostics.length);
    assert.equal(JSON.parse(printed.gitlab ?? '').length, report.diagnostics.length);
    assert.equal(subject.run([], { exits: [1] }).stdout, printed.pretty);
    const ofVisitor = library.lint({ ...optionsOf(subject), paths: [VISITOR] });
    for (const args of [
      ['--skip-unrelated', '--', VISITOR],
      ['--stdin-filename', VISITOR],
    ])
      assertSame(subject.run(['--format', 'json', ...args], { exits: [1], input: VISITOR_TEXT }).stdout, ofVisitor);
  },

  'dry-run'(subject) {
    const printed = subject.inEachFormat(['dry-run'], ['--all']);
    assertSame(printed.json, library.dryRun(optionsOf(subject)));
    assertAllMention(printed, 'visitor');
    for (const as of subject.choices(['dry-run'], '--as') as 'sdk'[]) {
      const { stdout } = subject.run(['dry-run', 'visitor', 'Go.', '--as', as, '--format', 'json']);
      assertSame(stdout, library.handOff({ ...optionsOf(subject), agent: 'visitor', prompt: 'Go.', as }));
    }
  },

  graph(subject) {
    const printed = subject.inEachFormat(['graph']);
    assertSame(printed.json, library.graph(optionsOf(subject)));
    assertAllMention(subject.inEachFormat(['graph'], ['visitor']), 'visitor');
  },

  list(subject) {
    const printed = subject.inEachFormat(['list']);
    assertSame(printed.json, library.listAgents(optionsOf(subject)));
    assertAllMention(printed, 'visitor');
  },

  explain(subject) {
    assertAllMention(subject.inEachFormat(['explain'], ['misspelt-tool']), 'misspelt-tool');
  },

  hook(subject) {
    const input = JSON.stringify({ tool_input: { file_path: path.join(subject.cwd, VISITOR) } });
    subject.run(['hook'], { input, exits: [2] });
  },

  async lsp(subject) {
    const editor = await startEditor(subject.cwd, subject.env, subject.build);
    const ended = once(editor.server, 'exit');
    try {
      const shown = await Promise.race([
        editor.open(VISITOR, VISITOR_TEXT),
        ended.then((how) => assert.fail(`The server ended with ${how}.`)),
      ]);
      const { diagnostics } = library.lint({ ...optionsOf(subject), paths: [VISITOR] });
      assert.deepEqual(
        shown.map(({ code }) => code),
        diagnostics.map(({ ruleId }) => ruleId),
      );
      await editor.connection.sendRequest('shutdown');
      await editor.connection.sendNotification('exit');
      assert.deepEqual(await ended, [0, null]);
    } finally {
      editor.stop();
    }
  },

  verify(subject) {
    assertAllMention(subject.inEachFormat(['verify'], [VISITOR], FINDINGS_OR_NONE), 'visitor');
  },

  diff(subject) {
    writeFiles(subject.cwd, { [VISITOR]: VISITOR_TEXT.replace('Read,', 'Read, Bash,') });
    const printed = subject.inEachFormat(['diff'], ['--fail-on-gain'], { exits: [1] });
    assertSame(printed.json, library.diffAgents(optionsOf(subject)));
    assertAllMention(printed, 'visitor');
  },

  rename(subject) {
    const before = fs.readFileSync(path.join(subject.cwd, VISITOR));
    const plan = attempt(() => library.planRename({ ...optionsOf(subject), from: 'visitor', to: 'guest' }));
    if (plan instanceof Error) {
      assert.match(plan.message, /is not valid/, 'Only broken settings should stop this rename.');
      return void subject.run(['rename', 'visitor', 'guest'], { exits: [2], refusal: plan.message });
    }
    assertAllMention(subject.inEachFormat(['rename'], ['visitor', 'guest', '--diff']), 'name: guest');
    subject.run(['rename', 'visitor', 'guest']);
    assert.ok(plan.moves.length > 0 && plan.moves.every(({ to }) => fs.existsSync(to)));
    subject.run(['rename', 'guest', 'visitor']);
    assert.deepEqual(fs.readFileSync(path.join(subject.cwd, VISITOR)), before);
  },

  staged(subject) {
    subject.git('add', VISITOR);
    const { diagnostics } = JSON.parse(subject.run(['--staged', '--format', 'json'], { exits: [1] }).stdout);
    assertSame(JSON.stringify(diagnostics), library.lint({ ...optionsOf(subject), paths: [VISITOR] }).diagnostics);
  },

  fix(subject) {
    const { changes } = library.planFixes({ ...optionsOf(subject), unsafeFixes: true });
    assert.match(subject.run(['--diff', '--unsafe-fixes'], FINDINGS_OR_NONE).stdout, /^\+tools: .*Grep/m);
    subject.run(['--fix', '--unsafe-fixes'], FINDINGS_OR_NONE);
    for (const { path: file, after } of changes)
      assert.ok(fs.readFileSync(file).equals(after), `${file} is not as planned.`);
  },

  baseline(subject) {
    writeFiles(subject.cwd, { [VISITOR]: VISITOR_TEXT });
    assert.ok(JSON.parse(subject.inEachFormat(['baseline']).json ?? '').entries > 0);
    assert.equal(JSON.parse(subject.run(['--format', 'json']).stdout).summary.errors, 0);
  },

  new(subject) {
    const file = /^Wrote (\S+),/.exec(subject.run(['new', 'newcomer']).stdout)?.[1] ?? '';
    assert.deepEqual(library.lint({ ...optionsOf(subject), paths: [file] }).diagnostics, []);
  },

  init(subject) {
    subject.run(['init']);
    subject.run(['init', '--claude-hook', '--git-hook', '--workflow']);
    assertSame(subject.run(['--format', 'json'], FINDINGS_OR_NONE).stdout, library.lint(optionsOf(subject)));
  },
};

export async function runEveryCommand(subject: Subject): Promise<void> {
  prepare(subject);
  for (const check of Object.values(EVERY_COMMAND)) await check(subject);
}
