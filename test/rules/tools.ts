import { inPlugin, withLines, withSettings } from '../support/rule-table.ts';
import { AGENT, agent } from '../support/run.ts';

const SERVERS = { '.mcp.json': '{ "mcpServers": { "github": { "command": "gh-mcp" } } }' };
const knowing = (known, lines) => withLines(lines, { config: { known } });

export default {
  'bypass-permissions': {
    valid: ['permissionMode: acceptEdits', inPlugin('permissionMode: bypassPermissions')],
    invalid: [['permissionMode: «bypassPermissions»', 'warning']],
  },
  'empty-tools': {
    valid: ['tools: []', 'tools: Read', ''],
    invalid: [
      ['«tools»:', 'warning'],
      ['«tools»: ""', 'warning'],
      ['«tools»: #Read', 'warning', { says: 'comment' }],
    ],
  },
  'foreground-only-tool': {
    valid: ['tools: Read, Bash', 'tools: Read, CronCreate\ninitialPrompt: Begin.', 'tools: CronCreate, "*"'],
    invalid: [
      ['tools: Read, «CronCreate», «CronList»', 'warning'],
      ['tools: Read, «CronCreate»\nbackground: true', 'warning', { says: 'always runs' }],
    ],
  },
  'ineffective-denial': {
    valid: [
      'disallowedTools: Write, Task, mcp__db',
      'disallowedTools: []',
      knowing({ tools: ['Teleport'] }, 'disallowedTools: Teleport'),
    ],
    invalid: [
      ['disallowedTools: «write», «Edti»', 'error', { unsafe: 'disallowedTools: Write, Edit' }],
      ['disallowedTools: [Write, "«*»"]', 'error', { says: 'ignore all' }],
      ['disallowedTools: "«*»"', 'warning', { says: 'ignore all' }],
      ['disallowedTools: «Web*»', 'warning', { says: 'Wildcards' }],
      ['disallowedTools: «MultiEdit»', 'warning', { says: 'Deny `Edit`' }],
      ['disallowedTools: Edit, «MultiEdit»', 'info', { says: 'Remove it' }],
      ['disallowedTools: «LS»', 'info', { says: 'retired' }],
      ['disallowedTools: «Teleport»', 'warning', { says: 'known.tools' }],
    ],
  },
  'ineffective-specifier': {
    valid: [
      'tools: Read, Bash(*)',
      'tools: Read, Agent(Explore)\ninitialPrompt: Start.',
      'tools: Read, Teleport(home)',
      'disallowedTools: Bash',
    ],
    invalid: [
      ['tools: Read, «Bash(git diff:*)»', 'warning', { says: 'grants all of Bash' }],
      ['tools: «Bash(ls)», Bash(pwd), «Read(src/**)»', 'warning', { says: ['1 entry like it', 'all of Read'] }],
      ['tools: Read, «Agent(Explore)»', 'warning', { says: 'limits nothing' }],
      ['disallowedTools: «Bash(rm:*)»', 'warning', { says: 'removes all of Bash' }],
    ],
  },
  'invalid-mcp-tool': {
    valid: [
      'tools: Read, mcp__db, mcp__db__*, mcp__db__query',
      'disallowedTools: mcp__*',
      knowing({ tools: ['mcp_db'] }, 'tools: Read, mcp_db'),
    ],
    invalid: [
      ['tools: Read, «mcp_db_query»', 'warning', { says: 'double underscores' }],
      ['tools: Read, «mcp__*»', 'warning', { says: 'Name each server' }],
      ['tools: Read, «mcp__db__get*», «mcp__d*__query», «mcp__db__»', 'warning', { says: 'only wildcard' }],
      ['tools: Read, «mcp__my.docs__search»', 'warning', { unsafe: 'tools: Read, mcp__my_docs__search' }],
      ['disallowedTools: «mcp__db__drop*»', 'warning', { says: 'denies nothing' }],
    ],
  },
  'listed-and-denied': {
    valid: [
      'tools: Read\ndisallowedTools: Write',
      'tools: Read, Bash\ndisallowedTools: Bash(rm:*)',
      'tools: Write, pytest\ndisallowedTools: Write',
    ],
    invalid: [
      ['tools: Read, «Write»\ndisallowedTools: Write', 'warning'],
      ['tools: Read, «Monitor»\ndisallowedTools: Bash', 'warning', { says: 'Bash' }],
      [
        withSettings({ permissions: { deny: ['WebFetch'] } }, 'tools: Read, «WebFetch»'),
        'warning',
        { says: 'settings' },
      ],
    ],
  },
  'main-only-tool': {
    valid: [
      'tools: Read, AskUserQuestion\ninitialPrompt: Begin.',
      'tools: Read, ExitPlanMode\npermissionMode: plan',
      withSettings({ agent: 'reviewer' }, 'tools: Read, AskUserQuestion'),
    ],
    invalid: [
      ['tools: Read, «AskUserQuestion»', 'warning'],
      ['tools: Read, «ExitPlanMode»', 'warning', { says: 'permissionMode: plan' }],
    ],
  },
  'memory-grants-write': {
    valid: [
      'memory: project',
      'tools: Read, Edit\nmemory: project',
      'tools: Read\ndisallowedTools: Write, Edit\nmemory: project',
    ],
    invalid: [['tools: Read, Grep\nmemory: «project»', 'warning']],
  },
  'misspelt-tool': {
    valid: ['tools: Read, Grep', 'tools: Read, glab, ls', knowing({ tools: ['Reed'] }, 'tools: Read, Reed')],
    invalid: [
      ['tools: Read, «grep», «Wirte»', 'error', { says: 'drops it', unsafe: 'tools: Read, Grep, Write' }],
      ['tools:\n  - "«Raed»" # first', 'error', { says: 'refuses to launch', unsafe: 'tools:\n  - "Read" # first' }],
      ['tools: «Read;Grep»', 'error', { unsafe: 'tools: Read, Grep' }],
    ],
  },
  'no-usable-tools': {
    valid: ['tools: []', 'tools: Read, pytest', 'tools: Raed'],
    invalid: [
      ['tools: «all»', 'error', { unsafe: 'tools: "*"' }],
      ['tools: «none»', 'error', { unsafe: 'tools: []' }],
      ['tools: «pytest, LS»', 'error', { says: 'List at least one' }],
      ['tools: «Write, pytest»\ndisallowedTools: Write', 'error'],
      ['tools: «mcp__db__query»', 'warning', { says: 'here' }],
    ],
  },
  'renamed-tool': {
    valid: ['tools: Read, Agent, TaskStop'],
    invalid: [
      ['tools: Read, «Task(Explore)»', 'info', { safe: 'tools: Read, Agent(Explore)' }],
      ['disallowedTools: [«KillShell»]', 'info', { safe: 'disallowedTools: [TaskStop]' }],
    ],
  },
  'retired-tool': {
    valid: ['tools: Read, Edit', 'tools: LS', 'disallowedTools: LS'],
    invalid: [
      ['tools: «LS», Glob, Edit, «MultiEdit»', 'warning', { says: 'Remove it', safe: 'tools: Glob, Edit' }],
      ['tools:\n  - Glob\n  - «LS»', 'warning', { safe: 'tools:\n  - Glob' }],
      ['tools: Read, «MultiEdit», «LS»', 'warning', { says: 'lacks', unsafe: 'tools: Read, Edit, Glob' }],
      ['tools: Grep, «NotebookRead», «BashOutput»', 'warning', { unsafe: 'tools: Grep, Read' }],
      ['tools: Read, «MultiEdit»\ndisallowedTools: Edit', 'warning', { says: 'Remove it' }],
      ['tools: «MultiEdit»\nmemory: project', 'warning'],
    ],
  },
  'unknown-agent': {
    valid: [
      'tools: Read, Agent(Explore, reviewer, fork)',
      knowing({ agents: ['planner'] }, 'tools: Read, Agent(planner)'),
      { [AGENT]: agent('tools: Agent(planner)'), '~/.claude/agents/planner.md': agent('', 'planner') },
      inPlugin('tools: Read, Agent(kit:reviewer)'),
    ],
    invalid: [
      ['tools: Read, Agent(«Explorer»)', 'warning', { says: '`Explore`', unsafe: 'tools: Read, Agent(Explore)' }],
      ['tools: Read, Agent(Plan, «nobody»)', 'warning', { says: 'known.agents' }],
      [
        inPlugin('tools: Read, Agent(«reviewer»)'),
        'warning',
        { says: '`kit:reviewer`', unsafe: { 'agents/reviewer.md': agent('tools: Read, Agent(kit:reviewer)') } },
      ],
    ],
  },
  'unknown-mcp-server': {
    valid: [
      withLines('tools: Read, mcp__github__search\nmcpServers: [github]', SERVERS),
      withLines('disallowedTools: mcp__github, mcp__payments', SERVERS),
      'tools: Read, mcp__ide__getDiagnostics',
      'tools: Read, mcp__pg\nmcpServers:\n  - pg:\n      command: pg',
      'tools: Read, mcp__pg\nmcpServers:\n  pg:\n    command: pg',
      knowing({ mcpServers: ['db'] }, 'tools: Read, mcp__db__query'),
    ],
    invalid: [
      ['tools: Read, «mcp__db__query», mcp__db__drop', 'warning', { says: '1 other entry' }],
      [withLines('tools: Read, «mcp__githb__search»', SERVERS), 'warning', { says: '`github`' }],
      [withLines('disallowedTools: «mcp__githb__merge»', SERVERS), 'warning', { says: 'denies nothing' }],
      [withLines('mcpServers: [«githb»]', SERVERS), 'warning', { says: 'skips it' }],
      [
        inPlugin(withLines('tools: Read, «mcp__github»', { '.mcp.json': '{ "github": { "command": "gh-mcp" } }' })),
        'warning',
        { says: 'plugin_kit_github' },
      ],
    ],
  },
  'unknown-tool': {
    valid: [
      'tools: Read, Grpe',
      'tools: Read, mcp_db',
      'tools: pytest',
      knowing({ tools: ['Teleport'] }, 'tools: Read, Teleport'),
    ],
    invalid: [
      ['tools: Read, «pytest»', 'warning', { says: 'through `Bash`' }],
      ['tools: Read, «Teleport»', 'warning', { says: 'known.tools' }],
      ['tools: Read, «Web*»', 'warning', { says: 'Wildcards' }],
      ['tools: Read, «Bash(git»', 'warning', { says: 'parentheses' }],
    ],
  },
  'wildcard-among-tools': {
    valid: ['tools: "*"', 'tools: Read'],
    invalid: [['tools: [Read, "«*»"]', 'warning']],
  },
};
