import path from 'node:path';
import { check } from '../engine/check.ts';
import { type Diagnostic, toDiagnostics } from '../engine/diagnostic.ts';
import { aboutOneFile, type Options, openProject, type Project } from '../engine/project.ts';
import type { Preferences } from '../rules/context.ts';
import { conventionalName } from '../rules/support/names.ts';
import { scalar } from '../rules/support/yaml-text.ts';
import { readersInUse } from '../runtime/readers/in-use.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { UsageError } from '../text/usage-error.ts';
import { code } from '../text/words.ts';
import { requirePortableFileName } from './file-name.ts';

const READING_TOOLS = ['Read', 'Grep', 'Glob'];
/** The everyday tools for each kind of access beyond reading. */
export const TOOLS_FOR_ACCESS = { write: ['Edit', 'Write'], shell: ['Bash'], network: ['WebFetch', 'WebSearch'] };
const DEFAULT_TURNS = 20;

export interface NewAgent {
  name: string;
  description?: string;
  prompt?: string;
  /** In place of the tools that only read. */
  tools?: string[];
  access?: (keyof typeof TOOLS_FOR_ACCESS)[];
  model?: string;
  maxTurns?: number;
  effort?: string;
  permissionMode?: string;
  skills?: string[];
  /** The folder to put it in. */
  dir?: string;
  /** Put it among the personal agents. */
  user?: boolean;
}

export interface AgentDraft {
  file: string;
  text: string;
  tools: string[];
  /** The errors and warnings that it would get where it is going. */
  problems: Diagnostic[];
}

function requireUsableName(name: string): void {
  const better = conventionalName(name).replace(/^[.-]+|\.md$|[.-]+$/g, '');
  requirePortableFileName(name);
  if (name === '' || better !== name)
    throw new UsageError(
      `An agent's name is lowercase words joined by hyphens, such as ${code(better || 'code-reviewer')}.`,
    );
}

function folderFor({ dir, user }: NewAgent, { here, machine }: Workspace): string {
  const { host, userFolder } = machine;
  if (dir !== undefined) return path.resolve(host.cwd, dir);
  if (user || here.projectFolders.length === 0) return path.join(userFolder, 'agents');
  const agentsIn = (folder: string) => path.join(folder, '.claude', 'agents');
  const nearest = here.projectFolders.map(agentsIn).find((folder) => host.kindOf(folder) === 'folder');
  return nearest ?? agentsIn(here.repositoryRoot ?? host.cwd);
}

/** Claude Code ends the header at the first `---`, even inside quotes. */
const headerText = (text: string): string =>
  text.includes('---') ? JSON.stringify(text).replaceAll('--', '-\\x2d') : scalar(text);

/** A reader that has no `tools` field needs a field of its own to keep the agent from writing. */
function readOnlyFields(tools: string[], { config }: Project, { here }: Workspace): string[] {
  if (!tools.every((tool) => READING_TOOLS.includes(tool) || TOOLS_FOR_ACCESS.network.includes(tool))) return [];
  return readersInUse(here, config.readers).flatMap(({ reader }) => reader.readOnlyField ?? []);
}

function agentText(agent: NewAgent, tools: string[], switches: string[], { defaults, policy }: Preferences): string {
  const { name, description = `Use when the user asks for the ${name} agent.` } = agent;
  const { prompt = `You are the ${name} agent. Do the task that you are given, and answer with the result.` } = agent;
  const header = {
    name,
    description,
    tools: tools.join(', '),
    ...Object.fromEntries(switches.map((field) => [field, true])),
    model: agent.model ?? defaults.model ?? policy.allowModels?.find((model) => !model.includes('*')) ?? 'inherit',
    maxTurns:
      agent.maxTurns ?? Math.min(defaults.maxTurns ?? DEFAULT_TURNS, policy.maxTurns ?? Number.POSITIVE_INFINITY),
    effort: agent.effort,
    permissionMode: agent.permissionMode,
    skills: agent.skills?.join(', '),
  };
  const lines = Object.entries(header).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${typeof value === 'string' ? headerText(value) : value}\n`,
  );
  return `---\n${lines.join('')}---\n\n${prompt.trim()}\n`;
}

function problemsIn({ open, config, host }: Project): Diagnostic[] {
  // Claude Code loads a file whether or not the configuration ignores it.
  const findings = check(open({ exclusionOf: undefined }), config).filter(({ severity }) => severity !== 'info');
  return toDiagnostics(findings, host.cwd);
}

/** Composes an agent, and checks it as if it were in place. Nothing is written. */
export function draftAgent(agent: NewAgent, options: Options): AgentDraft {
  requireUsableName(agent.name);
  const project = openProject(options);
  const workspace = project.open({ searches: false });
  const file = path.join(folderFor(agent, workspace), `${agent.name}.md`);
  const granted = (agent.access ?? []).flatMap((kind) => TOOLS_FOR_ACCESS[kind]);
  const tools = [...new Set([...(agent.tools ?? READING_TOOLS), ...granted])];
  const preferences = project.config.appliedTo({ path: file, id: agent.name });
  const text = agentText(agent, tools, readOnlyFields(tools, project, workspace), preferences);
  const inPlace = openProject({ ...aboutOneFile(options, file), unsaved: { [file]: text } });
  return { file, text, tools, problems: problemsIn(inPlace) };
}
