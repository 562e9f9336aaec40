import { file, header, inPlugin, markOpening, withLines, withSettings } from '../support/rule-table.ts';
import { AGENT, agent } from '../support/run.ts';

const readBy = (readers, input) => ({ ...(typeof input === 'string' ? withLines(input) : input), config: { readers } });
const inCopilot = (input) => readBy(['copilot'], input);
const inCursor = (input) => readBy(['cursor'], input);
const inVsCode = (input) => readBy(['vscode'], input);
const hook = (event, handler = 'type: command\n          command: "true"') =>
  `hooks:\n  ${event}:\n    - hooks:\n        - ${handler}`;
const DESCRIPTION = 'description: Use after a change.';

export default {
  'reader-gains-access': {
    valid: [
      'disallowedTools: Write, Edit, Bash',
      withLines('tools: Read', { '.vscode/settings.json': '{}', '.github/workflows/ci.yml': '' }),
      readBy([], withLines('tools: Read', { '.cursor/rules/a.mdc': '' })),
      readBy(['copilot', 'vscode', 'cursor'], 'tools: Read, Grep, Glob\nreadonly: true'),
      readBy(['copilot', 'vscode', 'cursor'], ''),
      inCopilot('tools: Bash, Grep'),
      inCopilot(inPlugin('disallowedTools: Bash')),
      inVsCode('disallowedTools: Write, Edit, Bash'),
      inCursor({ '.claude/agents/team/reviewer.md': agent('tools: Read') }),
    ],
    invalid: [
      [
        readBy(['copilot', 'cursor'], '«disallowedTools»: Write, Edit, Bash'),
        'error',
        {
          says: 'in Copilot CLI, which ignores `disallowedTools`, and can write files and run commands in Cursor (going by its docs)',
          unsafe: 'tools: Agent, Glob, Grep, Read, Skill, WebFetch, WebSearch\nreadonly: true',
        },
      ],
      [
        withLines('tools: Read, Bash\n«disallowedTools»: Bash', { '.github/copilot-instructions.md': '' }),
        'warning',
        { says: 'run commands in Copilot CLI', unsafe: 'tools: Read' },
      ],
      [
        inCopilot('tools: Read, Edit\n«permissionMode»: plan'),
        'error',
        { says: 'ignores `permissionMode`', unsafe: 'tools: Read\npermissionMode: plan' },
      ],
      [
        inCopilot(withSettings({ permissions: { deny: ['Bash'] } }, '«tools»: Read, Bash')),
        'error',
        { says: 'settings', unsafe: 'tools: Read' },
      ],
      [inCopilot(file(agent('«tools»: Read', 'reviewer', ''))), 'error', { says: 'Write a prompt' }],
      [inCopilot('«tools»: Read, MultiEdit'), 'error', { says: 'entries in `tools` that Claude Code drops' }],
      [inCursor('«tools»: Read\nreadonly: false'), 'error', { unsafe: 'tools: Read\nreadonly: true' }],
      [inCursor('«tools»: Read, Edit'), 'warning', { says: 'run commands in Cursor' }],
    ],
  },
  'reader-loses-access': {
    valid: [
      'tools: Read Grep',
      inCopilot('tools: Read, WebFetch'),
      inCopilot('tools: Read\nmemory: project'),
      inVsCode('tools: Read, Agent'),
      inCursor('tools: Read, Bash\nreadonly: true'),
    ],
    invalid: [
      [
        readBy(['copilot', 'vscode'], 'tools: «Read Grep»'),
        'warning',
        { says: 'in Copilot CLI and VS Code (going by its docs and source)', unsafe: 'tools: Read, Grep' },
      ],
      [inCopilot('tools: «Read, Bash(git diff:*)»'), 'warning', { says: 'cannot run commands' }],
      [inVsCode('tools: «Read, mcp__db__query»'), 'warning', { says: 'cannot use MCP tools' }],
      [inCursor('tools: «Read, Edit»\nreadonly: true'), 'warning', { says: '`readonly` applies' }],
    ],
  },
  'reader-rejects-agent': {
    valid: [
      'skills: simplify',
      inCopilot(hook('Stop')),
      inCopilot(header('name: reviewer')),
      readBy(['vscode', 'cursor'], header('name: reviewer\ndescription: Use when: ready')),
    ],
    invalid: [
      [inCopilot('«skills»: simplify, loop'), 'error', { says: 'a list', safe: 'skills: [simplify, loop]' }],
      [
        inCopilot(header('name: reviewer\n«description: Use when: ready»')),
        'error',
        { says: 'not valid YAML', safe: header('name: reviewer\ndescription: "Use when: ready"') },
      ],
      [inCopilot(hook('«TaskCompleted»')), 'error', { says: 'no hook event `TaskCompleted`' }],
      [withLines('color: red\n«color»: blue', { '.github/instructions/a.md': '' }), 'warning', { says: 'set twice' }],
      [inCopilot({ '.claude/agents/.old/reviewer.md': markOpening(agent()) }), 'error', { says: 'Rename or move' }],
    ],
  },
  'reader-replaces-agent': {
    valid: [
      withLines('', { '.github/agents/tester.md': agent('', 'tester') }),
      withLines('', { '.github/agents/reviewer.md': agent() }),
      withLines('', { '.github/agents/reviewer.md': agent('tools:') }),
      withLines('', { '.cursor/agents': { symlink: '../.claude/agents' } }),
    ],
    invalid: [
      [
        {
          [AGENT]: agent('tools: Read', '«reviewer»'),
          '.github/agents/reviewer.agent.md': agent('tools: [execute]', 'other'),
          '.cursor/agents/any.md': agent('readonly: true'),
        },
        'warning',
        {
          says: 'reviewer.agent.md, which can also run commands, and in Cursor (going by its docs) by .cursor/agents/any.md.',
        },
      ],
    ],
  },
  'foreign-agent': {
    valid: [
      'tools: read, grep, bash',
      'tools: Read, Grep, fetch',
      'tools: Read/Write',
      'tools: Read\nmode: subagent',
      'tools: Read\nreadonly: true',
      inCursor('is_background: true'),
      { ...withLines('tools: search, shell'), config: { known: { tools: ['search', 'shell'] } } },
    ],
    invalid: [
      [
        '«tools»: read, edit, search, shell',
        'error',
        { says: 'written for GitHub Copilot', unsafe: 'tools: Read, Edit, Write, Grep, Glob, Bash' },
      ],
      [
        "model: Claude Sonnet 4.5 (copilot)\n«tools»: ['codebase', 'edit/editFiles', 'runTests', 'github/*']\ntarget: vscode",
        'error',
        {
          says: 'nothing as narrow as `runTests`',
          unsafe: 'model: sonnet\ntools: Read, Grep, Glob, Edit, mcp__github__*',
        },
      ],
      ['«tools»: [problems]', 'error', { unsafe: 'tools: []' }],
      [
        header(
          `${DESCRIPTION}\nmode: subagent\nmodel: openai/gpt-5\n«tools»:\n  write: false\n  bash: false\nsteps: 9`,
        ),
        'error',
        {
          says: 'written for OpenCode',
          unsafe: header(
            `name: reviewer\n${DESCRIPTION}\nmodel: inherit\ntools: Read, Grep, Glob, WebFetch\nmaxTurns: 9`,
          ),
        },
      ],
      [
        '«permission»:\n  edit: ask\n  webfetch: deny\n  bash:\n    "*": deny\n    git diff: allow',
        'error',
        { says: 'ignores its limits', unsafe: 'tools: Read, Grep, Glob, Edit, Write' },
      ],
      [
        '«permissions»:\n  - { action: "*", resource: "*", effect: deny }\n  - { action: read, resource: "*", effect: allow }',
        'error',
        { unsafe: 'tools: Read' },
      ],
      [
        'model: gemini-3-flash\nkind: local\n«tools»:\n  - read_file\n  - glob\n  - mcp_db_query\ntemperature: 0.2',
        'error',
        { says: 'written for Gemini CLI', unsafe: 'model: inherit\ntools: Read, Glob, mcp__db__query' },
      ],
      [
        '«readonly»: true\nis_background: true',
        'error',
        { says: 'written for Cursor', unsafe: 'background: true\ntools: Read, Grep, Glob' },
      ],
      [inCursor('«readonly»: true'), 'error', { unsafe: 'readonly: true\ntools: Read, Grep, Glob' }],
      ['«is_background»: true', 'warning', { unsafe: 'background: true' }],
    ],
  },
};
