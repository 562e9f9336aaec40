import * as fc from 'fast-check';

/** Seeded, so that a run can be repeated. FUZZ_RUNS and FUZZ_SEED turn the same properties into a fuzzer. */
export const runs = (numRuns) => ({
  numRuns: Number(process.env.FUZZ_RUNS ?? numRuns),
  seed: Number(process.env.FUZZ_SEED ?? 1),
});

const line = (key, ...values) =>
  fc.constantFrom(...values).map((value) => `${key}:${value.startsWith('\n') || value === '' ? '' : ' '}${value}`);

const LINES = [
  line(
    'description',
    'Use it.',
    'Use when: x',
    'Use for #12',
    '"Use: it"',
    '**Use** it: now  ',
    '|\n  Use it.\n  a: b',
    'Use --- it',
    'Use. Examples:\n<example>\nuser: "hi"\n</example>',
    '"Say "hi""',
    '[beta] use',
    'It\'s a\\nb: "c"',
    '!use it',
    'Use it\n  when: x',
    '使用: 代码 ✅',
  ),
  line(
    'tools',
    'Read',
    'Read, LS',
    'LS, MultiEdit, Edit, TodoRead',
    '[LS, "Read", Task]',
    '\n  - LS # old\n  - Bash\n  - Task(a)',
    '\n\t- Read',
    'Read # no Bash',
    'read, Grpe',
    '*',
    'all',
    'LS',
    '',
    '"Read, LS"',
    '>\n  Read,\n  LS',
    '[\n  Read,\n  LS\n]',
    'Read LS Grep',
  ),
  line('disallowedTools', 'Write', 'write', 'Task', 'Bash(rm:*)', '[Read, Bash]'),
  line('allowed-tools', 'Read, Grep'),
  line('model', 'haiku', 'sonet', 'haiku # cheap', 'Claude Opus 4', '[opus]'),
  line('maxTurns', '3', '3 turns', '0', '4 # cap'),
  line('max_turns', '7'),
  line('memory', 'project', 'Project'),
  line(
    'hooks',
    '[]',
    '{}',
    '\n  stop:\n    - hooks:\n        - command: x',
    '\n  PreToolUse:\n    - hooks: [{command: x}]',
  ),
  line('mcpServers', 'db', '\n  db:\n    command: x\n    env:\n      PORT: 1'),
  line('color', 'red', 'Red', 'a: b', '#f00'),
  fc.constantFrom('# A note', '', 'tags: [a, b]', 'meta: {a: b}'),
];

/** Agent files with the faults that people make, in every combination and as every editor saves them. */
export const agentFile = fc
  .record({
    opening: fc.constantFrom('---', '---', '---', '---', '---', '\n---', '# Title\n---'),
    lines: fc.tuple(LINES[0], ...LINES.slice(1).map((it) => fc.option(it, { freq: 2, nil: undefined }))),
    kept: fc.subarray([...LINES.keys()].slice(2), { maxLength: 4 }),
    closing: fc.constantFrom('---', '---', '---', '---', '----'),
    newline: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\ufeff'),
  })
  .map(({ opening, lines, kept, closing, newline, mark }) => {
    const chosen = lines.filter((it, index) => it !== undefined && (index < 2 || kept.includes(index)));
    return (
      mark +
      [opening, 'name: reviewer', ...chosen, closing, 'Review the change.', ''].join('\n').replaceAll('\n', newline)
    );
  });

const PIECES = [
  'a',
  'b c',
  'tools',
  'name',
  'hooks',
  'Read',
  '1',
  '1.5',
  '1.0.0',
  'true',
  'null',
  '~',
  '.5',
  '0x1',
  '+1',
  'é',
  '😀',
  ':',
  ': ',
  ': ',
  ' ',
  '  ',
  '\n',
  '\n',
  '\n  ',
  '\n    ',
  '\r\n',
  '- ',
  '\n- ',
  '\n  - ',
  '-',
  '#',
  ' #',
  '"',
  "'",
  '\\',
  '\\n',
  '[',
  ']',
  ', ',
  '{',
  '}',
  '|',
  '>',
  '>-',
  '|-',
  '&x ',
  '*x',
  '!',
  '?',
  '\t',
  '\0',
  '\x1b',
  '---',
  '...',
  '<<',
  '__proto__',
  'toString',
  '(',
  ')',
  '`',
  '@a.md',
  '](b.md)',
];

/** Text made of the pieces that YAML and Markdown care about, in no sensible order. */
export const soup = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.join(''));

const WORDS = [
  'a',
  'b c',
  'x-y',
  '12',
  '007',
  '1.0.0',
  '1e3',
  'True',
  'false',
  'a:b',
  'a: b',
  'a #b',
  'a#b',
  'é😀',
  '"q"',
  '"a\\"b"',
  '"a\\nb"',
  '"a',
  'b"',
  "'s'",
  "'it''s'",
  '[a, b]',
  '[a,]',
  '["a b", c]',
  '[]',
  '[ ]',
  '[-]',
  '[-a]',
  '|',
  '>',
  '|-',
  '>-',
  '|+',
  '- a',
  '',
  '',
  '',
  'a ',
  'a\\',
  '\u00a0a',
  '# c',
  '.inf',
  'a,b',
  'a]',
];

/** Lines that are nearly always close to valid YAML, where two parsers are likeliest to part. */
export const nearYaml = fc
  .tuple(
    fc.array(
      fc.tuple(
        fc.constantFrom('', '', '', ' ', '  ', '  ', '    '),
        fc.constantFrom('k: ', 'j: ', 'k:', 'null: ', 'true: ', '__proto__: ', '- ', '', ''),
        fc.constantFrom(...WORDS),
      ),
      { minLength: 1, maxLength: 6 },
    ),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([lines, newline]) => lines.map((parts) => parts.join('') + newline).join(''));
