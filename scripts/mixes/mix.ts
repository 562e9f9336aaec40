// Random set-ups, which show how plugins, settings layers and modes bear on each other.
import type { Case } from '../support/case.ts';
import { agentFile, HEADLESS_MODES, SERVER, skillFile, TERMINAL_MODES } from './agents.ts';
import { Dice } from './dice.ts';
import { mixPlugins, type PluginMix } from './plugins.ts';
import { mixSettings } from './settings.ts';

const AGENT_FOLDERS = { project: 'project', user: 'home', managed: 'etc/claude-code' };
const NO_PLUGINS: PluginMix = { files: {}, setup: [], keys: [] };

/** One ordinary call for each kind of access. The stand-in API answers the search. */
const callsIn = (cwd: string) => [
  { name: 'Read', input: { file_path: `@ROOT@/${cwd}/notes.txt` } },
  { name: 'Write', input: { file_path: `@ROOT@/${cwd}/new.txt`, content: 'x' } },
  { name: 'Edit', input: { file_path: `@ROOT@/${cwd}/notes.txt`, old_string: 'old', new_string: 'new' } },
  { name: 'Bash', input: { command: 'node -e 0' } },
  { name: 'WebSearch', input: { query: 'anything' } },
  { name: 'mcp__own__ping', input: {} },
];

function ownAgents(dice: Dice, names: string[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const name of names) {
    const scopes = new Set([dice.one(['project', 'project', 'project', 'user', 'managed'])] as const);
    if (dice.chance(0.2)) scopes.add(dice.one(['project', 'user', 'managed']));
    for (const scope of scopes)
      files[`${AGENT_FOLDERS[scope]}/.claude/agents/${name}.md`] = agentFile(dice, name, scope);
  }
  return files;
}

/** The same number always gives the same case. */
export function mix(number: number): Case {
  const dice = new Dice(String(number));
  const interactive = number % 6 === 0;
  const modes = interactive ? TERMINAL_MODES : HEADLESS_MODES;
  const isTeammate = interactive && dice.chance(0.25);
  // Agents that make calls at once would get in each other's way, so such a case has one.
  const makesCalls = dice.chance(interactive ? 0.8 : 0.45);
  const isAlone = makesCalls || isTeammate;
  const isFromPlugin = isAlone && dice.chance(0.2);
  const plugins = isAlone && !isFromPlugin ? NO_PLUGINS : mixPlugins(dice, !interactive, isAlone ? 'probe' : undefined);
  const names = isFromPlugin ? [] : isAlone ? ['probe'] : (dice.some(0.6, ['probe', 'scout']) ?? ['probe']);
  const cwd = dice.maybe(0.15, ['project/sub']);
  const hasServer = !interactive && dice.chance(0.15);
  const files: Case['files'] = {
    ...ownAgents(dice, names),
    ...plugins.files,
    ...mixSettings(
      dice,
      { modes, pluginKeys: plugins.keys },
      {
        ...(isTeammate && { teammateMode: 'in-process' }),
        ...(hasServer && { enableAllProjectMcpServers: true }),
      },
    ),
  };
  if (hasServer) files['project/.mcp.json'] = JSON.stringify({ mcpServers: { team: SERVER } });
  if (dice.chance(0.4)) files[`${dice.one(['project', 'home'])}/.claude/skills/style/SKILL.md`] = skillFile('style');
  if (makesCalls) files[`${cwd ?? 'project'}/notes.txt`] = 'old\n';
  const args = [
    ...(dice.maybe(0.3, [['--permission-mode', dice.one(modes)]]) ?? []),
    ...(dice.maybe(0.1, [['--model', dice.one(['sonnet', 'haiku', 'claude-haiku-4-5'])]]) ?? []),
  ];
  const call = dice.maybe(0.25, [
    { model: 'haiku' },
    { model: 'sonnet' },
    { effort: 'low' },
    { run_in_background: false },
  ]);
  return {
    id: `mix/${number}`,
    files,
    ...(plugins.setup.length > 0 && { setup: plugins.setup }),
    ...(cwd && { cwd }),
    ...(args.length > 0 && { args }),
    ...((interactive || dice.chance(0.8)) && { trusted: true }),
    ...(interactive && { interactive }),
    ...(isTeammate
      ? { env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' }, launch: { name: 'mate' } }
      : call && { launch: call }),
    ...(makesCalls && { calls: callsIn(cwd ?? 'project') }),
  };
}
