import { file, header, inPlugin, withLines } from '../support/rule-table.ts';
import { agent } from '../support/run.ts';

const named = (name) => file(agent('', name));
const flag = (fields) => ({ options: { agents: `{ "helper": { "description": "Use to help.", ${fields} } }` } });
const DESCRIBED = 'description: Use after a change.';

export default {
  'invalid-agents-flag': {
    valid: [flag('"prompt": "Help.", "tools": ["Read"]')],
    invalid: [
      [flag('"prompt": "Help.", "tools": «"Read"»'), 'error', { says: 'refuses to start' }],
      [flag('"prompt": "Help.", "permissionMode": «"Plan"»'), 'error', { says: 'Did you mean `plan`' }],
      [
        { options: { agents: '{ «"helper"»: { "description": "Use to help." } }' } },
        'error',
        { says: '`helper.prompt`' },
      ],
    ],
  },
  'invalid-model': {
    valid: [
      'model: sonnet',
      'model: claude-opus-9-9',
      'model: my-gateway/large',
      withLines('model: sonet', { config: { known: { models: ['sonet'] } } }),
    ],
    invalid: [
      ['model: «sonet» # cheap', 'error', { unsafe: 'model: sonnet # cheap' }],
      ['model: «Claude Opus 4»', 'error', { unsafe: 'model: opus' }],
    ],
  },
  'invalid-name': {
    valid: [named('Code Reviewer'), named('a'.repeat(256))],
    invalid: [
      [named('«team:reviewer»'), 'error', { says: 'colon', unsafe: named('team-reviewer') }],
      [named('«-reviewer»'), 'error', { says: 'starts with', unsafe: named('reviewer') }],
      [named('«12»'), 'error', { says: 'number', unsafe: named('"12"') }],
      [named(`«${'a'.repeat(257)}»`), 'error', { says: '256' }],
      [inPlugin(named('«a:b»')), 'warning', { says: '`kit:a:b`', unsafe: { 'agents/reviewer.md': agent('', 'a-b') } }],
    ],
  },
  'invalid-value': {
    valid: ['permissionMode: plan\neffort: high\nbackground: true', 'hooks: []', inPlugin('permissionMode: Plan')],
    invalid: [
      ['permissionMode: «Plan»', 'error', { says: "parent's mode", unsafe: 'permissionMode: plan' }],
      ['maxTurns: «0»', 'error', { says: 'no turn limit' }],
      ['background: «yes»', 'error', { unsafe: 'background: true' }],
      ['isolation: «true»', 'error', { unsafe: 'isolation: worktree' }],
      ['model: «[opus]»', 'error', { unsafe: 'model: opus' }],
      ['tools: «{Read: true, Bash: false}»', 'error', { says: 'no tools', unsafe: 'tools: Read' }],
      ['experimental:\n  cacheTtl: «forever»', 'error', { says: 'ignores it' }],
      ['maxTurns: «3 turns»', 'warning', { says: 'reads it as `3`', unsafe: 'maxTurns: 3' }],
      ['color: «chartreuse»', 'warning'],
      ['«memory»:', 'warning', { says: 'no memory' }],
      ['effort: «High»', 'info', { unsafe: 'effort: high' }],
    ],
  },
  'misspelt-key': {
    valid: ['temperature: 1', withLines('Color: red', { config: { known: { keys: ['Color'] } } })],
    invalid: [
      ['«allowed-tools»: Read', 'error', { says: 'every tool', unsafe: 'tools: Read' }],
      [
        withLines('«disallowed_tools»: Bash', { config: { known: { keys: ['disallowed_tools'] } } }),
        'error',
        { unsafe: 'disallowedTools: Bash' },
      ],
      [header(`«Name»: a\n${DESCRIBED}`), 'error', { says: 'skipped', unsafe: header(`name: a\n${DESCRIBED}`) }],
      ['«permission_mode»: plan', 'warning', { unsafe: 'permissionMode: plan' }],
      ['tools: Read\n«allowed-tools»: Grep', 'warning', { says: 'merge' }],
      [
        inPlugin(header(`«Name»: a\n${DESCRIBED}`)),
        'warning',
        { unsafe: { 'agents/reviewer.md': `---\nname: a\n${DESCRIBED}\n---\nReview the change.\n` } },
      ],
    ],
  },
  'name-matches-file': {
    valid: [named('reviewer'), flag('"prompt": "Help."')],
    invalid: [[named('«checker»'), 'warning']],
  },
  'name-style': {
    valid: ['code-reviewer', 'dotnet-4.8', 'Explore', 'Team:Reviewer', '审查'].map(named),
    invalid: [
      [named('«Code Reviewer»'), 'warning', { says: '`code-reviewer`' }],
      [named('«code_reviewer»'), 'warning', { says: '`code-reviewer`' }],
    ],
  },
  'newer-field': {
    valid: ['omitClaudeMd: true', withLines('omitClaudeMd: true', { config: { minClaudeCodeVersion: '2.2.0' } })],
    invalid: [[withLines('«omitClaudeMd»: true', { config: { minClaudeCodeVersion: '2.1.9' } }), 'warning']],
  },
  'retired-model': {
    valid: [
      ...['claude-haiku-4-5', 'claude-sonnet-4-6', 'us.anthropic.claude-sonnet-4-20250514-v1:0'].map(
        (id) => `model: ${id}`,
      ),
      withLines('model: claude-sonnet-4-0', { config: { known: { models: ['claude-sonnet-4-0'] } } }),
      withLines('model: claude-sonnet-4-5', {
        '.claude/settings.json': '{ "env": { "CLAUDE_CODE_USE_VERTEX": "1" } }',
      }),
    ],
    invalid: [
      ['model: «claude-sonnet-4»', 'warning', { says: '2026-06-15' }],
      ['model: «claude-3-5-haiku-latest»', 'warning', { says: '`haiku`' }],
      ['model: «claude-sonnet-4-5-20250929[1m]»', 'warning', { says: '2026-11-30' }],
      ['model: «claude-opus-4-1»', 'warning', { says: 'current Opus' }],
    ],
  },
  'required-field': {
    valid: ['', header(`Name: a\n${DESCRIBED}`), header('name: a\nDescription: Use it.')],
    invalid: [
      [header(DESCRIBED, '«---»'), 'error', { unsafe: header(`name: reviewer\n${DESCRIBED}`) }],
      [header('name: a', '«---»'), 'error', { says: 'no `description`' }],
      [header('name: a\n«description»:'), 'error', { says: 'empty' }],
      [header('name: a\ndescription: «[Use it]»'), 'error', { unsafe: header('name: a\ndescription: "[Use it]"') }],
      [header('name: a\ndescription: «" "»'), 'warning', { says: 'cannot tell' }],
      [inPlugin(header('name: a', '«---»')), 'warning', { says: 'Agent from kit plugin' }],
      [
        inPlugin(header(DESCRIBED, '«---»')),
        'warning',
        { unsafe: { 'agents/reviewer.md': `---\nname: reviewer\n${DESCRIBED}\n---\nReview the change.\n` } },
      ],
    ],
  },
  'unknown-key': {
    valid: [
      'allowed-tools: Read',
      'hooks:\n  stop: []',
      'PreToolUse: [{hooks: [{type: command, command: x}]}]',
      withLines('category: a', { config: { known: { keys: ['category'] } } }),
      inPlugin(header('name: a\nwhen_to_use: After a change.')),
    ],
    invalid: [
      ['«temperature»: 0.2', 'warning', { says: 'known.keys' }],
      ['«prompt»: Go.', 'warning', { says: 'below the header' }],
      ['«Stop»: []', 'warning', { says: 'under `hooks`' }],
      ['experimental:\n  «cacheTTL»: 1h', 'warning', { says: 'experimental.cacheTTL' }],
    ],
  },
  'unknown-model': {
    valid: [
      'inherit',
      'sonet',
      'claude-opus-9-9',
      'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
      'claude-sonnet-4-5@20250929',
    ].map((it) => `model: ${it}`),
    invalid: [
      ['model: «default»', 'warning', { says: '`inherit`' }],
      ['model: «my-gateway/large»', 'warning', { says: 'known.models' }],
    ],
  },
};
