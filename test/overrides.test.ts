import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { globSelector, selection } from '../src/config/globs.ts';
import { runs } from './support/arbitrary.ts';
import { AGENT, agent, findingsIn, hostWith, run, runOn, summaryOf } from './support/run.ts';

const NO_SHELL = { denyAccess: ['shell'] };
const guarding = (selector) => JSON.stringify({ overrides: [{ ...selector, policy: NO_SHELL }] });
const BREACH = { [AGENT]: agent('tools: Bash') };
const FOUND = [`${AGENT} policy-tools`];

describe('a configuration that is kept elsewhere', () => {
  const places = ['../org/agentlint.json', '../agentlint.json', '.github/agentlint.json'];
  const globs = ['*review*.md', '.claude/agents/*.md', '/.claude', '**/{reviewer,auditor}.md'];
  test.each(places.flatMap((config) => globs.map((glob) => [config, glob])))('%s applies %s', (config, glob) => {
    expect(summaryOf({ ...BREACH, [config]: guarding({ files: [glob] }) }, { config })).toEqual(FOUND);
  });

  test('a glob may still lead from the configuration to the file', () => {
    const config = '../org/agentlint.json';
    expect(summaryOf({ ...BREACH, [config]: guarding({ files: ['../project/.claude'] }) }, { config })).toEqual(FOUND);
  });

  test('its globs start at the root, wherever the command is run', async () => {
    const host = hostWith({ ...BREACH, 'src/a': '', '../org.json': guarding({ files: ['.claude/agents'] }) });
    expect((await runOn({ ...host, cwd: path.join(host.cwd, 'src') }, ['-c', '../../org.json'])).status).toBe(1);
  });

  test('it serves each of several repositories', () => {
    const files = { ...BREACH, '../web/.git/HEAD': '', [`../web/${AGENT}`]: agent('tools: Bash') };
    expect(
      summaryOf(
        { ...files, '../org/a.json': guarding({ files: ['.claude/agents'] }) },
        { config: '../org/a.json', paths: ['.', '../web'] },
      ),
    ).toEqual([...FOUND, `../web/${AGENT} policy-tools`]);
  });

  test('ignore and agentFolders apply to the repository', () => {
    const config = JSON.stringify({ ignore: ['.claude/agents'], agentFolders: [{ path: 'library' }] });
    const files = { [AGENT]: agent('foo: 1'), 'library/a.md': agent('foo: 1'), '../org/a.json': config };
    expect(summaryOf(files, { config: '../org/a.json' })).toEqual(['library/a.md unknown-key']);
  });

  test("a package's own configuration does not reach above it", async () => {
    const host = hostWith({ [AGENT]: agent('tools: Raed'), 'a/agentlint.json': '{ "ignore": ["*.md"] }' });
    expect((await runOn({ ...host, cwd: path.join(host.cwd, 'a') }, [])).status).toBe(1);
  });
});

describe('selecting by name', () => {
  const files = {
    '.claude/agents/moved.md': agent('tools: Bash', 'code-reviewer'),
    '.claude/agents/builder.md': agent('tools: Bash', 'builder'),
    'kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
    'kit/agents/a.md': agent('tools: Bash', 'code-reviewer'),
  };
  test.each([
    [{ agents: ['code-reviewer'] }, ['moved', 'a']],
    [{ agents: ['kit:*'] }, ['a']],
    [{ agents: ['*', '!*-reviewer'] }, ['builder']],
    [{ agents: ['kit:*'], files: ['builder.md'] }, ['builder', 'a']],
  ])('%j', (selector, expected) => {
    const found = findingsIn({ ...files, 'agentlint.json': guarding(selector) });
    expect(found.map(({ file }) => path.basename(file, '.md'))).toEqual(expected);
  });

  test('an override must select something', async () => {
    const { status, stderr } = await run({ ...BREACH, 'agentlint.json': guarding({}) });
    expect([status, stderr]).toEqual([2, expect.stringContaining('needs `files` or `agents`')]);
  });
});

