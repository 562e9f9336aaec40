import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { entriesOf } from '../src/host/host.ts';
import { AGENT, agent, hostWith } from './support/run.ts';

const broken = (name = 'reviewer') => agent('tools: Raed', name);
const findings = (host, options) => lint({ host, ...options }).diagnostics.map((it) => `${it.file} ${it.ruleId}`);

/** A disk like those of Windows and macOS. `npm run trial windows` tries the same on Windows' Node. */
function ignoringCase(host) {
  const folded = (name) => name.normalize().toLowerCase();
  const spelt = (file) => {
    if (path.dirname(file) === file) return file;
    const [folder, name] = [spelt(path.dirname(file)), path.basename(file)];
    const entry = entriesOf(host, folder).find((it) => folded(it.name) === folded(name));
    return path.join(folder, entry?.name ?? name);
  };
  const methods = ['read', 'list', 'kindOf', 'realPath'].map((name) => [
    name,
    (file, limit) => host[name](spelt(file), limit),
  ]);
  return { ...host, ...Object.fromEntries(methods) };
}

describe('where case does not matter', () => {
  const host = ignoringCase(
    hostWith({
      [AGENT]: broken(),
      '.claude/agents/café.md': broken('cafe'),
      '.claude/agents/Linked.md': { symlink: '../../lib/a.md' },
      'lib/a.md': broken('linked'),
      'odd/.Claude/Agents/Odd.md': broken('odd'),
      'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
      'kit/Agents/a.md': broken(),
      'listed/.claude-plugin/plugin.json': '{ "name": "listed", "agents": ["./Agents/A.md"] }',
      'listed/agents/a.md': broken(),
      '~/.claude/agents/mine.md': broken('mine'),
      '~/work/.claude/agents/a.md': agent(),
    }),
  );

  test.each([
    ['.claude/agents/Reviewer.md', AGENT],
    ['.CLAUDE/Agents/reviewer.MD', AGENT],
    ['../PROJECT/.claude/agents/reviewer.md', AGENT],
    ['.claude/agents/café.md'.normalize('NFD'), '.claude/agents/café.md'],
    ['.claude/agents/linked.md', '.claude/agents/Linked.md'],
    ['odd', 'odd/.Claude/Agents/Odd.md'],
    ['odd/.claude/agents/', 'odd/.Claude/Agents/Odd.md'],
    ['kit/agents/a.md', 'kit/Agents/a.md'],
    ['listed', 'listed/agents/a.md'],
  ])('%s is %s', (named, file) => {
    expect(findings(host, { paths: [named] })).toEqual([`${file} misspelt-tool`]);
  });

  test('an unsaved file is new only once', () => {
    const named = '.claude/Agents/Reviewer.md';
    expect(findings(host, { paths: [named], unsaved: { [named]: agent('foo: 1') } })).toEqual([`${AGENT} unknown-key`]);
  });

  test('a personal agent does not shadow itself', () => {
    expect(findings({ ...host, cwd: path.join(host.home, 'work'), home: path.join(host.home, '../HOME') })).toEqual([]);
  });
});

test('where case matters, another case is another file', () => {
  const host = hostWith({
    [AGENT]: agent(),
    '.claude/agents/Reviewer.md': broken('other'),
    'a/.Claude/agents/a.md': '',
  });
  expect(findings(host, { paths: [AGENT] })).toEqual([]);
  expect(findings(host)).toEqual(['.claude/agents/Reviewer.md misspelt-tool']);
});

describe('through links', () => {
  const host = hostWith({
    [AGENT]: broken(),
    '.claude/agents/alias.md': { symlink: 'reviewer.md' },
    'src/a': '',
    '../project-link': { symlink: 'project' },
    '../home-link': { symlink: 'home' },
    '~/.claude/agents/mine.md': broken('mine'),
    '~/work/.claude/agents/a.md': agent(),
  });
  const beside = (file) => path.join(host.cwd, '..', file);

  test('a linked home is still the home', () => {
    const linked = { ...host, home: beside('home-link'), cwd: beside('home/work') };
    expect(findings(linked, { user: false })).toEqual([]);
    expect(findings(linked, { paths: [beside('home-link/.claude/agents/mine.md')] })).toEqual([
      '../.claude/agents/mine.md misspelt-tool',
    ]);
  });

  test.each([
    ['project-link', `project/${AGENT}`, AGENT],
    ['project/src', `project-link/${AGENT}`, `../${AGENT}`],
    ['project', 'project/.claude/agents/alias.md', AGENT],
  ])('from %s, %s is %s', (cwd, named, file) => {
    expect(findings({ ...host, cwd: beside(cwd) }, { paths: [beside(named)] })).toEqual([`${file} misspelt-tool`]);
  });

  test('an agent that is also linked into the home folder has no rival', () => {
    expect(findings(hostWith({ [AGENT]: agent(), '~/.claude': { symlink: '../project/.claude' } }))).toEqual([]);
  });
});
