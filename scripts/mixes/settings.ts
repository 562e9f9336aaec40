import type { Dice } from './dice.ts';

const MANAGED = 'etc/claude-code';
const BARE_RULES = ['Bash', 'Write', 'Edit', 'WebSearch', 'mcp__own'];
const NARROW_RULES = ['Bash(git push *)', 'Bash(node *)', 'Edit(docs/**)', 'Write(new.txt)', 'Read(.env)'];

interface Choices {
  modes: string[];
  pluginKeys: string[];
}

function anyLayer(dice: Dice, { modes, pluginKeys }: Choices) {
  const rules = (probability: number) => dice.some(probability, [...BARE_RULES, ...NARROW_RULES]);
  const permissions = {
    defaultMode: dice.maybe(0.3, modes),
    disableAutoMode: dice.maybe(0.08, ['disable']),
    allow: rules(0.1),
    ask: rules(0.04),
    deny: rules(0.035),
  };
  const switched = dice.some(0.25, pluginKeys)?.map((key) => [key, dice.chance(0.55)]);
  return {
    permissions: Object.values(permissions).some(Boolean) ? permissions : undefined,
    enabledPlugins: switched && Object.fromEntries(switched),
    model: dice.maybe(0.08, ['sonnet', 'opus', 'haiku']),
    availableModels: dice.maybe(0.08, [['sonnet'], ['haiku'], ['opus', 'sonnet'], ['opus', 'haiku'], []]),
    env: dice.maybe(0.08, [{ CLAUDE_CODE_SUBAGENT_MODEL: dice.one(['sonnet', 'haiku', 'opus']) }]),
    deniedMcpServers: dice.maybe(0.05, [[{ serverName: 'own' }], [{ serverName: 'team' }]]),
    disableAllHooks: dice.maybe(0.03, [true]),
  };
}

const managedLayer = (dice: Dice, choices: Choices) => ({
  ...anyLayer(dice, choices),
  strictPluginOnlyCustomization: dice.maybe(0.2, [true, ['agents'], ['hooks'], ['mcp'], ['skills'], ['hooks', 'mcp']]),
  allowManagedHooksOnly: dice.maybe(0.12, [true]),
  allowManagedPermissionRulesOnly: dice.maybe(0.15, [true]),
  allowedMcpServers: dice.maybe(0.12, [[], [{ serverName: 'own' }], [{ serverName: 'team' }]]),
});

/** Settings files by path. `always` goes into the user's. */
export function mixSettings(dice: Dice, choices: Choices, always: object): Record<string, string> {
  const ordinary = (probability: number) => (dice.chance(probability) ? anyLayer(dice, choices) : {});
  const managed = (probability: number) => (dice.chance(probability) ? managedLayer(dice, choices) : {});
  const layers = {
    'home/.claude/settings.json': { ...ordinary(0.6), ...always },
    'project/.claude/settings.json': ordinary(0.6),
    'project/.claude/settings.local.json': ordinary(0.4),
    [`${MANAGED}/managed-settings.json`]: managed(0.35),
    [`${MANAGED}/managed-settings.d/10-team.json`]: managed(0.15),
    [`${MANAGED}/managed-settings.d/20-site.json`]: managed(0.1),
  };
  return Object.fromEntries(
    Object.entries(layers)
      .map(([file, settings]) => [file, JSON.stringify(settings)])
      .filter(([, text]) => text !== '{}'),
  );
}
