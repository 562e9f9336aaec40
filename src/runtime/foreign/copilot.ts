// Sources: VS Code's custom agent file reference, and the names that Copilot CLI was seen to accept.
import { once } from '../../text/values.ts';
import { listsForeignTools, toolTable, translateList } from './tool-names.ts';
import type { Format } from './translation.ts';

const tools = once(() =>
  toolTable([
    ['read view readFile', 'Read'],
    ['codebase', 'Read Grep Glob'],
    ['search', 'Grep Glob'],
    ['textSearch usages', 'Grep'],
    ['fileSearch listDirectory', 'Glob'],
    ['edit', 'Edit Write'],
    ['editFiles', 'Edit'],
    ['create createFile createDirectory', 'Write'],
    ['editNotebook', 'NotebookEdit'],
    ['execute shell runCommands runInTerminal', 'Bash'],
    ['web', 'WebFetch WebSearch'],
    ['fetch', 'WebFetch'],
    ['agent custom-agent runSubagent', 'Agent'],
    ['todo todos', 'TodoWrite'],
    // A whole shell would be more than the first few give.
    ['runTests runTasks runNotebooks terminalCommand terminalLastCommand terminalSelection getTerminalOutput', ''],
    [
      'changes extensions findTestFiles githubRepo new openSimpleBrowser problems searchResults testFailure vscodeAPI',
      '',
    ],
  ]),
);

/** What comes before the slash in a built-in tool's name. Anything else there is an MCP server. */
const TOOL_SET = /^(?:agent|browser|edit|execute|notebook|read|runCommands|runTasks|search|vscode|web)$/;

function counterparts(entry: string): string[] | undefined {
  const [, owner, name] = /^([\w.-]+)\/([\w*-]+)$/.exec(entry) ?? [];
  if (!owner || !name) return tools().get(entry);
  if (TOOL_SET.test(owner)) return tools().get(name === '*' ? owner : name) ?? [];
  // An extension's id has a dot. `Read/Write` is a slip for two of Claude Code's tools.
  return owner.includes('.') ? [] : /^[A-Z]/.test(owner) ? undefined : [`mcp__${owner}__${name}`];
}

export const copilotFormat: Format = {
  title: 'GitHub Copilot',
  recognise({ fields, entries }) {
    if (entries && listsForeignTools(entries, (entry) => counterparts(entry) !== undefined)) return 'tools';
    return fields.target === 'vscode' || fields.target === 'github-copilot' ? 'target' : undefined;
  },
  tools: ({ entries }) => entries && translateList(entries, counterparts),
  keys: {
    'argument-hint': undefined,
    handoffs: undefined,
    'model-policy': undefined,
    'reasoning-effort': 'effort',
    target: undefined,
  },
};
