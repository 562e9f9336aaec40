import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { MEMORY_ROOT } from '../scripts/support/memory-host.ts';
import { openProject } from '../src/engine/project.ts';
import { toPosix } from '../src/host/paths.ts';
import { dryRun, lint, listAgents } from '../src/index.ts';
import { layOutStage, stagesFor } from '../src/verify/stage.ts';
import { CLONE, COPY, installedKit, kitIn, marketplaceOf } from './support/plugins.ts';
import { AGENT, agent, hostWith, repository, run, summaryOf } from './support/run.ts';

const json = JSON.stringify;
const active = (files, options = {}) =>
  listAgents({ host: hostWith(files), ...options })
    .agents.filter(({ status }) => status === 'active')
    .map((listed) => listed.agent);
const invoke = (files, name, options = {}) => dryRun({ host: hostWith(files), agent: name, ...options }).invocations[0];
const switching = (isOn) => json({ enabledPlugins: { 'kit@shop': isOn } });
const SERVER = json({ mcpServers: { db: { command: 'db' } } });

describe('which plugins load', () => {
  test.each([
    [{}, ['kit:helper']],
    [{ '~/.claude/settings.json': '{}' }, []],
    [{ '.claude/settings.json': switching(false) }, []],
    [{ '.claude/settings.json': switching(false), '.claude/settings.local.json': switching(true) }, ['kit:helper']],
    [{ '.claude/settings.local.json': switching(true), '../managed/managed-settings.json': switching(false) }, []],
  ])('the highest file that names a plugin decides: %j', (settings, expected) => {
    expect(active({ ...installedKit(), ...settings })).toEqual(expected);
  });

  test('--no-user leaves them unread', () => {
    expect(active(installedKit(), { user: false })).toEqual([]);
  });

  test('one in a skills folder gives way to an installed namesake, unless that is broken', () => {
    const originWith = (entry) =>
      invoke({ ...installedKit(entry), ...kitIn('.claude/skills/kit') }, 'kit:helper').plugin.origin;
    expect([originWith({}), originWith({ strict: false, skills: './' })]).toEqual(['marketplace', 'skills-folder']);
  });

  test('a managed false blocks a --plugin-dir plugin of that name', () => {
    const files = { ...kitIn('../kit'), '../managed/managed-settings.json': switching(false) };
    expect(invoke(files, 'kit:helper', { pluginDir: ['../kit'] }).refusal).toContain('managed settings');
  });

  test.each([
    ['^1.0.0', ['base:helper', 'kit:helper']],
    ['^2.0.0', ['base:helper']],
  ])('a dependency on %s of 1.0.0', (version, expected) => {
    const shop = { source: { source: 'directory', path: path.join(MEMORY_ROOT, 'shop') } };
    const files = {
      '../shop/.claude-plugin/marketplace.json': marketplaceOf(
        { name: 'kit', source: './kit' },
        { name: 'base', source: './base' },
      ),
      ...kitIn('../shop/kit', { dependencies: [{ name: 'base', version }] }),
      ...kitIn('../shop/base', { name: 'base' }),
      '~/.claude/settings.json': json({
        enabledPlugins: { 'kit@shop': true, 'base@shop': true },
        extraKnownMarketplaces: { shop },
      }),
    };
    expect(active(files)).toEqual(expected);
  });

  test("a project's settings open no marketplace outside the repository", () => {
    const naming = (folder) => ({
      [`${folder}/.claude-plugin/marketplace.json`]: marketplaceOf({ name: 'kit', source: './kit' }),
      ...kitIn(`${folder}/kit`),
      '.claude/settings.json': json({
        enabledPlugins: { 'kit@shop': true },
        extraKnownMarketplaces: { shop: { source: { source: 'directory', path: folder } } },
      }),
    });
    expect(invoke(naming('shop'), 'kit:helper').plugin.origin).toBe('marketplace');
    expect(active(naming('../shop'))).toEqual([]);
  });

  test.each(['installed_plugins.json', 'known_marketplaces.json'])('a damaged %s is no crash', (name) => {
    for (const text of ['{', 'null', '[]', '{"plugins":{"kit@shop":[null,1,{}]},"shop":{"source":1}}'])
      expect(() => active({ ...installedKit(), [`~/.claude/plugins/${name}`]: text })).not.toThrow();
  });
});

