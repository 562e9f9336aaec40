import { inPlugin, MANIFEST, SETTINGS, withLines, withPrompt, withSettings } from '../support/rule-table.ts';

const hook = (event, fields) => `hooks:\n  ${event}:\n    - hooks:\n        - ${fields.join('\n          ')}`;
const running = (command) => hook('Stop', ['type: command', `command: ${command}`]);
const matching = (matcher, event = 'PreToolUse') =>
  `hooks:\n  ${event}:\n    - matcher: ${matcher}\n      hooks: [{type: command, command: a}, {type: command, command: b}]`;
const withEnv = (line) => `mcpServers:\n  - db:\n      command: db-mcp\n      env:\n        ${line}`;
const skill = (fields) => `---\n${fields}\n---\nTag and publish.\n`;
const RELEASE = '.claude/skills/release/SKILL.md';
const SKILLS = { [RELEASE]: skill('description: How we release.') };

const declaring = (command, event = 'SubagentStop') =>
  `{ "hooks": { "${event}": [{ "hooks": [{ "type": "command", "command": ${command} }] }] } }`;
const onStop = (matcher) => ({ 'hooks/hooks.json': `{ "hooks": { "SubagentStop": [{ "matcher": "${matcher}" }] } }` });

const MADE_UP = 'made1up2'.repeat(4);

