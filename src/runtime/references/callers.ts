import path from 'node:path';
import { child } from '../../host/paths.ts';
import { isRecord, remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import type { Session } from '../context/session.ts';
import { configSkills, type Skill } from '../context/skills.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';
import type { AgentTree } from '../load/tree.ts';
import { walk } from '../load/walk.ts';
import type { Caller, Viewpoint } from './reference.ts';

export type SkillCaller = Extract<Caller, { kind: 'skill' }>;

export const INSTRUCTION_FILES = ['CLAUDE.md', 'CLAUDE.local.md'];

const IN_CONFIG_FOLDER = /^(.*)[\\/]\.claude[\\/](?:skills|commands|rules|CLAUDE\.md)(?:[\\/]|$)/;

/** The project whose skills, commands or instructions would be at a path. */
export function projectOfCaller(target: string): string | undefined {
  const project = IN_CONFIG_FOLDER.exec(target)?.[1];
  if (project !== undefined) return project || path.sep;
  return INSTRUCTION_FILES.includes(path.basename(target)) ? path.dirname(target) : undefined;
}

export function agentCaller(agent: Agent): Caller {
  return { kind: 'agent', path: agent.definition.path, session: agent.session, tree: agent.tree, agent };
}

function instructionsCaller(file: string, from: Viewpoint): Caller {
  return { kind: 'instructions', path: file, ...from, file: from.session.machine.loader.markdownFile(file) };
}

function skillCaller(skill: Skill, from: Viewpoint): SkillCaller {
  const file = from.session.machine.loader.markdownFile(skill.file);
  return { kind: 'skill', path: skill.file, ...from, skill, file };
}

const jsonCallers = (kind: 'settings' | 'hooks', files: (ContextFile | undefined)[], from: Viewpoint): Caller[] =>
  files.flatMap((json) => (json ? { kind, path: json.document.source.path, ...from, json } : []));

function pluginSkillCallers(plugin: Plugin, from: Viewpoint): SkillCaller[] {
  // A manifest may list what the default folders hold anyway.
  const byFile = new Map(from.session.machine.skillsOf(plugin).skills.map((skill) => [skill.file, skill]));
  return [...byFile.values()].map((skill) => skillCaller(skill, from));
}

function pluginCallers(plugin: Plugin, from: Viewpoint): Caller[] {
  const { loader } = from.session.machine;
  const inlineIn = plugin.declared('hooks').flatMap(({ document, value }) => (isRecord(value) ? document : []));
  const declaring = [
    plugin.manifest,
    plugin.listing && loader.json(plugin.listing.document.source.path, 'marketplace'),
  ];
  const withInlineHooks = declaring.filter((file) => file && inlineIn.includes(file.document));
  return [
    ...pluginSkillCallers(plugin, from),
    ...jsonCallers('hooks', [...plugin.files('hooks'), ...withInlineHooks], from),
    ...jsonCallers('settings', [loader.json(child(plugin.root, 'settings.json'), 'settings')], from),
  ];
}

function configCallers(tree: AgentTree, from: Viewpoint): Caller[] {
  const { loader, host } = from.session.machine;
  const folder = path.dirname(tree.root);
  const skills = () => configSkills(loader, folder).map((skill) => skillCaller(skill, from));
  // Of an added folder, Claude Code reads neither settings nor instructions.
  if (tree.scope === 'add-dir') return skills();
  const isPersonal = tree.scope === 'user';
  const beside = isPersonal ? [] : INSTRUCTION_FILES.map((name) => child(path.dirname(folder), name));
  const asInstructions = (files: string[]) =>
    files.filter((file) => host.kindOf(file) === 'file').map((file) => instructionsCaller(file, from));
  if (!host.kindOf(folder)) return asInstructions(beside);

  const rules = child(folder, 'rules');
  const ruleFiles = host.kindOf(rules) ? walk(host, rules, { followsLinks: true }).files.map((it) => it.path) : [];
  const settings = ['settings.json', ...(isPersonal ? [] : ['settings.local.json'])];
  return [
    ...skills(),
    ...asInstructions([...beside, child(folder, 'CLAUDE.md'), ...ruleFiles.filter((file) => file.endsWith('.md'))]),
    ...jsonCallers(
      'settings',
      settings.map((name) => loader.json(child(folder, name), 'settings')),
      from,
    ),
  ];
}

const listed = new WeakMap<Session, Map<AgentTree, Caller[]>>();

/** The skills, commands, instructions, settings and hooks that ship with a tree of agents. No Markdown is read yet. */
export function callersBeside(tree: AgentTree, session: Session): Caller[] {
  const byTree = remember(listed, session, () => new Map());
  return remember(byTree, tree, () => {
    if (tree.plugin) return pluginCallers(tree.plugin, { session, tree });
    return tree.isLoose || tree.scope === 'flag' ? [] : configCallers(tree, { session, tree });
  });
}

export const skillsBeside = (tree: AgentTree, session: Session): SkillCaller[] =>
  callersBeside(tree, session).filter((caller) => caller.kind === 'skill');

/** The skills and commands that load in a session. */
export function skillsLoadedIn(session: Session): SkillCaller[] {
  return [
    ...session.skills().skills.map((skill) => skillCaller(skill, { session })),
    ...session.names().trees.flatMap((tree) => (tree.plugin ? pluginSkillCallers(tree.plugin, { session, tree }) : [])),
  ];
}
