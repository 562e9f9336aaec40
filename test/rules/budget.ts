import { file, header, inPlugin, withLines } from '../support/rule-table.ts';
import { agent } from '../support/run.ts';

const wordy = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.claude/agents/a${index}.md`,
      agent('', `a${index}`).replace('a change', 'word '.repeat(800)),
    ]),
  );
const LONGEST = {
  '.claude/agents/z.md': agent('', 'z').replace('description: ', `«description»: ${'word '.repeat(900)}`),
};
const remembering = (notes, scope) =>
  withLines(`memory: ${scope}`, { '.claude/agent-memory/reviewer/MEMORY.md': notes });
const BARE = 'name: reviewer\ndescription: Use after a change.';

const notes = (folder) => ({ [`${folder}/MEMORY.md`]: '- A note.\n' });
const KEPT = notes('.claude/agent-memory/reviewer');

export default {
  'unloaded-memory': {
    valid: [
      withLines('memory: project', KEPT),
      withLines('memory: local', { '.claude/agent-memory/reviewer/MEMORY.md': '\n' }),
      withLines('memory: project', notes('~/.claude/agent-memory/reviewer')),
      { ...inPlugin('memory: project'), ...withLines('memory: project', KEPT) },
    ],
    invalid: [
      [withLines('memory: «user»', KEPT), 'warning', { says: '`memory: project`' }],
      [inPlugin(withLines('memory: «project»', KEPT)), 'warning', { says: 'agent-memory/kit-reviewer' }],
      [{ ...file(agent('memory: «project»', 'critic')), ...KEPT }, 'warning', { says: 'agent-memory/critic' }],
      [{ ...file(agent('', '«reviewer»')), ...KEPT }, 'warning', { says: 'has no `memory`' }],
    ],
  },
  'description-budget': {
    valid: [wordy(14)],
    invalid: [
      [{ ...wordy(15), ...LONGEST }, 'warning', { says: '16 agents' }],
      [
        { ...LONGEST, config: { rules: { 'description-budget': ['error', { tokens: 1000 }] } } },
        'error',
        { says: '1,000 tokens' },
      ],
    ],
  },
  'memory-too-long': {
    valid: [remembering('- A note.\n'.repeat(200), 'project'), remembering('- A note.\n'.repeat(201), 'user')],
    invalid: [
      [remembering('- A note.\n'.repeat(201), '«project»'), 'warning', { says: '201 lines' }],
      [remembering('note '.repeat(6000), '«project»'), 'warning', { says: '1 line' }],
    ],
  },
  'missing-max-turns': {
    valid: ['maxTurns: 1', 'maxTurns: many', header(`${BARE}\nmax_turns: 3`)],
    invalid: [
      [header(BARE, '«---»'), 'warning'],
      [
        { ...header(BARE, '«---»'), config: { defaults: { maxTurns: 9 } } },
        'warning',
        { unsafe: header(`${BARE}\nmaxTurns: 9`) },
      ],
    ],
  },
  'missing-model': {
    valid: ['model: inherit', header(`${BARE}\nModel: haiku`)],
    invalid: [
      [header(BARE, '«---»'), 'warning'],
      [
        { ...header(BARE, '«---»'), config: { defaults: { model: 'opus' } } },
        'warning',
        { unsafe: header(`${BARE}\nmodel: opus`) },
      ],
    ],
  },
};
