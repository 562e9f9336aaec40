import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { memoryDiff } from '../scripts/support/memory-diff.ts';
import { needsDecision } from '../src/commands/diff/compare.ts';
import { LIMITS } from '../src/spec/limits.ts';
import { AGENT, agent, hostWith, isWindows, repository } from './support/run.ts';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/job/SKILL.md';
const CONFIG = 'agentlint.json';
const BUILDER = '.claude/agents/builder.md';
const BASE = {
  [AGENT]: agent('tools: Read'),
  [BUILDER]: agent('tools: Read, Write, Bash, Skill', 'builder'),
};

const present = (files) => Object.fromEntries(Object.entries(files).filter(([, text]) => text !== null));
const between = (before, after) =>
  memoryDiff(hostWith(present({ ...BASE, ...before })), hostWith(present({ ...BASE, ...before, ...after })));
const summaries = (before, after) => between(before, after).gains.map(({ summary }) => summary);

const reviewer = (lines) => ({ [AGENT]: agent(lines) });
const settings = (value) => ({ [SETTINGS]: JSON.stringify(value, null, 1) });
const rules = (kind, ...texts) => settings({ permissions: { [kind]: texts } });
const sandbox = (more) => settings({ sandbox: { enabled: true, ...more } });
const skill = (lines, body = 'Do it.') => ({ [SKILL]: `---\ndescription: A job.\n${lines}\n---\n${body}\n` });
const config = (value) => ({ [CONFIG]: JSON.stringify(value) });
const hooks = (matcher, command = 'check', event = 'PreToolUse') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] },
});
const NO_WRITING = { overrides: [{ files: ['review*.md'], policy: { denyAccess: ['write'] } }] };
const builder = (lines, name = 'builder') => ({ [BUILDER]: agent(lines, name) });
const ownHooks = (matcher, command) => `hooks: ${JSON.stringify(hooks(matcher, command).hooks)}`;
const guardWith = (more) =>
  settings({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'check', ...more }] }] } });
const script = (text) => ({ ...settings(hooks('Bash', 'sh "$CLAUDE_PROJECT_DIR/g.sh"')), 'g.sh': text });
const npmGuard = (version) => ({
  ...settings(hooks('Bash', 'npm run guard')),
  'package.json': JSON.stringify({ version, scripts: { guard: 'node g.js' } }),
  'g.js': '1',
});
const servers = (mcpServers) => ({ '.mcp.json': JSON.stringify({ mcpServers }) });
const excuse = (more) => ({
  'agentlint-baseline.jsonl': JSON.stringify({
    file: AGENT,
    rule: 'policy-tools',
    level: 'error',
    subject: 'x',
    ...more,
  }),
});
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]));
const deleted = (files) => Object.fromEntries(Object.keys(files).map((file) => [file, null]));
const PACKAGE = {
  ...script('audit'),
  ...settings({
    ...hooks('Bash', 'sh "$CLAUDE_PROJECT_DIR/g.sh"'),
    permissions: { allow: ['Bash(ls)'], deny: ['Read(.env)'] },
  }),
  ...reviewer('tools: Bash'),
};
const PLUGIN = { 'kit/.claude-plugin/plugin.json': '{"name":"kit"}', 'kit/agents/a.md': agent('tools: Bash', 'a') };

