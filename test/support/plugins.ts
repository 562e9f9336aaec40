import path from 'node:path';
import { MEMORY_ROOT } from '../../scripts/support/memory-host.ts';
import { agent } from './run.ts';

export const CLONE = '~/.claude/plugins/marketplaces/shop';
export const COPY = '~/.claude/plugins/cache/shop/kit/1.0.0';

const absolute = (place) => path.join(MEMORY_ROOT, place.replace('~', 'home'));

export const marketplaceOf = (...plugins) => JSON.stringify({ name: 'shop', owner: { name: 'Shop' }, plugins });

/** Version 1.0.0 of a plugin called `kit`, with an agent called `helper`. */
export const kitIn = (folder, manifest = {}) => ({
  [path.posix.join(folder, '.claude-plugin/plugin.json')]: JSON.stringify({
    name: 'kit',
    version: '1.0.0',
    ...manifest,
  }),
  [path.posix.join(folder, 'agents/helper.md')]: agent('tools: Read', 'helper'),
});

/** The home folder after `claude plugin install kit@shop` from a git marketplace. */
export const installedKit = (entry = {}) => ({
  '~/.claude/settings.json': JSON.stringify({ enabledPlugins: { 'kit@shop': true } }),
  '~/.claude/plugins/known_marketplaces.json': JSON.stringify({
    shop: { source: { source: 'github', repo: 'shop/plugins' }, installLocation: absolute(CLONE) },
  }),
  '~/.claude/plugins/installed_plugins.json': JSON.stringify({
    version: 2,
    plugins: { 'kit@shop': [{ scope: 'user', installPath: absolute(COPY) }] },
  }),
  [`${CLONE}/.claude-plugin/marketplace.json`]: marketplaceOf({ name: 'kit', source: './kit', ...entry }),
  ...kitIn(`${CLONE}/kit`),
  ...kitIn(COPY),
});
