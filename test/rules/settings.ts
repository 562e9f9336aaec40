import { file, SETTINGS, withLines, withSettings } from '../support/rule-table.ts';
import { agent } from '../support/run.ts';

const managed = (settings, lines, more) =>
  withLines(lines, { '../managed/managed-settings.json': JSON.stringify(settings), ...more });
const NAMED = file(agent('', '«reviewer»'));
const GUARD = ': {PreToolUse: [{hooks: [{type: command, command: check}]}]}';
const SERVER = { '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' };
const boss = (tools) => ({
  '.claude/agents/boss.md': agent(`tools: ${tools}`, 'boss'),
  [SETTINGS]: '{"agent":"boss"}',
});
const rule = (kind, text) => withSettings(`{ "permissions": { "${kind}": [${text}] } }`);
const mode = (value) => withSettings(`{ "permissions": { "defaultMode": ${value} } }`);

export default {
  'denied-agent': {
    valid: [
      withSettings({ permissions: { deny: ['Agent(Explore)'], ask: ['Agent(reviewer)'] } }),
      withSettings({ agent: 'reviewer', permissions: { deny: ['Agent'] } }),
      withLines('', boss('Agent(reviewer)')),
    ],
    invalid: [
      ...['Agent(reviewer)', 'Task(reviewer)', 'Agent'].map((text) => [
        { ...withSettings({ permissions: { deny: [text] } }), ...NAMED },
        'warning',
        { says: `\`${text}\` in ${SETTINGS}` },
      ]),
      [{ ...boss('Agent(Explore)'), ...NAMED }, 'warning', { says: 'Sessions start as `boss`' }],
    ],
  },
  'voided-by-settings': {
    valid: [
      withSettings({ disableAllHooks: true }),
      withSettings({ allowManagedHooksOnly: true }, `hooks${GUARD}`),
      withSettings({ availableModels: ['haiku'], maxEffortLevel: 'high' }, 'effort: high'),
    ],
    invalid: [
      [withSettings({ disableAllHooks: true }, `«hooks»${GUARD}`), 'warning', { says: 'guard nothing' }],
      [managed({ allowManagedHooksOnly: true }, `«hooks»${GUARD}`), 'warning', { says: '`allowManagedHooksOnly`' }],
      [managed({ strictPluginOnlyCustomization: true }, '', NAMED), 'warning', { says: 'does not load' }],
      [withSettings({ availableModels: ['opus'] }, 'model: «sonnet»'), 'warning', { says: 'runs on `claude-opus' }],
      [withSettings({ maxEffortLevel: 'low' }, 'effort: «high»'), 'warning', { says: 'caps effort at `low`' }],
      [withSettings({ disableAutoMode: 'disable' }, 'permissionMode: «auto»'), 'warning', { says: '`default` mode' }],
      [
        managed({ deniedMcpServers: [{ serverName: 'db' }] }, 'tools: Read, «mcp__db»', SERVER),
        'warning',
        { says: '`deniedMcpServers`' },
      ],
      [
        managed({ allowedMcpServers: [] }, 'mcpServers: [«{db: {command: x}}»]'),
        'warning',
        { says: '`allowedMcpServers`' },
      ],
      [
        managed({ strictPluginOnlyCustomization: ['skills'] }, 'skills: [«style»]', {
          '.claude/skills/style/SKILL.md': 'Be brief.',
        }),
        'warning',
        { says: 'not preloaded' },
      ],
    ],
  },
  'ineffective-effort': {
    valid: ['model: opus\neffort: max', 'model: claude-haiku-4-5'],
    invalid: [
      ['model: claude-haiku-4-5\neffort: «low»', 'warning', { says: 'takes no effort' }],
      ['model: claude-sonnet-4-6\neffort: «xhigh»', 'warning', { says: 'sends `high`' }],
    ],
  },
  'overridden-permission-mode': {
    valid: [
      'tools: Read\npermissionMode: plan',
      'tools: Write\npermissionMode: acceptEdits',
      withSettings({ permissions: { defaultMode: 'default' } }, 'tools: Write\npermissionMode: plan'),
      withSettings({ permissions: { ask: ['Bash'] } }, 'tools: Bash\npermissionMode: plan'),
    ],
    invalid: [
      ['tools: Write, Bash\npermissionMode: «plan»', 'warning', { says: 'write files and run commands unasked' }],
      [
        withSettings({ permissions: { defaultMode: 'acceptEdits' } }, 'permissionMode: «dontAsk»'),
        'warning',
        { says: 'can write files unasked' },
      ],
    ],
  },
  'ineffective-permission-rule': {
    valid: [
      rule('deny', '"Edit(a/**)", "Write", "*", "WebFetch(domain:a.b)", "Agent(model:opus)"'),
      rule('allow', '"mcp__db__*"'),
    ],
    invalid: [
      [
        rule('deny', '«"Write(a/**)"»'),
        'warning',
        { says: '`Edit(a/**)`', unsafe: { [SETTINGS]: rule('deny', '"Edit(a/**)"')[SETTINGS] } },
      ],
      [rule('deny', '"Read(a)", «"Grep(a)"»'), 'info', { says: 'does its job' }],
      [
        rule('allow', '«"mcp__*"», «"WebFetch(a.b)"», «"WebSearch(x)"»'),
        'warning',
        { says: ['no wildcard', 'by host', 'name alone'] },
      ],
      [
        managed({ allowManagedPermissionRulesOnly: true }, '', {
          [SETTINGS]: '{ «"permissions"»: { "deny": ["Bash"] } }',
        }),
        'warning',
        { says: 'voids every rule' },
      ],
    ],
  },
  'ignored-default-mode': {
    valid: [
      mode('"acceptEdits"'),
      withLines('', { '~/.claude/settings.json': '{"permissions":{"defaultMode":"auto"}}' }),
    ],
    invalid: ['auto', 'bypassPermissions'].map((it) => [mode(`«"${it}"»`), 'warning', { says: `ignores \`${it}\`` }]),
  },
};
