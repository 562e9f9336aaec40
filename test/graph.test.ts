import { expect, test } from 'vitest';
import { documented } from '../scripts/support/trial.ts';
import { graph } from '../src/commands/graph.ts';
import { AGENT, agent, hostWith, run } from './support/run.ts';

const call = (name) => `Launch a task with subagent_type: "${name}".\n`;
const fork = (name) => `---\ncontext: fork\nagent: ${JSON.stringify(name)}\n---\nAudit.\n`;
const LEAD = '.claude/agents/lead.md';
const TEAM = {
  [AGENT]: agent('tools: Read'),
  [LEAD]: agent('tools: Read, Agent', 'lead', call('reviewer')),
  '.claude/agents/historian.md': agent('tools: Read', 'historian'),
  '.claude/commands/ship.md': call('lead'),
  '.claude/skills/audit/SKILL.md': fork('Reviewer'),
};

function linksIn(files, options) {
  const { nodes, edges } = graph({ host: hostWith(files), ...options });
  const nameOf = (id) => nodes.find((node) => node.id === id).name;
  return edges.map(({ from, to, kind, status }) => `${nameOf(from)} ${kind} ${nameOf(to)} ${status}`).sort();
}
const drawn = async (files, ...args) => (await run(files, ['graph', ...args])).stdout;

test('the terminal form is the documented one', async () => {
  expect(await drawn(TEAM)).toBe(documented('runs instead', 'callers.md')[0]);
});

test('a name keeps what leads to and from the agent, and what was aimed at it', () => {
  expect(linksIn(TEAM, { agent: 'lead' })).toEqual(['/ship call lead ok', 'lead call reviewer ok']);
  expect(linksIn(TEAM, { agent: 'reviewer' })).toContain('/audit fork Reviewer broken');
  expect(linksIn(TEAM, { agent: 'historian' })).toEqual([]);
});

test('an unknown name is refused', async () => {
  expect(await run(TEAM, ['graph', 'reveiwer'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('reviewer'),
  });
});

test('a circle ends', () => {
  const files = { ...TEAM, [AGENT]: agent('tools: Agent', 'reviewer', call('lead')) };
  expect(linksIn(files, { agent: 'lead' })).toEqual([
    '/ship call lead ok',
    'lead call reviewer ok',
    'reviewer call lead ok',
  ]);
});

test.each([
  ['a call', call('Explore'), ['reviewer call Explore powerless']],
  ['advice', 'Then use the Explore agent.\n', []],
  ['an example', `<example_invocation>\n${call('Explore')}</example_invocation>\n`, []],
])('%s in the prompt of an agent without the Agent tool', (_, body, links) => {
  expect(linksIn({ [AGENT]: agent('tools: Read', 'reviewer', body) })).toEqual(links);
});

test('a preloaded skill is a route only for an agent that can launch others', () => {
  const preloading = (tools) => ({
    [AGENT]: agent(`tools: ${tools}\nskills: [search]`),
    '.claude/skills/search/SKILL.md': `---\ndescription: Search.\n---\n${call('Explore')}`,
  });
  expect(linksIn(preloading('Read'))).toEqual(['/search call Explore ok']);
  expect(linksIn(preloading('Agent'))).toContain('reviewer preload /search ok');
});

test('namesakes are told apart by their files', async () => {
  const files = { [LEAD]: agent('tools: Agent', 'lead', call('Explore')) };
  const both = { ...files, [`web/${LEAD}`]: files[LEAD] };
  expect(await drawn(both)).toContain(`  web/${LEAD}\n`);
  expect(await drawn(both, '--format', 'mermaid')).toContain('lead<br>web/#46;claude/agents/lead#46;md<br>');
});

test('Mermaid marks access and broken links, and says what it leaves out', async () => {
  const lines = (await drawn(TEAM, '--format', 'mermaid')).split('\n').map((line) => line.trim());
  expect(lines.filter((line) => !/^(?:classDef|%%\{|$)/.test(line))).toEqual([
    'flowchart LR',
    'n0["reviewer<br>read"]:::reads',
    'n1["lead<br>read (write shell network) + any agent"]:::changes',
    'n2["Reviewer"]:::missing',
    'n3(["/audit"])',
    'n4["general-purpose<br>read write shell network + any agent"]:::changes',
    'n5(["/ship"])',
    'n1 --> n0',
    'n3 -.-x|not found| n2',
    'n3 -->|runs instead| n4',
    'n5 --> n1',
    'linkStyle 1 stroke:#dc2626',
    '%% Not drawn: 1 agent that no call leads to.',
  ]);
});

test('an agent whose server may do anything is not drawn as a reader', async () => {
  const files = { [AGENT]: agent('tools: mcp__db__query'), '.mcp.json': '{"mcpServers":{"db":{"command":"db"}}}' };
  expect(await drawn(files, '--format', 'mermaid')).toMatch(/"reviewer<br>.*:::changes/);
});

test.each([
  ['kit:helper', 'kit:helper'],
  ['a"]; x-->y', 'a#34;#93;#59; x--#62;y'],
  ['<b>`x`', '#60;b#62;#96;x#96;'],
  ['- item', '#45; item'],
  ['fa:fa-car', 'fa#58;fa-car'],
  ['style:guide', 'style#58;guide'],
  ['审查员', '审查员'],
])('%s stays text in Mermaid', async (name, label) => {
  expect(await drawn({ ...TEAM, '.claude/commands/odd.md': fork(name) }, '--format', 'mermaid')).toContain(
    `["${label}"]`,
  );
});

test('control characters in a name do not reach the terminal', async () => {
  const text = await drawn({ ...TEAM, '.claude/commands/odd.md': fork('wipe\u001b[2J\nforged') });
  expect(text).toMatch(/wipe.*forged/);
  expect(text).not.toContain('\u001b');
});
