import { execFileSync, spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { commandLine } from '../src/text/shell.ts';
import { AGENT, agent, isWindows, repository, run } from './support/run.ts';

const GUARD = 'hooks:\n  PreToolUse:\n    - hooks: [{type: command, command: guard}]';
const SERVER = 'mcpServers:\n  - db: {command: db}';

async function handOff(target: string, lines: string, settings = {}, ...args: string[]) {
  const files = { [AGENT]: agent(lines), '.claude/settings.json': JSON.stringify(settings) };
  return (await run(files, ['dry-run', 'reviewer', 'Go', '-f', 'json', '--as', target, ...args])).json;
}

describe('a hand-off is never looser than the agent', () => {
  test.each([
    ['plan', 'bypassPermissions', 'plan'],
    ['plan', 'auto', 'plan'],
    ['plan', 'acceptEdits', 'plan'],
    ['acceptEdits', 'plan', 'plan'],
    ['acceptEdits', 'default', 'acceptEdits'],
    ['bypassPermissions', 'default', 'default'],
  ])('asking for %s in a project that says %s is %s', async (own, defaultMode, expected) => {
    const given = [`permissionMode: ${own}`, { permissions: { defaultMode } }] as const;
    const { argv } = await handOff('headless', ...given);
    const { agents } = await handOff('sdk', ...given);
    expect([argv[argv.indexOf('--permission-mode') + 1], agents.reviewer.permissionMode]).toEqual([expected, expected]);
  });

  test('headless keeps isolation', async () => {
    expect((await handOff('headless', 'isolation: worktree')).argv.slice(0, 4)).toEqual([
      'claude',
      '-p',
      '--worktree',
      '--agent',
    ]);
  });

  test('sdk keeps what settings deny', async () => {
    const { agents } = await handOff('sdk', '', { permissions: { deny: ['Bash'] } });
    expect(agents.reviewer.disallowedTools).toContain('Bash');
  });

  test('sdk starts no hook or server that would not start here', async () => {
    const keysWith = async (settings: object, ...args: string[]) =>
      Object.keys((await handOff('sdk', `${GUARD}\n${SERVER}`, settings, ...args)).agents.reviewer).slice(4);
    expect(await keysWith({})).toEqual(['mcpServers', 'hooks']);
    expect(await keysWith({ disableAllHooks: true })).toEqual(['mcpServers']);
    expect(await keysWith({}, '--untrusted')).toEqual([]);
  });

  test.each(['headless', 'sdk', 'mcp'])('%s does not carry an agent that settings deny', async (target) => {
    const { error } = await handOff(target, '', { permissions: { deny: ['Agent(reviewer)'] } });
    expect(error).toContain('does not launch');
  });

  test.each([
    ['tools: Bash, Edit\npermissionMode: plan', 'read'],
    ['tools: Bash, Edit\nisolation: worktree', 'read'],
    [`tools: Bash, Edit\n${GUARD}`, 'read'],
    ['tools: Read, NotebookEdit', 'read'],
    ['disallowedTools: Bash', 'edit'],
  ])('mcp gives %j mode %s', async (lines, mode) => {
    expect((await handOff('mcp', lines)).arguments.mode).toBe(mode);
  });
});

describe('a printed command passes its arguments on as they were', () => {
  const PLAIN = ['-p', 'Read,Grep', '1.5', '--', "it's ‘a’ $b `c`!", 'a\nb', '\u001b[2J\u202e', '~', '*', 'é a:b|c'];
  const QUOTED = [...PLAIN, '', '{"a":{"b":"c d \\"e\\""}}', '"', 'a"b c', 'C:\\a b\\', '\\"', '%PATH% --%'];
  const SHOW = 'console.log(JSON.stringify(process.argv.slice(2)))';

  function echo(args: string[], shell: 'posix' | 'powershell'): string {
    const { cwd } = repository({ 'show.cjs': SHOW });
    return commandLine({ argv: ['node', 'show.cjs', ...args], cwd, env: { ANTHROPIC_API_KEY: null } }, shell);
  }

  test.skipIf(isWindows)('sh', () => {
    expect(JSON.parse(execFileSync('sh', ['-c', echo(QUOTED, 'posix')], { encoding: 'utf8' }))).toEqual(QUOTED);
  });

  // `Legacy` is how Windows PowerShell 5.1 passes arguments.
  describe.each([
    ['pwsh', 'Standard'],
    ['pwsh', 'Legacy'],
    ['powershell', 'Legacy'],
  ])('%s, %s', (program, style) => {
    const isMissing = spawnSync(program, ['-NoProfile', '-Command', 'exit']).status !== 0;
    test.skipIf(isMissing).each([[PLAIN], [QUOTED]])('%#', (args) => {
      const script = `$PSNativeCommandArgumentPassing = '${style}'; ${echo(args, 'powershell')}`;
      const encoded = Buffer.from(script, 'utf16le').toString('base64');
      const output = execFileSync(program, ['-NoProfile', '-EncodedCommand', encoded], { encoding: 'utf8' });
      expect(JSON.parse(output)).toEqual(args);
    });
  });

  test('the PowerShell form escapes quotes for the program, whatever the version', () => {
    expect(commandLine({ argv: ['claude', '', '{"a":"b c"}'], cwd: 'x', env: {} }, 'powershell')).toContain(
      String.raw`= '"" "{\"a\":\"b c\"}"'; claude '--%'`,
    );
  });
});
