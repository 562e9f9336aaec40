import { serverKey } from '../../runtime/context/servers.ts';
import { closest } from '../../text/suggest.ts';
import { code, count, didYouMean } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { AGENT, agentWith } from '../support/examples.ts';
import { meantServer } from '../support/tool-names.ts';

const adviceFor = (suggestion: string | undefined): string =>
  didYouMean(suggestion) || ' Add it to .mcp.json, or list it under `known.mcpServers`.';

export const unknownMcpServer: Rule = {
  id: 'unknown-mcp-server',
  severity: 'warning',
  summary: 'An MCP server is not configured anywhere that agentlint can see',
  explanation:
    "Servers are looked for in .mcp.json, `--mcp-config`, plugins, the agent's own `mcpServers` and ~/.claude.json. Where the server is missing, Claude Code drops its tools. A plugin's own server is `mcp__plugin_<plugin>_<server>`.",
  example: {
    bad: 'tools: Read, mcp__db__query',
    good: {
      [AGENT]: agentWith('tools: Read, mcp__db__query'),
      '.mcp.json': '{ "mcpServers": { "db": { "command": "db-mcp" } } }',
    },
  },
  on: {
    toolsOfUnknownServer({ key, entries: [first, ...others] }, { agent, report }) {
      report({
        at: first.place,
        subject: key,
        message: `No MCP server ${code(key)} is configured, so Claude Code drops ${others.length > 0 ? `this and ${count(others.length, 'other entry', 'other entries')}` : 'this entry'}.${adviceFor(meantServer(agent, key))}`,
      });
    },
    misspeltServerDenial({ entry, key, meant }, { report }) {
      report({
        at: entry.place,
        message: `No MCP server ${code(key)} is configured, so this denies nothing.${didYouMean(meant)}`,
      });
    },
    unknownServer(entry, { agent, report }) {
      const servers = [...agent.session.servers()];
      const isMeant = (key: string) => `_${key}`.endsWith(`_${serverKey(entry.name)}`);
      const [key] = servers.find(([it, { inPlugin }]) => inPlugin && isMeant(it)) ?? [];
      const names = servers.flatMap(([, { name, inPlugin }]) => (inPlugin ? [] : name));
      report({
        at: { path: entry.path },
        message: key
          ? `\`mcpServers\` cannot name a plugin's server, so Claude Code skips it. List ${code(`mcp__${key}`)} under \`tools\` instead.`
          : `No MCP server ${code(entry.name)} is configured, so Claude Code skips it.${adviceFor(closest(entry.name, names))}`,
      });
    },
  },
};
