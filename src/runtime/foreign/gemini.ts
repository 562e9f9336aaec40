// Source: docs/core/subagents.md in Gemini CLI's repository, and the tool names in its release 0.61.0.
import { once } from '../../text/values.ts';
import { listsForeignTools, toolTable, translateList } from './tool-names.ts';
import type { Format } from './translation.ts';

const tools = once(() =>
  toolTable([
    ['read_file read_many_files', 'Read'],
    ['grep_search search_file_content', 'Grep'],
    ['list_directory', 'Glob'],
    ['write_file', 'Write'],
    ['replace', 'Edit'],
    ['run_shell_command', 'Bash'],
    ['web_fetch', 'WebFetch'],
    ['google_web_search', 'WebSearch'],
    ['write_todos', 'TodoWrite'],
    ['activate_skill', 'Skill'],
    ['save_memory ask_user', ''],
  ]),
);

/** In `mcp_server_tool`, the server's name ends at the first underscore. */
function counterparts(entry: string): string[] | undefined {
  const [, server, tool] = /^mcp_([a-z\d-]+)_([\w-]+|\*)$/i.exec(entry) ?? [];
  return server ? [`mcp__${server}__${tool}`] : tools().get(entry);
}

export const geminiFormat: Format = {
  title: 'Gemini CLI',
  recognise({ fields, entries }) {
    // `web_fetch` alone is as likely a slip for WebFetch.
    if (entries && listsForeignTools(entries, (entry) => entry !== 'web_fetch' && tools().has(entry))) return 'tools';
    return fields.kind === 'local' ? 'kind' : 'timeout_mins' in fields ? 'timeout_mins' : undefined;
  },
  tools: ({ entries }) => entries && translateList(entries, counterparts),
  keys: { kind: undefined, max_turns: 'maxTurns', temperature: undefined, timeout_mins: undefined },
};