describe('what they give a project', () => {
  const user = { [AGENT]: agent('tools: Read, mcp__plugin_kit_db\nskills: [guide, kit:guide]') };
  const parts = {
    [`${COPY}/.mcp.json`]: SERVER,
    [`${COPY}/skills/guide/SKILL.md`]: '---\ndescription: Guide.\n---\nBe brief.',
  };

  test('skills and servers', () => {
    const { tools, skills } = invoke({ ...installedKit(), ...parts, ...user }, 'reviewer');
    expect(tools).toEqual(['Read', 'mcp__plugin_kit_db__*']);
    expect(skills.map(({ status }) => status)).toEqual(['preloaded', 'preloaded']);
  });

  test('a server, even where only plugins may add one', () => {
    const managed = { '../managed/managed-settings.json': json({ strictPluginOnlyCustomization: ['mcp'] }) };
    expect(invoke({ ...installedKit(), ...parts, ...user, ...managed }, 'reviewer').tools).toContain(
      'mcp__plugin_kit_db__*',
    );
  });

  test("no server that repeats one of the project's", () => {
    expect(invoke({ ...installedKit(), ...parts, ...user, '.mcp.json': SERVER }, 'reviewer').tools).toEqual(['Read']);
  });

  test('LSP, from a language server', () => {
    const files = { ...installedKit(), [AGENT]: agent('tools: Read, LSP') };
    expect(invoke(files, 'reviewer').tools).toEqual(['Read']);
    const declared = {
      [`${COPY}/.lsp.json`]: json({ go: { command: 'gopls', extensionToLanguage: { '.go': 'go' } } }),
    };
    expect(invoke({ ...files, ...declared }, 'reviewer').tools).toContain('LSP');
  });

  test('a main agent, whose model others inherit', () => {
    const files = {
      ...installedKit(),
      [`${COPY}/settings.json`]: json({ agent: 'helper' }),
      [AGENT]: agent('model: inherit'),
    };
    expect(invoke(files, 'reviewer').model).toContain('haiku');
  });

  test('a hook that makes the worktrees, unless hooks are off', () => {
    const hooks = { WorktreeCreate: [{ hooks: [{ type: 'command', command: 'jj workspace add' }] }] };
    const files = {
      ...installedKit(),
      [`${COPY}/hooks/hooks.json`]: json({ hooks }),
      [AGENT]: agent('isolation: worktree'),
    };
    expect(invoke(files, 'reviewer').isolation).toEqual({
      kind: 'worktree',
      base: null,
      hook: `${COPY}/hooks/hooks.json`,
    });
    const off = { '.claude/settings.json': json({ disableAllHooks: true }) };
    expect(invoke({ ...files, ...off }, 'reviewer').isolation.hook).toBeNull();
  });
});

describe('an installed plugin is context', () => {
  const files = { ...installedKit(), [`${COPY}/agents/helper.md`]: agent('colour: red', 'helper'), [AGENT]: agent() };

  test('that is linted only with --user', () => {
    expect(summaryOf(files)).toEqual([]);
    expect(summaryOf(files, { user: true })).toContainEqual(expect.stringContaining('1.0.0/agents/helper.md'));
  });

  test('that stays out of a table for the README', async () => {
    expect((await run(files, ['list'])).stdout).toContain('kit:helper');
    expect((await run(files, ['list', '--format', 'markdown'])).stdout).not.toContain('kit:helper');
  });

  test('that is never read unless it is enabled', () => {
    const base = hostWith({ ...files, '~/.claude/settings.json': switching(false), [AGENT]: agent('skills: [guide]') });
    const asked = [];
    const noting =
      (method) =>
      (file, ...rest) =>
        asked.push(file) && base[method](file, ...rest);
    lint({ host: { ...base, read: noting('read'), list: noting('list'), kindOf: noting('kindOf') } });
    expect(asked).toContain(path.join(base.home, '.claude', 'settings.json'));
    expect(asked.filter((file) => file.includes('plugins'))).toEqual([]);
  });
});

