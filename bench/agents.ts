// The agent files that the benchmarks run on.
import fs from 'node:fs';
import path from 'node:path';
import fastGlob from 'fast-glob';
import { writeFiles } from '../scripts/support/outside.ts';
import { parseDocument } from '../src/parse/document.ts';

const WORDS =
  'review the change and report each fault with its file line and likely cause before you suggest a fix for tests data schema or build'.split(
    ' ',
  );
const TOOL_LISTS = [
  'Read, Grep, Glob',
  'Read, Write, Edit, Bash',
  'Read, Edit, MultiEdit, LS',
  'Read, WebFetch, WebSearch',
];

/** A fixed sequence of numbers in [0, 1), so that every run sees the same files. */
function sequence(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** About 9 KB each, as public agents are, with headings, lists, code and the usual small faults. */
function generated(): string[] {
  const next = sequence();
  const pick = <Item>(items: Item[]) => items[Math.floor(next() * items.length)] as Item;
  const words = (count: number) => Array.from({ length: count }, () => pick(WORDS)).join(' ');
  const sometimes = (share: number, text: string) => (next() < share ? text : '');
  const section = () =>
    `## ${words(3)}\n\n${words(40)}${sometimes(0.1, ' ✅')}.\n\n- ${words(9)}\n  - ${words(7)}\n- ${words(8)}\n\n${sometimes(0.4, `\`\`\`sh\n${words(12)}\n\`\`\`\n\n`)}${sometimes(0.005, 'See the [guide](docs/guide.md).\n\n')}`;
  return Array.from({ length: 500 }, () => {
    const optional =
      sometimes(0.7, `tools: ${pick(TOOL_LISTS)}\n`) +
      sometimes(0.7, 'model: sonnet\n') +
      sometimes(0.2, 'category: quality\n');
    const body = Array.from({ length: 4 + Math.floor(next() * 34) }, section).join('');
    return `---\nname: agent\ndescription: Use when${sometimes(0.04, ':')} you ${words(30)}.\n${optional}---\n\n${body}`;
  });
}

/** One peer gives up at `hooks` or at YAML that needs repair, so those files are left out for all. */
function everyPeerReads(text: string): boolean {
  const { fault, header, fields } = parseDocument('', Buffer.from(text));
  return !fault && !header?.repair && !('hooks' in fields) && 'description' in fields && /^name:/m.test(text);
}

/** The agents below `folder` in a fixed shuffle, or generated ones. */
export function sampleAgents(folder?: string): string[] {
  const files = folder
    ? fastGlob.sync('**/*.md', { cwd: folder, dot: true, absolute: true, ignore: ['**/SKILL.md'] }).sort()
    : [];
  const next = sequence();
  const texts = folder ? files.map((file) => fs.readFileSync(file, 'utf8')) : generated();
  const usable = texts.filter(everyPeerReads).map((text) => ({ text, rank: next() }));
  if (usable.length === 0) throw new Error(`No usable agent files in ${folder}.`);
  return usable.sort((a, b) => a.rank - b.rank).map(({ text }) => text);
}

/** A repository of `count` agents: the samples over and over, each with a name of its own. */
export function layOutAgents(
  root: string,
  samples: string[],
  count: number,
  nameOf = (index: number) => `agent-${index}`,
): string {
  const files = Array.from({ length: count }, (_, index) => [
    `.claude/agents/agent-${index}.md`,
    (samples[index % samples.length] as string).replace(/^name:.*/m, `name: ${nameOf(index)}`),
  ]);
  writeFiles(root, Object.fromEntries(files));
  fs.mkdirSync(path.join(root, '.git'), { recursive: true });
  return root;
}
