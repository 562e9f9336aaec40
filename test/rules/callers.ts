import { inPlugin, MANIFEST, withLines, withPrompt } from '../support/rule-table.ts';
import { AGENT, agent } from '../support/run.ts';

const SKILL = '.claude/skills/job/SKILL.md';
const COMMAND = '.claude/commands/job.md';
const OWN_COMMAND = 'commands/job.md';

const skill = (lines) => `---\ndescription: Runs it.\n${lines}\n---\nDo it.\n`;
const forking = (name, file = SKILL) => ({ [file]: skill(`context: fork\nagent: ${name}`) });
const project = (files) => withLines('', files);
const plugin = (files) => inPlugin(withLines('', files));
const command = (text) => project({ [COMMAND]: `${text}\n` });
const ownCommand = (text) => plugin({ [OWN_COMMAND]: `${text}\n` });
const misnamed = (text) => ({ [AGENT]: agent('', 'critic'), 'CLAUDE.md': `${text}\n` });
const named = (name) => ({ [`.claude/agents/${name}.md`]: agent('', name) });

const SPELLINGS = [
  'subagent_type: NAME',
  'subagent_type: "NAME"',
  "Task(subagent_type='NAME', prompt='x')",
  'Agent(subagent_type=NAME)',
  '```json\n{ "subagent_type": "NAME" }\n```',
  '```\nTask:\n  subagent_type: NAME # the second step\n```',
  '- `subagent_type`: `NAME`',
  '- **subagent_type**: NAME',
  '- **Subagent type:** NAME',
  'Call it with `subagent_type: NAME` now.',
  'Call it with subagent_type "NAME" now.',
  'Set subagent_type to `NAME`.',
  'query({ subagentType: "NAME" })',
  'Ask @agent-NAME.',
  'Ask @agent-NAME: is it sound?',
  'Ask @"NAME (agent)" now.',
  '## Example\n\n```\nTask(subagent_type="NAME")\n```',
  'Über 日本語 subagent_type="NAME"',
];