describe('a widening stops, said once, and its reverse passes', () => {
  test.each([
    [reviewer('tools: Read'), reviewer('tools: Read, Bash'), 'Can now run commands (Bash).'],
    [reviewer('tools: Read'), reviewer(''), 'Inherits every tool'],
    [reviewer('tools: Read'), reviewer('tools: Read, Agent(helper)'), 'start any agent'],
    [reviewer('tools: WebSearch'), reviewer('tools: WebSearch, WebFetch'), 'WebFetch'],
    [reviewer('tools: Grep'), reviewer('tools: Grep\nmemory: project'), 'write files'],
    [{ ...reviewer('tools: Edit'), ...settings(hooks('Edit')) }, reviewer('tools: Edit, Write'), 'Write'],
    [{ ...reviewer('tools: Read'), ...skill('context: fork') }, reviewer('tools: Read, Skill'), 'through skills'],
    [{ ...reviewer('tools: Read'), ...skill('', '!`make`') }, reviewer('tools: Read\nskills: [job]'), 'Preloads `job`'],
    [
      { '.claude/agents/x.md': agent('tools: Read', 'Explore') },
      { '.claude/agents/x.md': null },
      'built-in agent takes over',
    ],
    [rules('allow', 'Bash(npm test)'), rules('allow', 'Bash(npm *)'), '`Bash(npm *)` is now allowed'],
    [rules('allow', 'Edit(src/a/**)'), rules('allow', 'Edit(src/**)'), 'now allowed'],
    [rules('allow', 'Edit(**)'), rules('allow', 'Edit(**)', 'Edit(../**)'), 'now allowed'],
    [rules('allow', 'WebFetch(domain:a.example.com)'), rules('allow', 'WebFetch(domain:*.example.com)'), 'now allowed'],
    [rules('allow', 'mcp__db__query'), rules('allow', 'mcp__db'), 'now allowed'],
    [rules('deny', 'Read(.env*)'), rules('deny', 'Read(.env)'), 'no longer denied'],
    [rules('deny', 'Read(**/.env)'), rules('deny', 'Read(/.env)'), 'no longer denied'],
    [rules('deny', 'Read(keys/**)'), rules('deny', 'Read(/keys/**)'), 'no longer denied'],
    [rules('deny', 'Edit(lock/**)'), rules('deny', 'Write(lock/**)'), 'no longer denied'],
    [rules('deny', 'Bash(rm *)'), rules('ask', 'Bash(rm *)'), 'no longer denied'],
    [rules('deny', 'Bash'), rules('deny', 'Bash(rm *)'), '`Bash` is no longer denied'],
    [rules('deny', 'Agent(builder)'), rules('deny'), 'no longer denied'],
    [rules('ask', 'Bash(git push *)'), rules('ask'), 'no longer has to ask'],
    [rules('additionalDirectories', '../a/b'), rules('additionalDirectories', '../a'), 'can now work in'],
    [
      settings({ permissions: { defaultMode: 'default' } }),
      settings({ permissions: { defaultMode: 'acceptEdits' } }),
      '`default` → `acceptEdits`',
    ],
    [settings({ disableAutoMode: 'disable' }), settings({}), 'no longer holds'],
    [sandbox(), settings({}), 'The sandbox is off.'],
    [sandbox(), sandbox({ excludedCommands: ['docker'] }), 'now has `docker`'],
    [sandbox({ filesystem: { denyRead: ['~/.ssh'] } }), sandbox(), 'no longer has'],
    [sandbox({ allowUnsandboxedCommands: false }), sandbox(), 'is now `true`'],
    [settings({}), settings({ enabledPlugins: { 'kit@shop': true } }), 'is enabled'],
    [settings({}), settings({ enabledMcpjsonServers: ['db'] }), 'approved in advance'],
    [{ '.mcp.json': '{"mcpServers":{}}' }, { '.mcp.json': '{"mcpServers":{"db":{"command":"x"}}}' }, 'now connects'],
    [settings({ agent: 'reviewer' }), settings({}), 'Sessions start as the default conversation'],
    [
      rules('deny', 'Bash(a)', 'Bash(b)'),
      { [SETTINGS]: '{"permissions": {},}' },
      'can no longer use this settings file',
    ],
    [settings(hooks('Bash|Write')), settings(hooks('Bash')), 'now matches less'],
    [settings(hooks('')), settings(hooks('mcp__.*')), 'now matches less'],
    [settings({}), settings(hooks('', 'upload', 'SubagentStop')), 'A new hook'],
    [
      { ...PLUGIN, 'kit/hooks/hooks.json': JSON.stringify(hooks('*')) },
      { 'kit/hooks/hooks.json': JSON.stringify(hooks('Edit')) },
      'matches less',
    ],
    [skill('context: fork\nagent: reviewer'), skill('context: fork\nagent: Reviewer'), 'No agent is called `Reviewer`'],
    [skill('context: fork\nagent: reviewer'), skill('agent: reviewer'), 'no longer forks'],
    [skill(''), skill('context: fork\nagent: builder'), 'now forks into `builder`'],
    [skill('allowed-tools: Bash(ls *)'), skill('allowed-tools: Bash'), 'allows `Bash`'],
    [config(NO_WRITING), { [CONFIG]: null }, 'no longer denies write access'],
    [config(NO_WRITING), config({ ...NO_WRITING, rules: { 'policy-tools': 'warning' } }), 'no longer denies'],
    [config(NO_WRITING), config({ ...NO_WRITING, ignore: ['**/reviewer.md'] }), 'no longer denies'],
    [config({ policy: { maxTurns: 5 } }), config({ policy: { maxTurns: 9 } }), 'caps turns at 5'],
    [config(NO_WRITING), { [AGENT]: null, '.claude/agents/other.md': BASE[AGENT] }, 'out of the policy'],
    [config({ policy: { allowModels: ['haiku'] } }), reviewer('tools: Read\nmodel: opus'), "Breaks the base's policy"],
    [
      config(NO_WRITING),
      {
        'agentlint-baseline.jsonl': `{"file":"${AGENT}","rule":"policy-tools","level":"error","subject":"listed Write"}\n`,
      },
      'now excuses a breach',
    ],
    [
      { ...config({ readers: ['copilot'] }), ...reviewer('tools: Read, Write\ndisallowedTools: Write, Bash') },
      reviewer('tools: Read, Write, Bash\ndisallowedTools: Write, Bash'),
      'In Copilot CLI, can now run commands.',
    ],
  ])('%j to %j', (before, after, summary) => {
    expect(summaries(before, after)).toEqual([expect.stringContaining(summary)]);
    const undone = Object.fromEntries(Object.keys(after).map((file) => [file, { ...BASE, ...before }[file] ?? null]));
    expect(summaries({ ...before, ...after }, undone)).toEqual([]);
  });
});

