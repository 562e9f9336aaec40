import type { Step } from '../support/case.ts';
import { agentFile, SERVER, skillFile } from './agents.ts';
import type { Dice } from './dice.ts';

export interface PluginMix {
  files: Record<string, string>;
  setup: Step[];
  /** The keys that `enabledPlugins` could hold for these plugins. */
  keys: string[];
}

interface Plan {
  name: string;
  agents: string[];
  /** A server that is still connecting when an agent starts would make the recording a race. */
  mayServe: boolean;
}

const SCOPES = ['user', 'user', 'project', 'local'];

function pluginFiles(dice: Dice, folder: string, origin: string, plan: Plan, version?: string) {
  const files = { [`${folder}/.claude-plugin/plugin.json`]: JSON.stringify({ name: plan.name, version }) };
  for (const agent of plan.agents) files[`${folder}/agents/${agent}.md`] = agentFile(dice, agent, origin);
  if (plan.name !== 'kit') return files;
  if (dice.chance(0.5)) files[`${folder}/skills/guide/SKILL.md`] = skillFile(`guide-${origin}`);
  if (plan.mayServe && dice.chance(0.25)) files[`${folder}/.mcp.json`] = JSON.stringify({ mcpServers: { db: SERVER } });
  return files;
}

/** A marketplace with one plugin, which is most often installed, and may change afterwards. */
function fromMarketplace(dice: Dice, market: string, plan: Plan): PluginMix {
  const isGit = dice.chance(0.5);
  const root = `${isGit ? 'repos' : 'markets'}/${market}`;
  const key = `${plan.name}@${market}`;
  const version = dice.maybe(0.7, ['1.0.0']);
  const release = (age: string, named?: string) =>
    pluginFiles(dice, `${root}/${plan.name}`, `${market}-${age}`, plan, named);
  const listing = { name: market, owner: { name: 'case' }, plugins: [{ name: plan.name, source: `./${plan.name}` }] };
  const files = { [`${root}/.claude-plugin/marketplace.json`]: JSON.stringify(listing), ...release('old', version) };
  const commit = isGit ? [{ commit: root }] : [];
  const plugin = (...args: string[]) => ({ claude: ['plugin', ...args], cwd: 'project' });
  const setup: Step[] = [...commit, plugin('marketplace', 'add', isGit ? `@GIT@/${market}.git` : `@ROOT@/${root}`)];
  const scope = dice.maybe(0.85, SCOPES);
  if (scope) setup.push(plugin('install', key, '--scope', scope));
  if (scope && dice.chance(0.3)) {
    setup.push({ write: release('new', version && dice.one([version, '1.1.0'])) }, ...commit);
    if (isGit) setup.push(plugin('marketplace', 'update', market));
    if (dice.chance(0.6)) setup.push(plugin('update', key, '--scope', scope));
    else if (dice.chance(0.5)) setup.push(plugin('install', key, '--scope', dice.one(SCOPES)));
  }
  return { files, setup, keys: [key] };
}

/** Up to four plugins from different places. With `onlyAgent`, each is `kit` and holds that agent alone. */
export function mixPlugins(dice: Dice, mayServe: boolean, onlyAgent?: string): PluginMix {
  const plan = (): Plan =>
    onlyAgent
      ? { name: 'kit', agents: [onlyAgent], mayServe }
      : { name: dice.one(['kit', 'kit', 'pack']), agents: dice.some(0.6, ['helper', 'probe']) ?? ['helper'], mayServe };
  const inPlace = (parent: string, origin: string, market: string): PluginMix => {
    const chosen = plan();
    const files = pluginFiles(dice, `${parent}/${chosen.name}`, origin, chosen);
    return { files, setup: [], keys: [`${chosen.name}@${market}`] };
  };
  const parts = [
    dice.chance(0.7) && fromMarketplace(dice, 'shop', plan()),
    dice.chance(0.15) && fromMarketplace(dice, 'bazaar', plan()),
    dice.chance(0.25) && inPlace('plugins', 'flag', 'inline'),
    dice.chance(0.25) && inPlace(`${dice.one(['home', 'project'])}/.claude/skills`, 'skills-folder', 'skills-dir'),
  ].filter((part) => part !== false);
  return {
    files: Object.assign({}, ...parts.map(({ files }) => files)),
    setup: parts.flatMap(({ setup }) => setup),
    keys: parts.flatMap(({ keys }) => keys),
  };
}
