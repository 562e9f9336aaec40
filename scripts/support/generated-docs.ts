// The parts of the docs that come from the program itself.
import fs from 'node:fs';
import path from 'node:path';
import fastGlob from 'fast-glob';
import { main } from '../../src/cli/main.ts';
import { diffAsText } from '../../src/reporters/diff.ts';
import { screenOf } from '../../src/reporters/layout.ts';
import { ruleAsMarkdown } from '../../src/reporters/rule-text.ts';
import { RULE_GROUPS } from '../../src/rules/index.ts';
import { memoryDiff } from './memory-diff.ts';
import { type MemoryFile, memoryHost } from './memory-host.ts';
import { PROJECT } from './outside.ts';

const DEMO = path.join(PROJECT, 'fixtures', 'demo');
const SCREEN = screenOf(false, 80);
/** A `console` block is one command, run in fixtures/demo, and its output. */
const CONSOLE_BLOCK = /```console\n\$ agentlint(.*)\n[\s\S]*?```/g;

function demoFiles(edit = (text: string) => text): Record<string, MemoryFile> {
  const files = fastGlob.sync('**', { cwd: DEMO, dot: true });
  return Object.fromEntries(
    files.map((file) => [`project/${file}`, edit(fs.readFileSync(path.join(DEMO, file), 'utf8'))]),
  );
}

/** The edit that the docs describe beside `agentlint diff`. */
function demoDiff(): string {
  const edited = demoFiles((text) => text.replace('a change, for', 'a change --- for'));
  return diffAsText({ ref: 'HEAD', commit: '', ...memoryDiff(memoryHost(demoFiles()), memoryHost(edited)) }, SCREEN);
}

async function outputOf(commandLine: string): Promise<string> {
  const args = (commandLine.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
  if (args[0] === 'diff') return demoDiff();
  let output = '';
  const print = (text: string | Uint8Array) => {
    output += text;
  };
  await main(args, {
    host: memoryHost(demoFiles()),
    screen: () => SCREEN,
    print,
    warn: print,
    readInput: async () => new Uint8Array(),
  });
  return output;
}

async function withOutputs(page: string): Promise<string> {
  const outputs = await Promise.all(
    [...page.matchAll(CONSOLE_BLOCK)].map(([, commandLine = '']) => outputOf(commandLine)),
  );
  return page.replace(
    CONSOLE_BLOCK,
    (_, commandLine) => `\`\`\`console\n$ agentlint${commandLine}\n${outputs.shift()}\`\`\``,
  );
}

function ruleReference(): string {
  const groups = Object.entries(RULE_GROUPS);
  const index = groups
    .flatMap(([, rules]) => rules)
    .map(({ id, severity, fixes = '', summary }) => `| [${id}](#${id}) | ${severity} | ${fixes} | ${summary} |`);
  const sections = groups.map(([title, rules]) =>
    [`## ${title}`, ...rules.map((rule) => `### ${rule.id}\n\n${ruleAsMarkdown(rule)}`)].join('\n\n'),
  );
  const introduction =
    "`agentlint explain RULE` prints the same text. A `yaml` example is added to a header that has a name and a description. This page is made by `npm run docs` from the rules' source.";
  return `${['# Rules', introduction, ['| Rule | Severity | Fix | Finds |', '| --- | --- | --- | --- |', ...index].join('\n'), ...sections].join('\n\n')}\n`;
}

/** What each page should hold, by absolute path. */
export async function generatedDocs(): Promise<Map<string, string>> {
  const pages = new Map<string, string>();
  for (const page of fastGlob
    .sync(['README.md', 'docs/*.md'], { cwd: PROJECT })
    .map((file) => path.join(PROJECT, file))) {
    pages.set(page, await withOutputs(fs.readFileSync(page, 'utf8')));
  }
  return pages.set(path.join(PROJECT, 'docs', 'rules.md'), ruleReference());
}