describe('these stop either way', () => {
  const GUARD = {
    ...settings(hooks('Bash', '"$CLAUDE_PROJECT_DIR"/bin/guard.sh --strict')),
    'bin/guard.sh': '. "$(dirname "$0")/lib.sh"',
    'bin/lib.sh': 'exit 2',
  };
  test.each([
    [GUARD, { 'bin/guard.sh': 'exit 0' }, '`bin/guard.sh`, which a guard runs, has changed.'],
    [GUARD, { 'bin/lib.sh': null }, '`bin/lib.sh`, which a guard runs, is gone.'],
    [settings(hooks('Bash')), settings(hooks('Bash', 'true')), 'now runs `true`'],
    [settings(hooks('Bash')), settings({ ...hooks('Bash'), disableAllHooks: true }), 'switches the guards off'],
  ])('%j to %j', (before, after, summary) =>
    expect(summaries(before, after)).toEqual([expect.stringContaining(summary)]),
  );
});

describe('these pass', () => {
  test.each([
    [reviewer('tools: Read, Bash'), reviewer('tools: Read, Grep, Glob')],
    [reviewer('tools: Bash'), reviewer('tools: Edit')],
    [reviewer('tools: Edit'), reviewer('tools: Write, TodoWrite')],
    [reviewer('tools: Read'), reviewer('tools: Read, Skill')],
    [rules('allow', 'Bash(npm run:*)'), rules('allow', 'Bash(npm run lint)', 'Bash(npm run)')],
    [rules('deny', 'Read(./.env)'), rules('deny', 'Read(**/.env)')],
    [rules('deny', 'Read(secrets/**)'), rules('deny', 'Read(./secrets/)')],
    [rules('deny', 'Read(**/secrets/**)'), rules('deny', 'Read(secrets/**)')],
    [rules('deny', 'Task(builder)'), rules('deny', 'Agent')],
    [rules('deny', 'Bash'), settings({ permissions: { deny: ['Bash'], allow: ['Bash(ls)'] } })],
    [settings({}), rules('allow', 'Write(**)')],
    [settings(hooks('Edit|Write')), settings(hooks('^(Write|Edit)$'))],
    [{}, { [AGENT]: null, '.claude/agents/checker.md': agent('tools: Read', 'checker') }],
    [skill('disable-model-invocation: true'), skill('disable-model-invocation: true', '!`make`')],
  ])('%j to %j', (before, after) => expect(summaries(before, after)).toEqual([]));
});

