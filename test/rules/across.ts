import { file, inPlugin, markOpening, withLines } from '../support/rule-table.ts';
import { AGENT, agent } from '../support/run.ts';

const NAMED = agent('', '«reviewer»');
const PERSONAL = '~/.claude/agents/reviewer.md';

const describedAs = (name, description) => `---\nname: ${name}\n${description}\n---\nGo.\n`;
const [FIRST, SECOND] = ['.claude/agents/a.md', '.claude/agents/b.md'];

export default {
  'duplicate-description': {
    valid: [
      {
        [FIRST]: describedAs('a', 'description: Use to test.'),
        [SECOND]: describedAs('b', 'description: Use to review.'),
      },
      { [FIRST]: describedAs('a', 'description: Use it.'), [SECOND]: describedAs('a', 'description: Use it.') },
      {
        [FIRST]: describedAs('a', 'description: Use it.'),
        'web/.claude/agents/b.md': describedAs('b', 'description: Use to test.'),
        'api/.claude/agents/c.md': describedAs('c', 'description: Use to test.'),
      },
      inPlugin({ 'agents/a.md': describedAs('a', 'model: haiku'), 'agents/b.md': describedAs('b', 'model: haiku') }),
    ],
    invalid: [
      [
        {
          [FIRST]: describedAs('a', 'description: Use it.'),
          [SECOND]: describedAs('b', '«description»: |\n  use\n  it.'),
        },
        'info',
        { says: 'of `a`' },
      ],
      [
        {
          [FIRST]: describedAs('a', '«description»: Use it.'),
          '~/.claude/agents/b.md': describedAs('b', 'description: Use it.'),
        },
        'info',
      ],
    ],
  },
  'duplicate-name': {
    valid: [
      withLines('', { '.claude/agents/b.md': agent('', 'Reviewer') }),
      withLines('', { '.claude/agents/b.md': agent('hooks: []') }),
      inPlugin(withLines('', { 'agents/old/reviewer.md': agent() })),
    ],
    invalid: [
      [{ '.claude/agents/old/a.md': NAMED, [AGENT]: NAMED }, 'error', { says: [AGENT, 'old/a.md'] }],
      [
        Object.fromEntries([...'abcde'].map((it) => [`.claude/agents/${it}.md`, NAMED])),
        'error',
        { says: '1 other file' },
      ],
      [inPlugin({ 'agents/a.md': NAMED, 'agents/b.md': NAMED }), 'error', { says: 'kit:reviewer' }],
    ],
  },
  'replaces-built-in': {
    valid: [file(agent('', 'explore')), inPlugin(file(agent('', 'Explore'))), file(agent('hooks: []', 'Explore'))],
    invalid: [[file(agent('', '«Explore»')), 'warning']],
  },
  'shadowed-agent': {
    valid: [
      { 'a/.claude/agents/reviewer.md': agent(), 'b/.claude/agents/reviewer.md': agent() },
      inPlugin(withLines('', { [PERSONAL]: agent() })),
    ],
    invalid: [
      [{ [AGENT]: NAMED, [PERSONAL]: agent() }, 'warning', { says: 'this file wins' }],
      [{ [AGENT]: agent(), [`web/${AGENT}`]: NAMED }, 'warning', { says: 'started in web/' }],
      [{ [AGENT]: NAMED, [`../managed/${AGENT}`]: agent() }, 'warning', { says: 'that one wins' }],
    ],
  },
  'unread-file': {
    valid: [withLines('', { '.claude/agents/logo.png': 'PNG' }), { '.claude/agents/team/reviewer.md': agent() }],
    invalid: [
      [{ '.claude/agent/reviewer.md': `«»${agent()}` }, 'warning', { says: 'Move the file to .claude/agents/' }],
      [{ '.claude/agents/reviewer.markdown': `«»${agent()}` }, 'warning', { says: 'end in `.md`' }],
      [file({ symlink: 'gone.md' }), 'warning', { on: AGENT, says: 'leads nowhere' }],
      [
        inPlugin({ 'agents/a.md': { symlink: '../a.md' }, 'a.md': agent() }),
        'warning',
        { on: 'agents/a.md', says: 'does not follow links' },
      ],
      [{ '.claude/agents/node_modules/a.md': markOpening(agent()) }, 'warning', { says: 'no tools and no prompt' }],
    ],
  },
};
