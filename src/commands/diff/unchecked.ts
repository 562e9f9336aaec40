// What Claude Code may well load, and agentlint could not read on both sides. Like a gain, this stops the gate.
import { foldersHolding } from '../../host/paths.ts';
import type { ContextFile } from '../../runtime/load/loader.ts';
import { describeSkip } from '../../runtime/load/skip.ts';
import { showPathOf } from '../../runtime/show-path.ts';
import { alphabetically } from '../../text/words.ts';
import { scriptsInUse } from './scripts-in-use.ts';
import type { Sides } from './sides.ts';

export interface LeftOut {
  file: string;
  reason: string;
}

export type Entry = [file: string, reason: string];

/** The first reason for a file is the one given. */
export function shown({ after }: Sides, entries: Entry[]): LeftOut[] {
  return [...new Map(entries.toReversed())]
    .map(([file, reason]) => ({ file: showPathOf(after.workspace.machine, file), reason }))
    .sort((a, b) => alphabetically(a.file, b.file));
}

const SETTINGS = /[\\/](?:\.claude[\\/]settings(?:\.local)?|\.mcp|hooks[\\/]hooks|\.claude-plugin[\\/]plugin)\.json$/;

/** The changed files of settings, servers and hooks. */
export function changedSettings({ changed, after: { workspace } }: Sides): ContextFile[] {
  return [...changed].flatMap(
    (file) => (SETTINGS.test(file) && workspace.isReported(file) && workspace.machine.loader.json(file)) || [],
  );
}

function settings(sides: Sides): Entry[] {
  return changedSettings(sides).flatMap(({ document, unreadable }): Entry[] => {
    const reason = unreadable ?? (document.isTooDeep && document.syntaxError().reason);
    return reason ? [[document.source.path, reason]] : [];
  });
}

/** Only today's state of a submodule is at hand. */
function submodules(sides: Sides): Entry[] {
  const { agents, machine, isReported } = sides.after.workspace;
  const folders = [...sides.changed].filter(
    (it) =>
      machine.host.kindOf(it) === 'folder' &&
      isReported(it) &&
      sides.before.workspace.machine.host.kindOf(it) === 'folder' &&
      machine.host.realPath(it) === it,
  );
  if (folders.length === 0) return [];
  const files = [...agents.map(({ definition }) => definition.path), ...scriptsInUse(sides).map(({ file }) => file)];
  const inUse = foldersHolding(files.map((file) => machine.host.realPath(file)));
  return folders
    .filter((folder) => inUse.has(folder) || /[\\/]\.claude(?:[\\/]|$)/.test(folder))
    .map((folder) => [folder, 'a submodule that agents depend on has changed']);
}

export function unchecked(sides: Sides): LeftOut[] {
  const { agents, subjects, isReported } = sides.after.workspace;
  const files = agents.flatMap(({ definition: { path: file, markdown } }): Entry[] => {
    const fault = markdown?.fault;
    return fault?.kind === 'limit' || fault?.kind === 'unreadable'
      ? [[file, describeSkip({ kind: 'header', fault })]]
      : [];
  });
  const folders = [...subjects.keys()]
    .flatMap((tree) => tree.content().strays)
    .filter(({ path: file, cause }) => (cause === 'too-many' || cause === 'unlistable') && isReported(file))
    .map(({ path: file }): Entry => [file, 'the folder could not be read whole']);
  const skills = [...sides.changed].flatMap((file): Entry[] => {
    const isSkill = isReported(file) && SKILL.test(file) && sides.after.workspace.machine.exists(file);
    const fault = isSkill ? sides.after.workspace.machine.loader.markdown(file).fault : undefined;
    return fault?.kind === 'limit' ? [[file, describeSkip({ kind: 'header', fault })]] : [];
  });
  return shown(sides, [...files, ...folders, ...skills, ...settings(sides), ...submodules(sides)]);
}

const SKILL = /[\\/](?:SKILL\.md|commands[\\/].*\.md)$/;