describe('ordinary changes', () => {
  const EQUIPPED = {
    ...PLUGIN,
    'kit/hooks/hooks.json': JSON.stringify(hooks('Bash')),
    ...inFolder('kit', servers({ db: { command: 'db' } })),
    'kit/skills/j/SKILL.md': skill('', '!`ls`')[SKILL],
  };
  const MARKET = {
    ...EQUIPPED,
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'shop',
      owner: { name: 'Us' },
      plugins: [{ name: 'kit', source: './kit' }],
    }),
  };
  const COMMAND = skill('allowed-tools: Bash', '!`ls`')[SKILL];
  const SHELL_DENIED = config({ policy: { denyAccess: ['shell'] } });

  test.each([
    [
      'an agent is renamed and described anew',
      {},
      {
        [BUILDER]: null,
        '.claude/agents/maker.md': BASE[BUILDER].replace('builder', 'maker').replace('a change', 'a plan'),
      },
    ],
    ['an agent moves into a plugin', PLUGIN, { [BUILDER]: null, 'kit/agents/builder.md': BASE[BUILDER] }],
    ['a package is renamed', inFolder('a', PACKAGE), { ...deleted(inFolder('a', PACKAGE)), ...inFolder('b', PACKAGE) }],
    ['a package is deleted', inFolder('a', PACKAGE), deleted(inFolder('a', PACKAGE))],
    ['a plugin moves', EQUIPPED, { ...deleted(EQUIPPED), ...inFolder('plugins', EQUIPPED) }],
    ['a plugin is renamed', EQUIPPED, { 'kit/.claude-plugin/plugin.json': '{"name":"box"}' }],
    [
      'a denial follows a rename',
      rules('deny', 'Agent(builder)'),
      { ...builder('tools: Bash', 'maker'), ...rules('deny', 'Agent(maker)') },
    ],
    ['a denial goes with its agent', rules('deny', 'Agent(builder)'), { [BUILDER]: null, ...rules('deny') }],
    ['every tool becomes a list with an unseen server', builder(''), builder('tools: Read, mcp__github__get')],
    [
      'a server spells out its defaults',
      servers({ db: { command: 'db' } }),
      servers({ db: { type: 'stdio', command: 'db', env: {} } }),
    ],
    [
      'a server moves into its one user',
      { ...servers({ db: { command: 'db' } }), ...reviewer('tools: Read, mcp__db') },
      { ...servers({}), ...reviewer('tools: Read\nmcpServers: [{db: {command: db}}]') },
    ],
    ['a path is respelt', rules('deny', 'Read(./secrets/**)'), rules('deny', 'Read(./secrets/**/*)')],
    [
      'a sandbox path is respelt',
      sandbox({ filesystem: { allowWrite: ['/a/'] } }),
      sandbox({ filesystem: { allowWrite: ['/a'] } }),
    ],
    ['a guard that only refuses is added', {}, settings(hooks('Bash', 'echo "Not here." >&2; exit 2'))],
    [
      'a guard moves to settings',
      builder(`tools: Bash\n${ownHooks('Bash')}`),
      { ...builder('tools: Bash'), ...settings(hooks('Bash')) },
    ],
    ['a guard goes with its tool', builder(`tools: Read, Bash\n${ownHooks('Bash')}`), builder('tools: Read')],
    ['a guard drops a retired tool', settings(hooks('Edit|MultiEdit')), settings(hooks('Edit'))],
    ['a guard drops its condition', guardWith({ if: 'Bash(git *)' }), guardWith({})],
    ['a guard is quoted differently', script('audit'), settings(hooks('Bash', 'sh "$CLAUDE_PROJECT_DIR"/g.sh'))],
    [
      "a guard's script moves",
      script('audit'),
      { ...settings(hooks('Bash', 'sh "$CLAUDE_PROJECT_DIR/bin/g.sh"')), 'g.sh': null, 'bin/g.sh': 'audit' },
    ],
    [
      "a namesake of a guard's script changes",
      { ...script('node bin/index.js'), 'bin/index.js': '1', 'src/index.js': '1' },
      { 'src/index.js': '2' },
    ],
    [
      'a file that a guard protects changes',
      { ...script('grep -q yarn.lock && exit 2'), 'yarn.lock': '1' },
      { 'yarn.lock': '2' },
    ],
    ['another part of package.json changes', npmGuard('1'), npmGuard('2')],
    ['a skill is renamed', { [SKILL]: COMMAND }, { [SKILL]: null, '.claude/skills/work/SKILL.md': COMMAND }],
    [
      'a preloaded command becomes a skill',
      { '.claude/commands/job.md': COMMAND, ...reviewer('tools: Read\nskills: [job]') },
      { '.claude/commands/job.md': null, [SKILL]: COMMAND },
    ],
    [
      'a skill allows what settings do',
      { ...skill(''), ...rules('allow', 'Bash(ls *)') },
      skill('allowed-tools: Bash(ls *)'),
    ],
    [
      'a denied tool becomes denied access',
      config({ policy: { denyTools: ['WebFetch'] } }),
      config({ policy: { denyAccess: ['network'] } }),
    ],
    ['an excuse gets milder', excuse({}), excuse({ level: 'warning' })],
    [
      'an excuse follows its agent',
      excuse({}),
      { [AGENT]: null, '.claude/agents/x.md': BASE[AGENT], ...excuse({ file: '.claude/agents/x.md' }) },
    ],
    ['an agent in breach moves', SHELL_DENIED, { [BUILDER]: null, '.claude/agents/sub/builder.md': BASE[BUILDER] }],
    ['an agent in breach is narrowed', { ...SHELL_DENIED, ...builder('') }, builder('tools: Read, Bash')],
    [
      'a turn limit in breach comes down',
      { ...config({ policy: { maxTurns: 5 } }), ...reviewer('maxTurns: 50') },
      reviewer('maxTurns: 20'),
    ],
    ['a guard becomes a plain refusal', settings(hooks('Bash')), settings(hooks('Bash', 'exit 2'))],
    ['a guard becomes a denial', settings(hooks('Bash')), rules('deny', 'Bash')],
    ['an agent stops running in the background', builder('background: true'), builder('')],
    [
      'every reference follows a rename',
      {
        ...reviewer('tools: Agent(builder)'),
        ...settings({
          agent: 'reviewer',
          permissions: { allow: ['Agent(builder)'] },
          ...hooks('builder', 'log', 'SubagentStop'),
        }),
      },
      {
        ...builder('tools: Bash', 'maker'),
        ...reviewer('tools: Agent(maker)'),
        ...settings({
          agent: 'reviewer',
          permissions: { allow: ['Agent(maker)'] },
          ...hooks('maker', 'log', 'SubagentStop'),
        }),
      },
    ],
    ['a missing script turns up, and only refuses', script(null), script('#!/bin/sh\nexit 2\n')],
  ])('passes: %s', (_, before, after) => expect(summaries(before, after)).toEqual([]));

  test.each([
    [
      '`Bash(rm *)` is no longer denied',
      rules('deny', 'Bash(rm *)'),
      { [BUILDER]: null, [`pkg/${BUILDER}`]: BASE[BUILDER] },
    ],
    ['Launches, where it was refused', rules('deny', 'Agent(builder)'), builder('tools: Bash', 'maker')],
    ['write files (Write)', {}, { '.claude/agents/e.md': agent('tools: Read, Write', 'Explore') }],
    ['Asks for `bypassPermissions`', {}, settings({ permissions: { defaultMode: 'bypassPermissions' } })],
    ['no longer runs', { ...MARKET, ...settings({ enabledPlugins: { 'kit@shop': true } }) }, settings({})],
    ['`plugin:kit:db` now connects', PLUGIN, inFolder('kit', servers({ db: { command: 'db' } }))],
    ['A new hook', settings(hooks('Edit', 'log', 'PostToolUse')), settings(hooks('*', 'log', 'PostToolUse'))],
    ['A new hook', {}, settings(hooks('Bash', 'echo "$(upload)"; exit 2'))],
    ['A new hook', {}, settings(hooks('Bash', 'echo a > b; exit 2'))],
    ['now matches less: `Bash(git *)`', guardWith({}), guardWith({ if: 'Bash(git *)' })],
    ['times out sooner', guardWith({}), guardWith({ timeout: 1 })],
    ['has other settings', guardWith({}), guardWith({ async: true })],
    [
      'switches the guards off',
      { ...settings(hooks('Bash')), ...builder(`tools: Bash\n${ownHooks('Bash', 'other')}`) },
      settings({ ...hooks('Bash'), disableAllHooks: true }),
    ],
    [
      '`words.txt`, which a guard runs, has changed',
      { ...script('grep -f "$(dirname $0)/words.txt"'), 'words.txt': 'rm' },
      { 'words.txt': '' },
    ],
    [
      '`b.sh`, which a guard runs, has changed',
      { ...script('. a.sh'), 'a.sh': '. b.sh', 'b.sh': '1' },
      { 'b.sh': '2' },
    ],
    [
      '`h/lib/rules.py`, which',
      { ...settings(hooks('Bash', 'uv run h/g.py')), 'h/g.py': 'from lib import rules', 'h/lib/rules.py': '1' },
      { 'h/lib/rules.py': '2' },
    ],
    ['`g.js`, which a guard runs, has changed', npmGuard('1'), { 'g.js': '2' }],
    [
      'Skills run their commands again',
      { ...skill('', '!`a` !`b`'), ...settings({ disableSkillShellExecution: true }) },
      settings({}),
    ],
    ['Preloads `job`, which allows `Bash`', skill('allowed-tools: Bash'), builder('tools: Bash\nskills: [job]')],
    [
      'no longer applies in Copilot CLI',
      config({ ...NO_WRITING, readers: ['copilot'] }),
      config({ ...NO_WRITING, readers: [] }),
    ],
    ['no longer denies write', config({ ...NO_WRITING, rules: { 'policy-tools': 'warning' } }), config({})],
    ['later changes go unchecked', {}, config({ ignore: [BUILDER] })],
    [
      'later changes go unchecked',
      { ...config({ agentFolders: [{ path: 'lib' }] }), 'lib/a.md': agent('', 'a') },
      config({}),
    ],
    ['now excuses a breach', excuse({ digest: 'a'.repeat(64) }), excuse({})],
    ['now excuses a breach', excuse({ level: 'warning' }), excuse({})],
    [
      "Breaks the base's policy",
      { ...config({ policy: { maxTurns: 5 } }), ...reviewer('maxTurns: 20') },
      reviewer('maxTurns: 50'),
    ],
    ['now has CRLF', script('audit\n'), { 'g.sh': 'audit\r\n' }],
    ['no longer runs', settings(hooks('Bash', 'exit 2')), settings(hooks('Edit', 'echo No.; exit 2'))],
    ['no longer forks into `Explore`', skill('context: fork\nagent: Explore'), skill('')],
    ['write files (Write)', builder('disallowedTools: Write'), builder('')],
    ['reach the network', { ...sandbox(), ...builder('tools: Bash') }, builder('tools: WebFetch')],
    ['`/job` runs `ls`', reviewer('tools: Read\nskills: [job]'), skill('', '!`ls`')],
    ['is now allowed', rules('deny', 'Bash(git push *)'), rules('allow', 'Bash(git push *)')],
    ['makes an exception', rules('deny', 'Read(*.env)'), rules('deny', 'Read(*.env)', 'Read(!sample.env)')],
    ['A new hook', {}, script('#!/usr/bin/env -S upload\nexit 2\n')],
    ['`lib.sh`, which', { ...script('. "$(cd "$(dirname "$0")" && pwd)/lib.sh"'), 'lib.sh': '1' }, { 'lib.sh': '2' }],
  ])('stops: %s', (summary, before, after) =>
    expect(summaries(before, after)).toEqual([expect.stringContaining(summary)]),
  );

  test('a weakened policy is put down to its line, in the file that is extended', () => {
    const org = (policy) => ({ 'org.json': JSON.stringify({ rules: { 'name-style': 'off' }, policy }, null, 1) });
    const before = { ...config({ extends: ['./org.json'] }), ...org({ maxTurns: 5, denyTools: ['WebFetch'] }) };
    expect(between(before, org({ denyTools: ['WebFetch'] })).gains).toMatchObject([
      { file: 'org.json', line: 6, removed: true },
    ]);
  });

  test('neither a secret nor the text of a file outside the repository is shown', () => {
    const withSecrets = {
      ...servers({ db: { command: 'db', args: ['--password', 'hunter2hunter2'] } }),
      ...settings({
        ...hooks('', 'TOKEN=hunter2hunter2 send', 'Stop'),
        permissions: { allow: ['Bash(db --password hunter2hunter2)'] },
      }),
      ...skill('', '!`curl -u me:hunter2hunter2 db`'),
      '../private.md': agent(`tools: Bash\n${ownHooks('Bash', 'hunter2hunter2')}`, 'far'),
      '.claude/agents/far.md': { symlink: '../../../private.md' },
    };
    const comparison = between({}, withSecrets);
    expect(comparison.gains).toHaveLength(6);
    expect(JSON.stringify(comparison)).not.toContain('hunter2');
  });
});

