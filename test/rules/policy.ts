import { file, header, inPlugin, markOpening, withLines, withSettings } from '../support/rule-table.ts';
import { agent } from '../support/run.ts';

const under = (policy, input) => ({ ...(typeof input === 'string' ? withLines(input) : input), config: { policy } });
const BARE = header('name: a\ndescription: Use it.', '«---»');
const SERVER = '\n      command: db-mcp';

const overriding = (selector) =>
  withLines('', { 'agentlint.json': `{ "overrides": [{ ${selector}, "policy": { "maxTurns": 9 } }] }` });

export default {
  'unused-override': {
    valid: [overriding('"files": [".claude/agents/*.md"]'), overriding('"agents": ["reviewer"]')],
    invalid: [
      [overriding('"files": «["agents/*.md"]»'), 'warning', { says: 'guards nothing' }],
      [overriding('"agents": «["tester"]»'), 'warning', { says: 'is named `tester`' }],
    ],
  },
  'policy-max-turns': {
    valid: ['maxTurns: 999', under({ maxTurns: 30 }, 'maxTurns: 30'), under({ maxTurns: 3 }, 'hooks: []')],
    invalid: [
      [under({ maxTurns: 30 }, 'maxTurns: «31»'), 'error', { says: '31 turns' }],
      [under({ maxTurns: 30 }, 'maxTurns: «many»'), 'error', { says: 'no turn limit' }],
      [under({ maxTurns: 30 }, BARE), 'error', { says: 'no turn limit' }],
    ],
  },
  'policy-model': {
    valid: [
      under({ allowModels: ['haiku'] }, 'model: claude-haiku-4-5'),
      under({ allowModels: ['inherit'] }, 'model: inherit'),
      under({ allowModels: ['gateway/*'] }, 'model: gateway/small'),
    ],
    invalid: [
      [under({ allowModels: ['haiku', 'inherit'] }, 'model: «opus»'), 'error', { says: '`haiku` or `inherit`' }],
      [under({ allowModels: ['haiku'] }, BARE), 'error', { says: 'parent' }],
    ],
  },
  'policy-permission-mode': {
    valid: [
      under({ denyPermissionModes: ['acceptEdits'] }, 'permissionMode: plan'),
      under({ denyPermissionModes: ['plan'] }, inPlugin('permissionMode: plan')),
    ],
    invalid: [
      [under({ denyPermissionModes: ['bypassPermissions'] }, 'permissionMode: «bypassPermissions»'), 'error'],
      [
        under(
          { denyPermissionModes: ['acceptEdits'] },
          { ...withSettings({ permissions: { defaultMode: 'acceptEdits' } }), ...BARE },
        ),
        'error',
      ],
    ],
  },
  'policy-tools': {
    valid: [
      under({ denyTools: ['Bash'], denyAccess: ['write'] }, 'tools: Read'),
      under({ denyTools: ['WebFetch'] }, 'disallowedTools: WebFetch'),
      { ...withLines('tools: mcp__db'), config: { policy: { denyAccess: ['write'] }, serverAccess: { db: ['read'] } } },
      under(
        { denyTools: ['mcp__db__drop'] },
        `tools: Read\ndisallowedTools: mcp__db__drop\nmcpServers:\n  - db:${SERVER}`,
      ),
    ],
    invalid: [
      [
        under({ denyTools: ['Task', 'Web*'] }, 'tools: Read, «Agent», «WebFetch»'),
        'error',
        { says: 'Remove the entry' },
      ],
      [
        under({ denyAccess: ['write', 'network'] }, 'tools: Read, «Bash»'),
        'error',
        { says: 'write files and reach the network through Bash' },
      ],
      [under({ denyAccess: ['write', 'shell'] }, 'tools: «Bash»'), 'error', { says: 'shell access' }],
      [
        under({ denyAccess: ['write'] }, 'tools: «Write», «Agent(a)»'),
        'error',
        { says: ['write access', 'Agent → general-purpose'] },
      ],
      [
        under({ denyAccess: ['shell'] }, 'tools: Read\nhooks: {Stop: [{hooks: [«{type: command, command: x}»]}]}'),
        'error',
        { says: 'its Stop hook' },
      ],
      [under({ denyAccess: ['write'] }, 'tools: «mcp__db»'), 'warning', { says: '`serverAccess`' }],
      [under({ denyAccess: ['shell'] }, 'tools: «Bash(ls)»'), 'error', { says: 'shell access' }],
      [under({ denyAccess: ['network'] }, file(markOpening(agent()))), 'error', { says: 'inherited' }],
      [under({ denyAccess: ['write'] }, 'tools: Read\nmemory: «project»'), 'error', { says: '`memory`' }],
      [under({ denyTools: ['mcp__db__drop'] }, 'tools: Read, «mcp__db»'), 'error', { says: '`mcp__db__drop`' }],
      [
        under({ denyAccess: ['mcp'] }, 'tools: Read\nmcpServers: [«db»]'),
        'error',
        { says: 'wherever it is configured' },
      ],
    ],
  },
};