export default {
  'fork-unknown-agent': {
    valid: [
      project(forking('reviewer')),
      project(forking('Explore')),
      project(forking('""')),
      plugin(forking('kit:reviewer', 'skills/job/SKILL.md')),
      project({ ...forking('far'), config: { known: { agents: ['far'] } } }),
      project({ ...forking('far'), '~/.claude/agents/far.md': agent('', 'far') }),
      project({ '.claude/skills/job/notes.md': skill('context: fork\nagent: nobody') }),
      project({ [SKILL]: skill('context: fork\n# agentlint-disable-next-line fork-unknown-agent\nagent: nobody') }),
    ],
    invalid: [
      [project(forking('«Reviewer»')), 'error', { says: 'every tool', unsafe: forking('reviewer') }],
      [project(forking('"«explore»"', COMMAND)), 'error', { unsafe: forking('"Explore"', COMMAND) }],
      [project(forking('«reviwer»')), 'error', { unsafe: forking('reviewer') }],
      [
        { [AGENT]: agent('', 'critic'), ...forking('«reviewer»') },
        'error',
        { says: 'name of a file', unsafe: forking('critic') },
      ],
      [
        plugin(forking('«reviewer»', OWN_COMMAND)),
        'error',
        { says: 'prefix', unsafe: forking('kit:reviewer', OWN_COMMAND) },
      ],
      [
        { ...plugin(forking('«reviewer»', OWN_COMMAND)), ...named('reviewer') },
        'warning',
        { says: '.claude/agents/reviewer.md', unsafe: forking('kit:reviewer', OWN_COMMAND) },
      ],
      [project(forking('«nobody»')), 'warning', { says: 'known.agents' }],
      [{ [AGENT]: '---\nname: reviewer\n---\n', ...forking('«reviewer»') }, 'warning', { says: 'skips' }],
    ],
  },
  'agent-without-fork': {
    valid: [project(forking('reviewer')), project({ [SKILL]: `${skill('model: haiku')}agent: reviewer\n` })],
    invalid: [
      [project({ [SKILL]: skill('agent: «reviewer»') }), 'warning', { unsafe: forking('reviewer') }],
      [project({ [SKILL]: skill('agent: «Reviewer»') }), 'warning', { unsafe: forking('reviewer') }],
      [project({ [SKILL]: skill('agent: «nobody»') }), 'warning'],
      [project({ [SKILL]: skill('context: Fork\nagent: «reviewer»') }), 'warning'],
    ],
  },
  'call-unknown-agent': {
    valid: [
      ...SPELLINGS.map((text) => ownCommand(text.replace('NAME', 'kit:reviewer'))),
      command('subagent_type: "Re_viewer", subagent_type: "explore", subagent_type: "fork"'),
      command('subagent_type: "<name>"\nsubagent_type: "kit:{role}"\nsubagent_type=ROLE\nsubagent_type: $ARGUMENTS'),
      command(
        'subagent_type: "agent-name"\nsubagent_type: "my-helper"\nsubagent_type: team-{role}\nsubagent_type: string',
      ),
      command('- `subagent_type`: the role that fits\n\nPick a subagent_type to match. Leave by_subagent_type: alone'),
      command('For example, subagent_type="tester".'),
      command('## Examples\n\n```\n# Two at once\nTask(subagent_type="tester")\n```'),
      command('Install @agent-sdk/core, or write to help@agent-desk.com. @agent-[name] and `@agent-tester` are forms.'),
      command('```\n/swarm assign @agent-coder\n```'),
      command('See @agent-notes.md and @agent-os/spec.md, then Task(subagent_type=step.agent).'),
      command('<!-- subagent_type: "tester" -->'),
      ownCommand('Do NOT call it via `Task(subagent_type="reviewer")`.'),
      ownCommand('```\n# Wrong: no prefix\nTask(subagent_type="reviewer")\n```'),
      command('<!-- agentlint-disable-next-line call-unknown-agent -->\n\n```\nTask:\n  subagent_type: tester\n```'),
      command('subagent_type: tester\n\n<!-- agentlint-disable call-unknown-agent -- from another team -->'),
      project({ 'README.md': 'subagent_type: tester\n', '.claude/agents/README.md': 'subagent_type: tester\n' }),
    ],
    invalid: [
      ...SPELLINGS.map((text) => [
        ownCommand(text.replace('NAME', '«reviewer»')),
        'warning',
        { says: 'prefix', safe: { [OWN_COMMAND]: `${text.replace('NAME', 'kit:reviewer')}\n` } },
      ]),
      [
        ownCommand('subagent_type="«kit::reviewer»"'),
        'warning',
        { safe: { [OWN_COMMAND]: 'subagent_type="kit:reviewer"\n' } },
      ],
      [
        command('Ask @agent-«Reviewer» now.'),
        'warning',
        { says: 'attaches no', unsafe: { [COMMAND]: 'Ask @agent-reviewer now.\n' } },
      ],
      [command('subagent_type: «tester»'), 'warning', { says: '"not found"' }],
      [command('subagent_type: "«審査»"'), 'warning'],
      [command('If it is not clean, use subagent_type="«tester»".'), 'warning'],
      [command('```\n<!-- agentlint-disable -->\n```\nsubagent_type: «tester»'), 'warning'],
      [command('<!-- agentlint-disable-next-line -->\nsubagent_type: one\nsubagent_type: «two»'), 'warning'],
      [{ ...named('a-b'), ...named('a_b'), [COMMAND]: 'subagent_type: «Ab»\n' }, 'warning', { says: 'refuses' }],
      [project({ 'web/CLAUDE.md': 'subagent_type: «tester»\n' }), 'warning'],
      [project({ '.claude/rules/tests.md': 'subagent_type: «tester»\n' }), 'warning'],
      [withPrompt('Ask @agent-«tester».'), 'warning'],
      [
        plugin({ 'agents/explore.md': agent('', 'explore'), [OWN_COMMAND]: 'subagent_type: «explore»\n' }),
        'warning',
        { says: 'built-in `Explore`', unsafe: { [OWN_COMMAND]: 'subagent_type: kit:explore\n' } },
      ],
    ],
  },
  'called-by-file-name': {
    valid: [
      misnamed('Use the critic agent. A reviewer agent reads; use the other agent.'),
      misnamed('Do not use the reviewer agent.'),
      { ...misnamed('Use the reviewer agent.'), '.claude/agents/second.md': agent() },
      ownCommand('Use the reviewer agent.'),
    ],
    invalid: ['Use the NAME agent.', 'Delegate to the `NAME` subagent.', 'Then launch agent **NAME**.'].map((text) => [
      misnamed(text.replace('NAME', '«reviewer»')),
      'warning',
      { says: '`critic`', unsafe: { 'CLAUDE.md': `${text.replace('NAME', 'critic')}\n` } },
    ]),
  },
  'unreadable-caller': {
    valid: [
      plugin({ 'hooks/hooks.json': '{}' }),
      project({ [COMMAND]: '' }),
      { ...plugin({}), [MANIFEST]: '{ "name": "kit", "commands": ["./gone.md"] }' },
    ],
    invalid: [
      [plugin({ 'hooks/hooks.json': '{ "hooks": {}«,» }' }), 'warning', { says: 'trailing comma' }],
      [project({ [COMMAND]: Buffer.from('\ufeffGo.', 'utf16le') }), 'warning', { says: 'UTF-16', on: COMMAND }],
      [project({ [COMMAND]: 'x'.repeat(2 ** 20 + 1) }), 'warning', { says: '1 MiB', on: COMMAND }],
    ],
  },
};