export default {
  'hook-matcher': {
    valid: [
      ...['Bash', '"*"', 'Edit|MultiEdit', 'mcp__db__query', 'mcp__db__.*', '^(Read|Task)$'].map((it) => matching(it)),
      ...['Web(Fetch|Search)', 'Bash(.*)', 'Bash(Output)?'].map((it) => matching(it)),
      matching('anything', 'Stop'),
    ],
    invalid: [
      [matching('«bash»'), 'warning', { says: '`Bash`' }],
      [matching('«Bash(git *)»'), 'warning', { says: '`if`' }],
      [matching('«Edit|Bash(rm)»'), 'warning', { says: 'Match `Bash`' }],
      [matching('«Read(»', 'Stop'), 'warning', { says: 'regular expression' }],
      [matching('«Read|Teleport»'), 'warning', { says: '`Teleport`' }],
      [matching('«MultiEdit»'), 'warning', { says: '`Edit`' }],
      [matching('«mcp__db»'), 'warning', { says: '`mcp__db__.*`' }],
    ],
  },
  'invalid-context-file': {
    valid: [withSettings(''), withSettings({ model: 'sonnet' }), withSettings({ agent: { allowedTools: [] } })],
    invalid: [
      [withSettings('{ "model": "sonnet"«,» }'), 'error', { says: 'not valid JSON' }],
      [withSettings('{ "permissions": { "deny": «"Bash"» } }'), 'error', { says: 'ignores the whole file' }],
      [
        withLines('tools: Read, mcp__db', { '.mcp.json': '{ "mcpServers": «[]» }' }),
        'error',
        { says: 'none of its servers' },
      ],
      [{ ...inPlugin(''), [MANIFEST]: '{ "name": «3» }' }, 'error', { says: 'none of the plugin' }],
      [withLines('', { '~/.claude/settings.json': '{ "model": "sonnet"«,» }' }), 'warning'],
    ],
  },
  'invalid-hook': {
    valid: ['hooks: {}', running('npm test'), 'hooks:\n  stop: []', inPlugin('hooks: []')],
    invalid: [
      ['hooks: «[]»', 'error', { says: 'skips the whole agent', unsafe: '' }],
      ['«PreToolUse»: [{hooks: [{type: command, command: x}]}]', 'error', { says: 'wrong place' }],
      [hook('PreToolUse', ['«command: x»']), 'error', { unsafe: hook('PreToolUse', ['type: command', 'command: x']) }],
      [hook('PreToolUse', ['type: «comand»', 'command: x']), 'error', { says: 'Did you mean `command`' }],
      [
        hook('Stop', ['«{command: x}»']),
        'warning',
        { says: 'ignores it', unsafe: hook('Stop', ['{type: command, command: x}']) },
      ],
      [running('x\n          timeout: «"5"»'), 'warning', { unsafe: running('x\n          timeout: 5') }],
    ],
  },
  'invalid-mcp-server': {
    valid: ['mcpServers: [db]', withEnv('PORT: "1"'), inPlugin('mcpServers: db')],
    invalid: [
      ['«mcpServers»: db', 'error', { unsafe: 'mcpServers: [db]' }],
      ['«mcpServers»:\n  db:\n    command: x', 'error', { unsafe: 'mcpServers:\n  - db:\n      command: x' }],
      ['«mcpServers»: {db: {command: x}}', 'error', { unsafe: 'mcpServers: [{db: {command: x}}]' }],
      [withEnv('PORT: «1»'), 'error', { says: 'this server', unsafe: withEnv('PORT: "1"') }],
      ['mcpServers:\n  - db:\n      command: x\n      args: «-v»', 'error', { says: 'this server' }],
    ],
  },
  'literal-secret': {
    valid: [
      withEnv('DB_TOKEN: ${DB_TOKEN}'),
      withEnv('DB_HOST: db.example.com'),
      ...[
        'password: hunter2hunter2',
        'postgres://me:hunter2@db',
        'sk-learn-is-a-long-name',
        'AKIAIOSFODNN7EXAMPLE',
        `ghp_${'x'.repeat(36)}`,
      ].map((text) => withPrompt(text)),
    ],
    invalid: [
      [withEnv('DB_TOKEN: «made-up-4f9a2c71»'), 'warning', { says: '`mcpServers`' }],
      [running('notify --token «made-up-4f9a2c71»'), 'warning', { says: '`hooks`' }],
      [`initialPrompt: Use «ghp_${MADE_UP}»`, 'warning', { says: '`initialPrompt`' }],
      ...[
        ...['sk-', 'sk_live_', 'rk_test_', 'ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'npm_', 'AIza', 'hf_'].map(
          (start) => `«${start}${MADE_UP}»`,
        ),
        `«AKIA${MADE_UP.slice(0, 16).toUpperCase()}»`,
        `«eyJ${MADE_UP}.${MADE_UP}.a»`,
        `https://hooks.slack.com/services/«T0/B0/${MADE_UP}»`,
        `-----BEGIN PRIVATE KEY-----\n«${MADE_UP}\n${MADE_UP}\nab==»\n-----END PRIVATE KEY-----`,
      ].map((text) => [withPrompt(`Use ${text} here.`), 'warning', { says: 'the prompt' }]),
    ],
  },
  'missing-hook-script': {
    valid: [
      withLines(running('bash scripts/here.sh'), { 'scripts/here.sh': '' }),
      ...['npm test && ./made-later.sh', 'sh -c "cat a/b"', '/usr/local/bin/tool'].map(running),
    ],
    invalid: [
      [running(`«'"$CLAUDE_PROJECT_DIR"/scripts/gone.sh --x'»`), 'warning', { says: 'blocks nothing' }],
      [running('«python3 -u scripts/gone.py»'), 'warning', { says: '`scripts/gone.py`' }],
      [running('«./gone.sh»\n          onFailure: block'), 'warning', { says: 'hook fails.' }],
      [running('«$CLAUDE_PLUGIN_ROOT/a.sh»'), 'warning', { says: "only for a plugin's" }],
      [withLines('', { [SETTINGS]: declaring('«"./gone.sh"»') }), 'warning'],
      [inPlugin({ 'hooks/hooks.json': declaring('«"$CLAUDE_PLUGIN_ROOT/gone.sh"»') }), 'warning'],
    ],
  },
  'relative-hook-script': {
    valid: [
      withLines(running('sh $CLAUDE_PROJECT_DIR/a.sh'), { 'a.sh': '' }),
      inPlugin(withLines('', { 'hooks/hooks.json': declaring('"sh $CLAUDE_PLUGIN_ROOT/a.sh"'), 'a.sh': '' })),
      inPlugin(withLines('', { 'hooks/hooks.json': declaring('"./gradlew test"') })),
    ],
    invalid: [
      [withLines(running('«sh ./a.sh»'), { 'a.sh': '' }), 'info', { says: '`"$CLAUDE_PROJECT_DIR"/a.sh`' }],
      [
        inPlugin({ 'hooks/hooks.json': declaring('«"sh a.sh"»'), 'a.sh': '' }),
        'warning',
        { says: 'not in the plugin' },
      ],
    ],
  },
  'unrunnable-hook-script': {
    valid: [
      withLines(running('sh a.sh'), { 'a.sh': 'exit 2\n' }),
      withLines(running('node a.js'), { 'a.js': 'go();\r\n' }),
    ],
    invalid: [
      [withLines(running('«bash a.sh»'), { 'a.sh': 'exit 2\r\n' }), 'warning', { says: 'CRLF' }],
      [withLines(running('«./a.js»'), { 'a.js': '#!/usr/bin/env node\r\n' }), 'warning', { says: 'CRLF' }],
    ],
  },
  'worktree-hook': {
    valid: ['isolation: worktree', withSettings(declaring('"jj"', 'WorktreeCreate'))],
    invalid: [[withSettings(declaring('"jj"', 'WorktreeCreate'), 'isolation: «worktree»'), 'info', { says: SETTINGS }]],
  },
  'settings-allowed-tools': {
    valid: [withSettings({ agent: 'reviewer' }), withSettings({ agent: { name: 'reviewer' } })],
    invalid: [[withSettings('{ "agent": { «"allowedTools"»: ["Read"] } }'), 'error']],
  },
  'settings-unknown-agent': {
    valid: [
      withSettings({
        agent: 'reviewer',
        permissions: { ask: ['Agent(model:opus)', 'Agent(Explore)', 'Agent(fork)', 'Agent(r*)'] },
      }),
      withSettings({ hooks: { SubagentStop: [{ matcher: 'gone.*' }, { matcher: '^rev' }] } }),
      withLines('', { '~/.claude/settings.json': '{ "agent": "elsewhere" }' }),
      inPlugin(withLines('', { ...onStop('kit:reviewer'), 'settings.json': '{ "agent": "reviewer" }' })),
    ],
    invalid: [
      [
        withSettings('{ "agent": "«reviwer»" }'),
        'warning',
        { says: 'Did you mean `reviewer`', unsafe: { [SETTINGS]: '{ "agent": "reviewer" }' } },
      ],
      [
        withSettings('{ "permissions": { "deny": ["Agent(«Reviewer»)"] } }'),
        'warning',
        { says: 'exact', unsafe: { [SETTINGS]: '{ "permissions": { "deny": ["Agent(reviewer)"] } }' } },
      ],
      [inPlugin(withLines('', onStop('«reviewer»'))), 'warning', { says: 'prefix', unsafe: onStop('kit:reviewer') }],
      [inPlugin(withLines('', onStop('Plan, «reviewer»'))), 'warning', { says: '`kit:reviewer`' }],
      [withSettings('{ "permissions": { "ask": ["Task(«gone»)"] } }'), 'warning', { says: 'applies to nothing' }],
      [
        withSettings(
          '{ "hooks": { "SubagentStart": [{ "matcher": "reviewer|«a»" }], "SubagentStop": [{ "matcher": "^(«b»)$" }] } }',
        ),
        'warning',
        { says: ['`a`', '`b`'] },
      ],
    ],
  },
  'skill-not-preloadable': {
    valid: [withLines('skills: [release]', SKILLS), 'skills: [gone]'],
    invalid: [
      [
        withLines('skills: [«release»]', { [RELEASE]: skill('description: How.\ndisable-model-invocation: true') }),
        'warning',
        { says: 'disable-model-invocation' },
      ],
      [
        inPlugin(withLines('skills: [«release»]', { 'skills/release/SKILL.md': skill('name: release') })),
        'warning',
        { says: 'description' },
      ],
    ],
  },
  'unexpanded-variable': {
    valid: [withEnv('PRICE: $5'), inPlugin(withEnv('A: ${A}'))],
    invalid: [[withEnv('«URL»: https://${HOST:-db}/'), 'info', { says: '`${HOST}`' }]],
  },
  'unknown-hook-event': {
    valid: [
      'hooks:\n  Stop: []',
      inPlugin('hooks:\n  stop: []'),
      withLines('hooks:\n  Dawn: []', { config: { known: { hookEvents: ['Dawn'] } } }),
    ],
    invalid: [
      ['hooks:\n  «stop»: []', 'warning', { unsafe: 'hooks:\n  Stop: []' }],
      ['hooks:\n  Stop: []\n  «stop»: []', 'warning', { says: '`Stop`' }],
      ['hooks:\n  «Dawn»: []', 'warning', { says: 'such as' }],
    ],
  },
  'unknown-skill': {
    valid: [
      withLines('skills: release, ship', { ...SKILLS, '~/.claude/commands/ship.md': 'Ship it.\n' }),
      withLines('skills: [style]', { config: { known: { skills: ['style'] } } }),
    ],
    invalid: [
      ['skills: [«style»]', 'warning', { says: 'known.skills' }],
      [
        withLines('skills: [«relese», «skills/release/SKILL.md»]', SKILLS),
        'warning',
        { says: 'Did you mean `release`' },
      ],
    ],
  },
};