describe('an override that matches nothing', () => {
  const config = guarding({ files: ['auditor.md'], agents: ['auditor'] });

  test.each([
    [{ 'agentlint.json': config }, {}, 'agentlint.json'],
    [{ 'agentlint.json': config }, { paths: ['.'] }, 'agentlint.json'],
    [{ 'package.json': `{"agentlint":${config}}` }, {}, 'package.json'],
    [{ 'agentlint.json': '{ "extends": "./base.json" }', 'base.json': config }, {}, 'base.json'],
    [{ '../org.json': config }, { config: '../org.json' }, '../org.json'],
  ])('is reported where it is written (%#)', (files, options, file) => {
    expect(findingsIn({ ...BREACH, ...files }, options)).toMatchObject([
      {
        file,
        ruleId: 'unused-override',
        message: expect.stringContaining('matches `auditor.md` or is named `auditor`'),
      },
    ]);
  });

  test.each([AGENT, '.claude'])('is not judged from %s alone', (part) => {
    expect(summaryOf({ ...BREACH, 'agentlint.json': config }, { paths: [part] })).toEqual([]);
  });

  test('one for a settings file is in use', () => {
    const files = { '.claude/settings.json': '{}', 'agentlint.json': guarding({ files: ['settings.json'] }) };
    expect(summaryOf({ ...BREACH, ...files })).toEqual([]);
  });
});

test.each([AGENT, '.claude/agents', '.claude'])('naming %s, which is ignored, says by what', async (named) => {
  const files = { ...BREACH, 'agentlint.json': '{ "extends": "./b.json" }', 'b.json': '{ "ignore": [".claude"] }' };
  expect((await run(files, [named])).stdout).toBe(
    `Checked 0 agent files: nothing to report.\nIgnored by \`.claude\` in b.json: ${named}.\n`,
  );
});

describe('the index of globs', () => {
  test('selects what trying every glob would', () => {
    const joined = (...parts) => fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 5 });
    const glob = joined('a', 'b', '/', '*', '**', '?', '[ab]', '{a,b/a}', '@(a|b)', '#').map((it) => it.join(''));
    const file = joined('a', 'b', 'ab', '#a').map((names) => names.join('/'));
    fc.assert(
      fc.property(fc.array(glob), file, (globs, text) => {
        const selectors = globs.map((it) => globSelector(path.resolve('/project'), it));
        const selected = selection(selectors.map((it) => [it]))([text]);
        expect(selectors.map((_, index) => selected.has(index))).toEqual(selectors.map((it) => it.matches(text)));
      }),
      runs(500),
    );
  });

  test.each(['agents/a#.md', '**/a#.md', '*a#.*'])('tries one of a thousand like %s', (shape) => {
    let tries = 0;
    const lists = Array.from({ length: 1000 }, (_, index) => [
      { ...globSelector(path.resolve('/project'), shape.replace('#', String(index))), matches: () => ++tries > 0 },
    ]);
    expect([[...selection(lists)(['agents/a7.md']).keys()], tries]).toEqual([[7], 1]);
  });
});

describe('list', () => {
  const files = { ...BREACH, '../web/.git/HEAD': '', [`../web/${AGENT}`]: agent() };

  test('over several repositories says which is which', async () => {
    const listed = (format) => run(files, ['list', '.', '../web', '--format', format]);
    expect((await listed('json')).json.agents.map(({ repository }) => repository)).toEqual(['.', '../web']);
    expect((await listed('pretty')).stdout).toMatch(/\n\.\/\nreviewer .*\n\n\.\.\/web\/\nreviewer /);
    expect((await listed('markdown')).stdout).toMatch(/^\| Repository \|.*\| `\.\.\/web` \| `reviewer` \|/s);
    expect((await run(files, ['list', '--format', 'markdown'])).stdout).not.toContain('Repository');
  });

  test('says why a named agent is missing, and dry-run shows it all the same', async () => {
    const ignoring = { ...files, 'agentlint.json': '{ "ignore": ["*.md"] }' };
    expect((await run(ignoring, ['list', AGENT])).stdout).toContain(`Ignored by \`*.md\` in agentlint.json: ${AGENT}.`);
    expect((await run(ignoring, ['dry-run', AGENT, '--format', 'json'])).json.invocations).toHaveLength(1);
  });
});
