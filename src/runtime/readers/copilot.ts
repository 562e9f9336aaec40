// GitHub's Copilot CLI. Source: observed, offline and with a custom provider, so without web or MCP tools.
import type { Access } from '../../spec/tools.ts';
import { asList, remember } from '../../text/values.ts';
import { COPILOT_OWN_FIELDS, whyCopilotRejects } from './copilot-fields.ts';
import {
  CLAUDE_FOLDER,
  commaList,
  type Grant,
  type Reader,
  type ReaderFile,
  type Replacement,
  type StrictHeader,
} from './reader.ts';
import { isFlaw, nameIn, strictHeader } from './strict-header.ts';

export const COPILOT_VERSION = '1.0.102';

/** The tools that it sends a model, each with the one that does the same in Claude Code. */
const TOOLS: Record<string, string | undefined> = {
  bash: 'Bash',
  create: 'Write',
  edit: 'Edit',
  fetch_copilot_cli_documentation: undefined,
  glob: 'Glob',
  grep: 'Grep',
  list_agents: undefined,
  list_bash: undefined,
  read_agent: undefined,
  read_bash: undefined,
  session_store_sql: undefined,
  skill: 'Skill',
  sql: undefined,
  stop_bash: undefined,
  task: 'Agent',
  tool_search_tool: undefined,
  update_todo: 'TodoWrite',
  view: 'Read',
  write_agent: undefined,
};

/** Tools that an agent gets only by naming them. */
const ON_REQUEST: Record<string, string> = {
  file_search: 'Glob',
  grep_search: 'Grep',
  read_file: 'Read',
  semantic_search: 'Grep',
};

const ALIASES: [names: string, tools: string][] = [
  ['read readfile notebookread', 'view'],
  ['edit write multiedit notebookedit', 'create edit'],
  ['editfiles', 'edit'],
  ['createfile createdirectory', 'create'],
  ['search codebase', 'glob grep'],
  ['filesearch', 'glob'],
  ['textsearch', 'grep'],
  ['bash shell execute runcommands runinterminal', 'bash list_bash read_bash stop_bash'],
  ['task agent custom-agent runsubagent', 'list_agents read_agent task write_agent'],
  ['todo todos todowrite', 'update_todo'],
];

/** Names of its own agents. Which of two namesakes runs has not been observed. */
const BUILT_IN_AGENTS = ['code-review', 'explore', 'general-purpose', 'research', 'security-review', 'task'];

/** Case does not matter, and mostly nor does anything up to the last slash. */
function toolsFor(entry: string): string[] {
  const name = entry.toLowerCase().replace(/^.+\//s, '');
  if (name === 'edit' && entry.includes('/')) return [name];
  if (Object.hasOwn(ON_REQUEST, name)) return entry.includes('/') ? [] : [name];
  const alias = ALIASES.find(([names]) => names.split(' ').includes(name));
  return alias?.[1].split(' ') ?? (Object.hasOwn(TOOLS, name) ? [name] : []);
}

function unobservedAccess(entry: string): Access | undefined {
  if (/^(?:.+\/)?(?:web_?(?:fetch|search)?|fetch)$/i.test(entry)) return 'network';
  return /^(?:mcp__|[\w.-]+\/)/.test(entry) && toolsFor(entry).length === 0 ? 'mcp' : undefined;
}

function grant({ fields, hasPrompt }: StrictHeader): Grant {
  const entries = commaList((fields.tools ?? '*') as string | string[]);
  const cause = entries.includes('*') ? 'inherited' : hasPrompt() ? 'listed' : 'empty-prompt';
  const isListed = cause === 'listed';
  const tools = isListed ? [...new Set(entries.flatMap(toolsFor))].sort() : Object.keys(TOOLS);
  const [model] = asList(fields.model as string | string[] | undefined);
  return {
    tools,
    equivalents: tools.flatMap((tool) => TOOLS[tool] ?? ON_REQUEST[tool] ?? []),
    cause,
    dropped: isListed ? entries.filter((entry) => toolsFor(entry).length === 0 && !unobservedAccess(entry)) : [],
    unsettled: isListed ? entries.flatMap((entry) => unobservedAccess(entry) ?? []) : ['network', 'mcp'],
    model: model && model !== 'inherit' ? model : undefined,
  };
}

const fileId = (steps: string[]): string => steps.join('--').replace(/\.agent$/, '');

/** The first file of each id stays. Of those, a name calls the first that has it as its name or as its id. */
function replacements(files: readonly ReaderFile[]): Map<ReaderFile, Replacement> {
  const replaced = new Map<ReaderFile, Replacement>();
  const [byId, byCall] = [new Map<string, ReaderFile>(), new Map<string, ReaderFile>()];
  const offered = new Set<string>();
  for (const file of files) {
    const { name, status } = file.reading;
    if (status === 'rejected') continue;
    const id = fileId(file.steps);
    const first = remember(byId, id, () => file);
    if (first !== file) replaced.set(file, { by: first });
    if (first !== file || status !== 'loads') continue;
    remember(byCall, id, () => file);
    const called = remember(byCall, name, () => file);
    if (called !== file) replaced.set(file, { by: called, lendsName: !offered.has(name) });
    offered.add(name);
  }
  return replaced;
}

export const copilot: Reader = {
  id: 'copilot',
  title: 'Copilot CLI',
  evidence: { kind: 'observed', version: COPILOT_VERSION },
  signs: ['.github/copilot-instructions.md', '.github/agents', '.github/instructions', '.github/copilot'],
  folders: [
    { name: '.copilot', in: 'home' },
    { name: '.github', in: 'project' },
    { name: CLAUDE_FOLDER, in: 'project' },
  ],
  ownFields: [...Object.keys(COPILOT_OWN_FIELDS), 'mcp-servers'],
  ignoresLimits: true,
  read(document, steps) {
    const id = fileId(steps);
    if (steps.some((step) => step.startsWith('.')) || id === 'general-purpose') return undefined;
    const header = strictHeader(document);
    if (isFlaw(header)) {
      const name = nameIn(document.fields, id);
      return header.kind === 'unreadable'
        ? { name, status: 'open', question: 'header' }
        : { name, status: 'rejected', cause: header };
    }
    const { fields } = header;
    const name = nameIn(fields, id);
    const cause = whyCopilotRejects(fields);
    if (cause) return { name, status: 'rejected', cause };
    if (BUILT_IN_AGENTS.includes(name)) return { name, status: 'open', question: 'built-in-name' };
    const isManual = fields['disable-model-invocation'] ?? fields.infer === false;
    return { name, status: isManual ? 'manual' : 'loads', grant: () => grant(header) };
  },
  replacements,
};
