// V8 skims each function when it loads a script, and parses it again on its first call. A function written as
// `(function () {})` is compiled on the first reading instead, which is quicker if it is called and slower if not.
// So the built command lints a sample, and the functions that it calls are put in that form.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import path from 'node:path';
import { parseAst } from 'rolldown/parseAst';
import { type ESTree, Visitor } from 'rolldown/utils';
import { applyEdits, type Edit, insert, remove, replace } from '../../src/text/edit.js';
import { type Range, rangeAt, textIn } from '../../src/text/range.js';
import { isolatedEnvironment } from '../../src/verify/claude.js';
import { scratchFolder, writeFiles } from '../support/outside.js';

const agent = (header: string): string => `---\n${header}\n---\nDo it.\n`;

/** What most repositories have: the usual ways to write a header, and the commonest findings. */
const SAMPLE = {
  '.git/HEAD': '',
  '.claude/agents/a.md': agent('name: a\ndescription: "Use after a change."\ntools: Read, Grep\nmodel: sonnet'),
  '.claude/agents/b.md': agent('name: b\ndescription: |\n  An expert in the tests.\nversion: 1\ncolor: teal'),
  '.claude/agents/c.md': agent('name: c\ndescription: Use it.\ntools:\n  - Read\n  - mcp__db__query'),
};

/** The offsets at which the functions that a lint of the sample calls end. */
function endsOfCalledFunctions(command: string): Set<number> {
  const scratch = scratchFolder();
  const [cwd, coverage] = [path.join(scratch, 'sample'), path.join(scratch, 'coverage')];
  writeFiles(cwd, SAMPLE);
  const env = { ...isolatedEnvironment(scratch), AGENTLINT_MANAGED_DIR: scratch, NODE_V8_COVERAGE: coverage };
  spawnSync(process.execPath, [path.resolve(command)], { cwd, env });
  const called = readdirSync(coverage)
    .flatMap((file): Profiler.ScriptCoverage[] => JSON.parse(readFileSync(path.join(coverage, file), 'utf8')).result)
    .filter(({ url }) => url.endsWith(`/${path.basename(command)}`))
    .flatMap(({ functions }) => functions.flatMap(({ ranges: [whole] }) => (whole?.count ? whole.endOffset : [])));
  if (called.length === 0) throw new Error(`V8 reported no coverage of ${command}.`);
  return new Set(called);
}

function arrowEdits(code: string, { start, end, params, expression }: ESTree.ArrowFunctionExpression): Edit[] {
  const [open, close] = code[start] === '(' ? ['', ''] : ['(', ')'];
  const arrow = rangeAt(code.indexOf('=>', params.at(-1)?.end ?? start), '=>'.length);
  return [
    insert(start, `(function${open}`),
    replace(arrow, expression ? `${close}{return(` : close),
    insert(end, expression ? ')})' : ')'),
  ];
}

/** Arrows and the methods of object literals. A class's methods have no such form. */
function withEagerExpressions(code: string, isCalled: (it: Range) => boolean): string {
  const edits: Edit[] = [];
  // On the way out, so that of two functions that end together the inner one closes first.
  new Visitor({
    'ArrowFunctionExpression:exit'(node) {
      const usesOuterThis = /\b(?:this|super|arguments)\b/.test(textIn(code, node));
      if (isCalled(node) && !node.async && !usesOuterThis) edits.push(...arrowEdits(code, node));
    },
    'Property:exit'(node) {
      const isPlainMethod = node.method && node.start === node.key.start && !/\bsuper\b/.test(textIn(code, node));
      if (isCalled(node) && isPlainMethod) edits.push(insert(node.key.end, ':(function'), insert(node.end, ')'));
    },
  }).visit(parseAst(code));
  return applyEdits(code, edits);
}

const declarationsIn = (program: ESTree.Program) =>
  program.body.flatMap((node) => (node.type === 'FunctionDeclaration' ? [node] : []));

/** They move to the top, since a declaration can be called from above it and a variable cannot. */
function withEagerDeclarations(code: string, names: Set<string | undefined>): string {
  const program = parseAst(code);
  const moved = declarationsIn(program).filter(({ id }) => names.has(id?.name));
  const variables = moved.map((node) => `var ${node.id?.name}=(${textIn(code, node)});`);
  const top = program.body.find((node) => !('directive' in node && node.directive))?.start ?? 0;
  return applyEdits(code, [insert(top, variables.join('')), ...moved.map(remove)]);
}

export function compileCommonFunctionsEagerly(command: string): void {
  const code = readFileSync(command, 'utf8');
  const ends = endsOfCalledFunctions(command);
  const isCalled = ({ end }: Range) => ends.has(end);
  const names = declarationsIn(parseAst(code))
    .filter(isCalled)
    .map(({ id }) => id?.name);
  writeFileSync(command, withEagerDeclarations(withEagerExpressions(code, isCalled), new Set(names)));
}
