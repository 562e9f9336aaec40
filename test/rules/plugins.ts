import { CLONE, COPY, installedKit, kitIn, marketplaceOf } from '../support/plugins.ts';
import { inPlugin, MANIFEST, withLines, withPrompt, withSettings } from '../support/rule-table.ts';
import { agent } from '../support/run.ts';

const listing = (agents, text = agent()) => ({
  [MANIFEST]: `{ "name": "kit", "agents": [${agents}] }`,
  'agents/reviewer.md': text,
});

const selling = (...entries) => ({
  '.claude-plugin/marketplace.json': marketplaceOf().replace('[]', `[${entries.map((it) => `{ ${it} }`)}]`),
  ...kitIn('review-kit'),
});
const KIT = '"name": "kit", "source": "./review-kit"';
const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;
const reading = (text) => inPlugin({ ...withPrompt(text), 'notes/style.md': 'Be brief.\n' });
const ENABLED = { '~/.claude/settings.json': '{ "enabledPlugins": { "kit@shop": true } }' };
const changedIn = (folder, version) => ({
  [`${folder}${MANIFEST}`]: `{ "name": "kit", "version": ${version} }`,
  [`${folder}agents/helper.md`]: agent('tools: Bash', 'helper'),
});

export default {
  'absent-plugin': {
    valid: [{ ...installedKit(), ...withSettings({ enabledPlugins: { 'kit@shop': true } }) }, withLines('', ENABLED)],
    invalid: [
      [withSettings('{ "enabledPlugins": { «"kit@shop"»: true } }'), 'info', { says: 'not checked' }],
      [withLines('tools: Read, «mcp__plugin_kit_db»\nskills: [«kit:guide», «guide», other:guide]', ENABLED), 'info'],
      [
        {
          ...installedKit({ name: 'review-kit' }),
          ...withSettings('{ "enabledPlugins": { «"reveiw-kit@shop"»: true } }'),
        },
        'warning',
        { says: '`review-kit@shop`' },
      ],
    ],
  },
  'marketplace-entry': {
    valid: [
      selling(KIT, '"name": "far", "source": { "source": "github", "repo": "shop/far" }'),
      selling(`${KIT}, "strict": false`),
      selling(`${KIT}, "agents": ["./agents/helper.md"]`),
    ],
    invalid: [
      [selling('"name": "kit", "source": «"./reveiw-kit"»'), 'error', { says: '`./review-kit`' }],
      [selling('"name": "kit", "source": «"review-kit"»'), 'error', { says: 'pluginRoot' }],
      [selling('"name": "kit", "source": «"./../kit"»'), 'error', { says: 'outside' }],
      [selling('"name": "kit", "source": { "source": «"gihub"», "repo": "a/b" }'), 'error', { says: 'github' }],
      [selling(KIT, '"name": «"kit"», "source": "./review-kit"'), 'error', { says: 'earlier entry' }],
      [selling(`${KIT}, "strict": «false», "skills": "./"`), 'error', { says: 'loads nothing' }],
      [
        { ...selling('"name": «"kit"», "source": "./review-kit"'), ...kitIn('review-kit', { dependencies: ['base'] }) },
        'error',
        { says: '`base`' },
      ],
    ],
  },
  'plugin-root-path': {
    valid: [
      reading(`Read ${ROOT}/notes/style.md. Then \`${ROOT}/notes/<topic>.md\`, and cd "${ROOT}".`),
      withPrompt(`Write hooks like this:\n\n\`\`\`\n${ROOT}/check.sh\n\`\`\``),
    ],
    invalid: [
      [reading(`Read «${ROOT}/notes/gone.md».`), 'warning', { says: '`notes/gone.md`' }],
      [reading(`Read «${ROOT}/gone/»rule-{id}.md`), 'warning', { says: '`gone/`' }],
      [reading(`Read «${ROOT}/../shared.md»`), 'warning', { says: 'outside' }],
      [reading('Read «$CLAUDE_PLUGIN_ROOT/notes/style.md»'), 'warning', { says: 'braces' }],
      [withPrompt(`Read «${ROOT}/notes/style.md»`), 'warning', { says: "only for a plugin's" }],
    ],
  },
  'stale-plugin-copy': {
    valid: [
      { ...installedKit(), ...kitIn('.') },
      { ...installedKit(), ...changedIn('', '"1.0.1"') },
      { ...installedKit(), ...changedIn(`${CLONE}/kit/`, '"1.0.0"'), ...withLines('') },
    ],
    invalid: [
      [{ ...installedKit(), ...changedIn('', '«"1.0.0"»') }, 'info', { says: '`agents/helper.md`' }],
      [
        {
          ...installedKit(),
          ...changedIn(`${CLONE}/kit/`, '"1.0.0"'),
          [`${COPY}/${MANIFEST}`]: '{ "name": "kit", "version": «"1.0.0"» }',
          options: { user: true },
        },
        'warning',
      ],
    ],
  },
  'unloaded-plugin': {
    valid: [
      { ...kitIn('.claude/skills/kit'), ...withSettings({ enabledPlugins: { 'kit@skills-dir': false } }) },
      { ...installedKit(), ...kitIn('kit'), options: { pluginDir: ['kit'] } },
    ],
    invalid: [
      [
        { ...installedKit(), [`.claude/skills/kit/${MANIFEST}`]: '{ "name": «"kit"» }' },
        'warning',
        { says: 'Another plugin' },
      ],
      [
        {
          [MANIFEST]: '{ "name": «"kit"» }',
          '../managed/managed-settings.json': '{ "enabledPlugins": { "kit@shop": false } }',
          options: { pluginDir: ['.'] },
        },
        'warning',
        { says: 'Managed' },
      ],
    ],
  },
  'plugin-ignored-field': {
    valid: ['permissionMode: plan', inPlugin('tools: Read\nmemory: project')],
    invalid: [
      [
        inPlugin('«hooks»: {}\n«mcpServers»: [db]\n«permissionMode»: plan'),
        'warning',
        { says: ['hooks.json', '.mcp.json', '`tools`'] },
      ],
    ],
  },
  'plugin-manifest-entry': {
    valid: [listing('"./agents/reviewer.md"'), listing('')],
    invalid: [
      [listing('«"./agents/gone.md"»'), 'error', { says: 'not a file' }],
      [{ ...listing('«"./../a.md"»'), '../a.md': agent() }, 'error', { says: 'outside' }],
      [listing('«"agents/reviewer.md"»'), 'error', { says: 'Write `./agents/reviewer.md`' }],
      [listing('«"./agents/"»'), 'error', { says: 'List each file' }],
    ],
  },
  'plugin-stray-markdown': {
    valid: [inPlugin({ 'agents/a.md': agent(), 'README.md': '# Kit\n' }), { '.claude/agents/README.md': '# Agents\n' }],
    invalid: [[inPlugin({ 'agents/README.md': '«# Agents»\n' }), 'warning', { says: '`kit:README`' }]],
  },
  'plugin-unlisted-agent': {
    valid: [listing('"./agents/reviewer.md"'), inPlugin('')],
    invalid: [
      [listing('', `«»${agent()}`), 'warning', { says: './agents/reviewer.md' }],
      [
        {
          ...listing('"./agents/reviewer.md", "./more/a.md"'),
          'more/a.md': agent('', 'a'),
          'more/b.md': `«»${agent('', 'b')}`,
        },
        'warning',
      ],
    ],
  },
};
