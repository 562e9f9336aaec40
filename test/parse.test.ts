import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lint } from '../src/commands/lint.ts';
import { parseFullYaml } from '../src/parse/yaml/full.ts';
import { parseSimpleYaml } from '../src/parse/yaml/simple.ts';
import { applyEdits, offsetsBefore } from '../src/text/edit.ts';
import { fitsWildcard } from '../src/text/wildcard.ts';
import { agentFile, nearYaml, runs, soup } from './support/arbitrary.ts';
import { AGENT, agent, hostWith, runOn } from './support/run.ts';

const shapeOf = ({ error, value, style, start, end, entries, items }) => ({
  error,
  value: JSON.stringify(value),
  place: [style, start, end],
  entries: entries?.map(({ name, key, node }) => [name, shapeOf(key), shapeOf(node)]),
  items: items?.map(shapeOf),
});

describe('the quick YAML reader', () => {
  const agrees = (text) => {
    const quick = parseSimpleYaml(text, 4);
    if (quick) expect(shapeOf(quick)).toEqual(shapeOf(parseFullYaml(text, (offset) => offset + 4)));
  };

  test.each([
    'a: b c\nd: 12\n',
    'a: "b\\n"\r\nc:\r\n  - d\r\n',
    'a: >-\n  b\n  c\n\n  d\n',
    'a: b\n  c\nd:\n  e: [f, "g"]\n',
  ])('takes %j', (text) => {
    expect(parseSimpleYaml(text, 0)).toBeDefined();
    agrees(text);
  });

  test('gives what the full parser gives, or nothing', () => {
    fc.assert(fc.property(nearYaml, agrees), runs(20_000));
    fc.assert(
      fc.property(soup, (text) => agrees(`a: ${text}\n`)),
      runs(5000),
    );
  });
});

describe('any input gives findings and never a throw, and every range lies inside its file', () => {
  const spliced = fc
    .tuple(agentFile, fc.nat(), soup)
    .map(([text, at, noise]) => text.slice(0, at % text.length) + noise + text.slice(at % text.length));
  const inputs = fc.oneof(
    spliced,
    soup,
    soup.map((text) => `---\n${text}\n---\n${text}`),
    soup.map((text) => agent(text)),
    fc.uint8Array(),
  );

  const check = (file, more) => (content) => {
    const lines = Buffer.from(content)
      .toString()
      .replace(/^\ufeff/, '')
      .split('\n');
    for (const found of lint({ host: hostWith({ [file]: content, ...more }) }).diagnostics.filter(
      (it) => it.file === file,
    )) {
      const { line, column, endLine, endColumn } = found;
      expect(line < endLine || (line === endLine && column <= endColumn)).toBe(true);
      expect(Math.min(line, column)).toBeGreaterThanOrEqual(1);
      expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
      expect(endColumn).toBeLessThanOrEqual(lines[endLine - 1].length + 1);
    }
  };

  test('in a project', () => fc.assert(fc.property(inputs, check(AGENT)), runs(1500)));
  test('in a plugin', () =>
    fc.assert(
      fc.property(inputs, check('agents/a.md', { '.claude-plugin/plugin.json': '{"name":"kit"}' })),
      runs(500),
    ));

  const keys = fc.constantFrom(
    'name',
    'agents',
    'plugins',
    'source',
    'mcpServers',
    'permissions',
    'deny',
    'hooks',
    'SubagentStop',
    'matcher',
    'env',
    'agent',
    'skills',
    'availableModels',
    'projects',
    '__proto__',
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, true, '', './', 'a', './a.md', 'Agent(a)', '\0'),
      fc.array(tie('json'), { maxLength: 2 }),
      fc.dictionary(keys, tie('json'), { maxKeys: 3 }),
    ),
  }));
  test.each(['.claude/settings.json', '.mcp.json', '.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'])(
    'in %s',
    (file) => {
      const others = { [AGENT]: agent('skills: [a]\ntools: Read, Agent(a), mcp__plugin_a') };
      fc.assert(
        fc.property(
          fc.oneof(
            soup,
            json.map((value) => JSON.stringify(value)),
          ),
          check(file, others),
        ),
        runs(300),
      );
    },
  );

  test('through every command that prints', async () => {
    const commands = fc.constantFrom(
      [],
      ['--diff', '--unsafe-fixes'],
      ['list'],
      ['dry-run', AGENT, '--show-prompt'],
      ['dry-run', '--all', '--as', 'sdk'],
      ['-f', 'github'],
      ['-f', 'compact'],
    );
    const property = fc.asyncProperty(inputs, commands, async (content, args) => {
      const { status, stdout, stderr } = await runOn(hostWith({ [AGENT]: content }), args);
      expect([status < 2, stderr]).toEqual([true, expect.not.stringContaining('agentlint:')]);
      // biome-ignore lint/suspicious/noControlCharactersInRegex: none may be printed
      expect(stdout + stderr).not.toMatch(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/);
    });
    await fc.assert(property, runs(600));
  });
});

test('offsets map back through edits', () => {
  const edits = [
    { start: 1, end: 2, text: 'xyz' },
    { start: 4, end: 4, text: '!' },
  ];
  expect(applyEdits('abcdef', edits)).toBe('axyzcd!ef');
  expect([0, 1, 3, 4, 7, 9].map(offsetsBefore(edits))).toEqual([0, 1, 2, 2, 4, 6]);
});

test('wildcards mean what the equal regular expression means', () => {
  const word = (...letters) => fc.array(fc.constantFrom(...letters), { maxLength: 6 }).map((it) => it.join(''));
  const property = fc.property(word('a', 'b', '*'), word('a', 'b'), (pattern, text) => {
    expect(fitsWildcard(pattern, text)).toBe(new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text));
  });
  fc.assert(property, runs(2000));
});