test('a plugin that is enabled but not on this machine is named by list and dry-run', async () => {
  const files = { '.claude/settings.json': switching(true), [AGENT]: agent() };
  expect((await run(files, ['list'])).stdout).toContain(
    '`kit@shop` is enabled, but its marketplace has not been added',
  );
  expect((await run(files, ['dry-run', 'kit:helper'])).stderr).toContain('`kit@shop` is enabled, but');
});

test('dry-run shows the cached copy, and says that its source has changed under one version', async () => {
  const files = { ...installedKit(), [`${CLONE}/kit/agents/helper.md`]: agent('tools: Bash', 'helper') };
  expect(invoke(files, 'kit:helper')).toMatchObject({
    tools: ['Read'],
    plugin: { id: 'kit@shop', changedSource: `${CLONE}/kit` },
  });
  expect((await run(files, ['dry-run', 'kit:helper'])).stdout).toContain('the installed copy loads');
  expect(invoke(installedKit(), 'kit:helper').plugin.changedSource).toBeNull();
});

test("variables are filled in only in a plugin agent's prompt", () => {
  const prompt = ['PLUGIN_ROOT', 'PLUGIN_DATA', 'PROJECT_DIR'].map((name) => `\${CLAUDE_${name}}`).join(' ');
  const files = {
    ...installedKit(),
    [`${COPY}/agents/helper.md`]: agent('', 'helper', prompt),
    [AGENT]: agent('', 'reviewer', prompt),
  };
  const folders = [COPY.replace('~', 'home'), 'home/.claude/plugins/data/kit-shop', 'project'];
  expect(invoke(files, 'kit:helper').systemPrompt).toBe(
    folders.map((it) => toPosix(path.join(MEMORY_ROOT, it))).join(' '),
  );
  expect(invoke(files, 'reviewer').systemPrompt).toBe(prompt);
});

describe('verify', () => {
  const staged = (files) => {
    const { root } = repository();
    return stagesFor(openProject({ host: hostWith(files), user: true }).open()).flatMap((stage) =>
      layOutStage(root, stage).world.pluginDir.map((folder) => ({
        files: fs
          .readdirSync(folder, { recursive: true, encoding: 'utf8' })
          .filter((it) => /\.(?:md|json)$/.test(it))
          .map(toPosix)
          .sort(),
        manifest: JSON.parse(fs.readFileSync(path.join(folder, '.claude-plugin/plugin.json'), 'utf8')),
      })),
    );
  };

  test("copies an installed plugin's agents, and nothing that could start", () => {
    const files = {
      ...installedKit({ agents: ['./more/helper.md'] }),
      ...kitIn(COPY, { mcpServers: { db: { command: 'db' } }, hooks: './hooks/hooks.json' }),
      [`${COPY}/more/helper.md`]: agent('', 'extra'),
      [`${COPY}/.mcp.json`]: SERVER,
      [`${COPY}/hooks/hooks.json`]: '{}',
    };
    expect(staged(files)).toEqual([
      {
        files: ['.claude-plugin/plugin.json', 'agents/_helper.md', 'agents/helper.md'],
        manifest: { name: 'kit', version: '1.0.0' },
      },
    ]);
  });

  test('leaves out a plugin that its marketplace entry keeps from loading', () => {
    expect(staged(installedKit({ strict: false, agents: ['./agents/helper.md'] }))).toEqual([]);
  });
});
