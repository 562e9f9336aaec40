import { file, header, inPlugin } from '../support/rule-table.ts';
import { AGENT, agent } from '../support/run.ts';

const FIELDS = 'name: a\ndescription: Use it.';
const PLAIN = `---\n${FIELDS}\n---\nGo.\n`;
const described = (description) => header(`name: a\ndescription: ${description}`);

export default {
  'duplicate-key': {
    valid: ['a: {x: 1}\nb: {x: 1}', 'a: &a {x: 1}\nb:\n  <<: *a\n  x: 2'],
    invalid: [
      ['tools: Read\n«tools»: Bash', 'warning'],
      ['mcpServers:\n  - db:\n      command: a\n      «command»: b', 'warning'],
    ],
  },
  'header-cut-short': {
    valid: [described('Use it -- always.'), file(`${PLAIN}\n---\n\nMore.\n`)],
    invalid: [
      [
        described('Use it «---» always.\ntools: Read'),
        'error',
        { says: 'every tool', unsafe: described('Use it -- always.\ntools: Read') },
      ],
      [
        described('"Use it «---» always."'),
        'error',
        { says: 'not valid YAML', unsafe: described('"Use it -- always."') },
      ],
      [
        described('|\n  Use it.\n  «---»\n  Always.\ntools: Read'),
        'error',
        { unsafe: described('|\n  Use it.\n  ***\n  Always.\ntools: Read') },
      ],
      [file(`---\n${FIELDS}\n«----»\nGo.\n`), 'warning', { says: 'starts with `-`', unsafe: file(PLAIN) }],
      [file(`---\n${FIELDS}\n«  ---»\nGo.\n`), 'warning', { says: 'GitHub', unsafe: file(PLAIN) }],
    ],
  },
  'invalid-yaml': {
    valid: [described('Use when: a change is ready'), described('"Use --- it"')],
    invalid: [
      [
        described('Use it.\n«<example>»\nuser: "hi"\n</example>'),
        'error',
        { says: 'neither a field', unsafe: described('|-\n  Use it.\n  <example>\n  user: "hi"\n  </example>') },
      ],
      [header(`${FIELDS}\n«tools:Read»`), 'error', { says: 'no space', unsafe: header(`${FIELDS}\ntools: Read`) }],
      [header(`${FIELDS}\n«tools：Read»`), 'error', { says: 'look-alike', unsafe: header(`${FIELDS}\ntools: Read`) }],
      [
        header('name: a\n«description: "Say "hi" to it"»'),
        'error',
        { says: 'quotes', unsafe: described('\'Say "hi" to it\'') },
      ],
      [header('«name:a»\ndescription:Use'), 'error', { says: 'not a map', unsafe: described('Use') }],
    ],
  },
  'misplaced-header': {
    valid: [file(`\ufeff${PLAIN}`), file('# Notes\n\n---\n\nSome text.\n')],
    invalid: [
      [file(`\n«---»${PLAIN.slice(3)}`), 'error', { says: 'Blank space', unsafe: file(PLAIN) }],
      [file(`«---yaml»${PLAIN.slice(3)}`), 'error', { says: 'opens with', unsafe: file(PLAIN) }],
      [
        file(`# Title\n«---»${PLAIN.slice(3)}`),
        'error',
        { says: 'Text comes', unsafe: file(PLAIN.replace('Go', '# Title\nGo')) },
      ],
      [file(`«\`\`\`yaml»\n${PLAIN.replace('Go', '```\nGo')}`), 'error', { says: 'code block', unsafe: file(PLAIN) }],
      [file(`«\`\`\`yaml»\n${FIELDS}\n\`\`\`\nGo.\n`), 'error', { unsafe: file(PLAIN) }],
      [file(`«~~~»\n${FIELDS}\n~~~\nGo.\n~~~\nls\n~~~\n`), 'error', { unsafe: file(`${PLAIN}~~~\nls\n~~~\n`) }],
      [
        file(`# Title\n«\`\`\`»\n${FIELDS}\n\`\`\`\nGo.\n`),
        'error',
        { unsafe: file(PLAIN.replace('Go', '# Title\nGo')) },
      ],
      [file(`«\`\`\`»\n${FIELDS}\n\nGo.\n\`\`\`\n`), 'error', { unsafe: file(PLAIN.replace('Go', '\nGo')) }],
      [file('«name: a»\ndescription: Use it.\n---\nGo.\n'), 'error', { says: 'no opening', unsafe: file(PLAIN) }],
    ],
  },
  'missing-header': {
    valid: [{ '.claude/agents/README.md': '# Agents\n' }, inPlugin(file('# Reviewer\n')), file(`\n${PLAIN}`)],
    invalid: [
      [file('«# Reviewer»\n\nGo.\n'), 'warning', { says: 'no header' }],
      [header('title: Notes', '«---»'), 'warning', { says: 'no agent fields' }],
    ],
  },
  'repair-changes-value': {
    valid: [described('"Use when: ready"\nmodel: haiku # cheap'), described('Use when: ready\nmodel: haiku')],
    invalid: [
      [
        described('Use when: ready\ntools: «Read # no Bash»'),
        'error',
        { says: '`description`', unsafe: described('"Use when: ready"\ntools: Read # no Bash'), asWritten: true },
      ],
      [
        described('Use it.\nmodel: «haiku # cheap»\ntools:\n\t- Read'),
        'error',
        { says: 'tabs', unsafe: described('Use it.\nmodel: haiku # cheap\ntools:\n  - Read'), asWritten: true },
      ],
    ],
  },
  'repaired-yaml': {
    valid: [described('"Use when: ready"'), described('Use when: ready\ntools: Read # no Bash')],
    invalid: [
      [described('«Use when: ready»'), 'warning', { safe: described('"Use when: ready"'), asWritten: true }],
      ['tools:\n«\t»- Read\n\t- Grep', 'warning', { says: 'tabs', safe: 'tools:\n  - Read\n  - Grep' }],
    ],
  },
  'truncated-value': {
    valid: [
      described('Use it # a note'),
      described('"Use for #12"'),
      described('!!str Use it'),
      described('&d Use it\nnote: *d'),
      'color: red #1',
      described('Use it\ncontext: fork'),
      'user: me',
    ],
    invalid: [
      [described('Use for «#12 and kin»'), 'warning', { says: 'comment', unsafe: described('"Use for #12 and kin"') }],
      [described('«!important» Use it'), 'warning', { says: 'tag', unsafe: described('"!important Use it"') }],
      [
        described('Use it: so.\n«Context»: new\nuser: Draw it\nassistant: "I will"\nuser: Again'),
        'warning',
        {
          says: 'new key',
          unsafe: described('|-\n  Use it: so.\n  Context: new\n  user: Draw it\n  assistant: "I will"\n  user: Again'),
        },
      ],
      [described('"Use it."\n«user»: Draw'), 'warning', { unsafe: described('|-\n  Use it.\n  user: Draw') }],
      [described('|\n  Use it.\n«user»: Draw'), 'warning', { unsafe: described('|-\n  Use it.\n  user: Draw') }],
    ],
  },
  'unclosed-header': {
    valid: [file(PLAIN), file(`---\n${FIELDS}\n---`)],
    invalid: [
      [file(`«---»\n${FIELDS}\nGo.\n`), 'error', { unsafe: file(PLAIN) }],
      [file(`«---»\n${FIELDS}\n...\nGo.\n`), 'error', { unsafe: file(PLAIN) }],
    ],
  },
  'unreadable-file': {
    valid: ['a: &a [1]\nb: [*a, *a]'],
    invalid: [
      ['«loop: &self [*self]»', 'error', { says: 'not checked' }],
      [`«deep: ${'['.repeat(70)}${']'.repeat(70)}»`, 'error'],
      [file(agent('', 'a', 'x'.repeat(2 ** 20))), 'error', { on: AGENT, says: '1 MiB' }],
    ],
  },
  'unused-suppression': {
    valid: [
      '# agentlint-disable-next-line unknown-key -- for our site\ncategory: a',
      '# agentlint-disable unknown-key\ncategory: a',
    ],
    invalid: [
      ['«# agentlint-disable-next-line unknown-key»\ntools: Read', 'warning'],
      ['«# agentlint-disable unknown-kye»', 'warning', { says: '`unknown-key`' }],
      ['category: a «# agentlint-disable unknown-key»', 'warning', { says: 'line above' }],
    ],
  },
  'wrong-encoding': {
    valid: [file(`\ufeff${PLAIN.replaceAll('\n', '\r\n')}`), described('Prüfe ✅ \ufffd')],
    invalid: [
      [
        file(`«---»${PLAIN.slice(3).replaceAll('\n', '\r')}`),
        'error',
        { says: 'carriage return', unsafe: file(PLAIN), asWritten: true },
      ],
      [file(Buffer.from(`\ufeff${PLAIN}`, 'utf16le')), 'error', { on: `${AGENT} 1:1-1:2`, says: 'UTF-16' }],
      [file(Buffer.from(`${PLAIN}Café.`, 'latin1')), 'warning', { on: `${AGENT} 6:4-6:5`, says: 'not valid UTF-8' }],
    ],
  },
};
