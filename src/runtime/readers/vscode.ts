// VS Code's Local harness. Sources: its custom agent file reference, and `mapClaudeTools` and `mapClaudeModels` in its
// source. The reference lists `disallowedTools` but says that Local lacks some of Claude Code's features.
import { currentName } from '../../spec/tools.ts';
import { isString } from '../../text/values.ts';
import { readAsDocumented } from './documented.ts';
import { CLAUDE_FOLDER, commaList, type Grant, type Reader } from './reader.ts';

/** Names are matched exactly, and any other is dropped. */
const TOOLS = new Map([
  ['AskUserQuestion', ['vscode/askQuestions']],
  ['Bash', ['execute']],
  ['Edit', ['edit/editNotebook', 'edit/editFiles']],
  ['Glob', ['search/fileSearch']],
  ['Grep', ['search/textSearch']],
  ['NotebookEdit', ['edit/editNotebook']],
  ['Read', ['read/readFile', 'read/getNotebookSummary']],
  ['Task', ['agent']],
  ['WebFetch', ['web']],
  ['WebSearch', ['web']],
  ['Write', ['edit/createDirectory', 'edit/createFile', 'edit/createJupyterNotebook']],
]);

/** Each stands for a model of that family, which changes from release to release. */
const MODELS = ['sonnet', 'opus', 'haiku'];

function grant({ tools, model: asked }: Record<string, unknown>): Grant {
  const model = isString(asked) && MODELS.includes(asked) ? asked : undefined;
  if (!isString(tools) && !Array.isArray(tools))
    return {
      tools: ['*'],
      equivalents: [...TOOLS.keys()].map(currentName),
      cause: 'inherited',
      dropped: [],
      unsettled: ['mcp'],
      model,
    };
  const entries = commaList(tools);
  return {
    tools: [...new Set(entries.flatMap((entry) => TOOLS.get(entry) ?? []))].sort(),
    equivalents: entries.filter((entry) => TOOLS.has(entry)).map(currentName),
    cause: 'listed',
    dropped: entries.filter((entry) => !TOOLS.has(entry)),
    unsettled: [],
    model,
  };
}

export const vscode: Reader = {
  id: 'vscode',
  title: 'VS Code',
  evidence: { kind: 'read', source: 'docs and source' },
  // Not `.vscode` itself: many who use Claude Code alone edit there.
  signs: ['.vscode/mcp.json', '.github/prompts', '.github/chatmodes'],
  folders: [
    { name: CLAUDE_FOLDER, in: 'project' },
    { name: CLAUDE_FOLDER, in: 'home' },
  ],
  ownFields: ['agents', 'argument-hint', 'handoffs', 'user-invocable', 'disable-model-invocation', 'infer'],
  ignoresLimits: false,
  read: readAsDocumented(grant),
};