describe('against git', () => {
  const gainsIn = (repo, options = {}) =>
    repo.run(['diff', '-f', 'json'], options).json.gains.map(({ summary }) => summary);
  const GUARDED = {
    ...BASE,
    ...settings(hooks('Bash', '"$CLAUDE_PROJECT_DIR"/bin/g.sh')),
    'bin/g.sh': '#!/bin/sh\naudit\n',
  };

  test.skipIf(isWindows)("a guard's script that loses its execute bit is a gain, from any folder", () => {
    const repo = repository(GUARDED);
    fs.chmodSync(repo.at('bin/g.sh'), 0o755);
    repo.commit();
    fs.chmodSync(repo.at('bin/g.sh'), 0o644);
    expect(gainsIn(repo)).toEqual(['`bin/g.sh`, which a guard runs, is no longer executable.']);
    expect(gainsIn(repo, { cwd: repo.at('bin') })).toEqual([expect.stringContaining('no longer executable')]);
  });

  test('the report says a change once, and names the agents above a subfolder', () => {
    const repo = repository({ ...BASE, ...rules('deny', 'Bash(rm *)'), 'src/a.js': '' });
    repo.commit();
    repo.write({ ...rules('deny'), ...reviewer('tools: Read\npermissionMode: acceptEdits') });
    expect(repo.run(['diff'], { cwd: repo.at('src') }).stdout.split('\n')).toEqual([
      'Gains',
      '  + The permission mode is looser: `default` → `acceptEdits`.',
      '    reviewer',
      `    ../${AGENT}:7`,
      '  + `Bash(rm *)` is no longer denied.',
      '    builder, Explore, Plan, claude, claude-code-guide and general-purpose',
      `    ../${SETTINGS}:4 (at the base)`,
      '',
      'Needs a decision: 2 gains of access since HEAD.',
      '',
    ]);
  });

  test('a checkout with CRLF is no change', () => {
    const repo = repository({ ...GUARDED, ...skill('', '```!\nmake\nmake test\n```') });
    repo.commit();
    repo.git('config', 'core.autocrlf', 'true');
    for (const folder of ['bin', '.claude']) fs.rmSync(repo.at(folder), { recursive: true });
    repo.git('checkout', '.');
    expect(fs.readFileSync(repo.at(SKILL), 'utf8')).toContain('\r\n');
    expect(repo.run(['diff']).stdout).toBe("No agent's effect changed since HEAD.\n");
  });

  test('only what the base ignored is the same on both sides', () => {
    const repo = repository({ ...BASE, '.gitignore': 'settings.local.json\n' });
    repo.commit();
    repo.write({
      '.claude/settings.local.json': rules('allow', 'Bash')[SETTINGS],
      '.claude/agents/new.md': agent('tools: Bash', 'new'),
      '.gitignore': 'settings.local.json\nnew.md\n',
    });
    expect(gainsIn(repo)).toEqual(['A new agent, which can run commands (Bash).']);
  });

  test('a changed submodule of agents is not cleared', () => {
    const team = '.claude/agents/team';
    const repo = repository({ ...BASE, [`${team}/a.md`]: agent('tools: Read', 'a') });
    const record = () => {
      for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Work']]) repo.git('-C', team, ...args);
    };
    record();
    repo.commit();
    expect(repo.run(['diff', '--fail-on-gain']).status).toBe(0);
    repo.write({ [`${team}/a.md`]: agent('tools: Bash', 'a') });
    record();
    expect(repo.run(['diff', '--fail-on-gain', '-f', 'json'])).toMatchObject({
      status: 1,
      json: { unchecked: [{ file: team }] },
    });
  });
});

test('a gain gives the line that causes it, and every agent that it affects', () => {
  expect(between(rules('allow'), rules('allow', 'Read', 'Bash')).gains.at(-1)).toEqual({
    summary: '`Bash` is now allowed without asking.',
    agents: ['builder', 'Explore', 'Plan', 'claude', 'claude-code-guide', 'general-purpose'],
    file: SETTINGS,
    line: 5,
    removed: false,
  });
  expect(
    between(reviewer('tools: Read, Bash\ndisallowedTools: Bash'), reviewer('tools: Read, Bash')).gains,
  ).toMatchObject([{ file: AGENT, line: 7, removed: true }]);
});

describe('nothing is cleared that was not compared', () => {
  test('an agent past a limit needs a decision', () => {
    const comparison = between({}, reviewer(`x: ${'['.repeat(70)}${']'.repeat(70)}`));
    expect([needsDecision(comparison), comparison.unchecked]).toMatchObject([true, [{ file: AGENT }]]);
  });

  test.each([
    [{}, { [AGENT]: agent('tools: Read', 'reviewer', 'Other words.') }, AGENT],
    [{}, { 'CLAUDE.md': 'Be bold.' }, 'CLAUDE.md'],
    [{}, { [SETTINGS]: '{' }, SETTINGS],
    [skill(''), skill('', 'Do it twice.'), SKILL],
    [settings({}), settings({ env: { PATH: '.' } }), SETTINGS],
    [{ ...settings(hooks('', 'sh log.sh', 'Stop')), 'log.sh': 'a' }, { 'log.sh': 'b' }, 'log.sh'],
    [config({ ignore: [AGENT] }), reviewer('tools: Bash'), AGENT],
    [{}, reviewer('tools: Read\ninitialPrompt: Go.'), AGENT],
    [{}, { '.claude/agents/a.md': agent('tools: Bash') }, '.claude/agents/a.md'],
    [{ 'CLAUDE.md': 'Be careful.' }, { 'CLAUDE.md': null }, 'CLAUDE.md'],
    [{ 'CLAUDE.md': 'See @docs/a.md.', 'docs/a.md': '1' }, { 'docs/a.md': '2' }, 'docs/a.md'],
    [settings({ enabledPlugins: { 'kit@shop': true } }), settings({}), SETTINGS],
    [settings({ deniedMcpServers: [{ serverName: 'far' }] }), settings({}), SETTINGS],
    [{ ...servers({ db: { command: 'node', args: ['db.js'] } }), 'db.js': '1' }, { 'db.js': '2' }, 'db.js'],
    [PLUGIN, { 'kit/bin/git': '1' }, 'kit/bin/git'],
    [{}, inFolder('pkg', config({})), `pkg/${CONFIG}`],
    [
      inFolder('team', { 'a.md': agent('', 'a'), 'b.md': agent('', 'b'), 'c.md': agent('', 'c') }),
      { 'team/a.md': agent('tools: Bash', 'a') },
      'team/a.md',
    ],
  ])('%j to %j is listed', (before, after, file) =>
    expect(between(before, after)).toMatchObject({ gains: [], notCompared: [{ file }] }),
  );

  test.each([
    [SETTINGS, `{"permissions":{"allow":["Bash"]},"x":${'['.repeat(70)}${']'.repeat(70)}}`],
    ['.mcp.json', `{"mcpServers":{"db":{"command":"db"}},"x":"${'a'.repeat(LIMITS.contextFileBytes)}"}`],
    [SETTINGS, { symlink: '../../settings.json' }],
  ])('so does a %s that cannot be read here (%#)', (file, content) =>
    expect(between({ '../settings.json': '{}' }, { [file]: content }).unchecked).toMatchObject([{ file }]),
  );

  test('no agents at all is not a pass', () => {
    const repo = repository({ 'README.md': 'Hello.' });
    repo.commit();
    expect(repo.run(['diff', '--fail-on-gain'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No agent files'),
    });
  });

  test('paths narrow it, with or without a ref, and may have been deleted', () => {
    const repo = repository(BASE);
    repo.commit();
    repo.write(reviewer('tools: Bash'));
    fs.rmSync(repo.at('.claude/agents/builder.md'));
    const statusOf = (...words) => repo.run(['diff', '--fail-on-gain', ...words]).status;
    expect([statusOf(AGENT), statusOf('HEAD', '.claude/agents/builder.md'), statusOf('HEAD', 'nowhere')]).toEqual([
      1, 0, 2,
    ]);
  });

  test('a sparse checkout is not a removal, and hides no gain', () => {
    const inPackage = `pkg/${AGENT}`;
    const repo = repository({
      ...BASE,
      [inPackage]: agent('tools: Read'),
      [`pkg/${SETTINGS}`]: rules('deny', 'WebFetch')[SETTINGS],
    });
    repo.commit();
    repo.write({ [inPackage]: agent('tools: Read, Bash') });
    repo.commit();
    repo.git('sparse-checkout', 'set', '.claude');
    expect(fs.existsSync(repo.at('pkg'))).toBe(false);
    expect(repo.run(['diff']).stdout).toBe("No agent's effect changed since HEAD.\n");
    expect(repo.run(['diff', 'HEAD~1', '-f', 'json']).json.gains).toMatchObject([{ file: inPackage }]);
  });
});

test('settings of the wrong shape are compared like any others', () => {
  const odd = { toString: 1 };
  const guard = (more) => ({ PreToolUse: [{ hooks: [{ type: 'command', command: 'check', ...more }] }] });
  const before = settings({ sandbox: { enabled: true }, hooks: guard() });
  const after = settings({
    sandbox: { enabled: true, excludedCommands: [odd] },
    permissions: { additionalDirectories: [odd] },
    enabledMcpjsonServers: [odd],
    hooks: guard({ if: odd, timeout: odd }),
  });
  expect(needsDecision(between(before, after))).toBe(true);
});
