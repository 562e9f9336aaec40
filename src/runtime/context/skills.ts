import path from 'node:path';
import { entriesOf } from '../../host/host.ts';
import { child, relativeTo } from '../../host/paths.ts';
import type { MarkdownDocument } from '../../parse/document.ts';
import { isString, once } from '../../text/values.ts';
import type { Loader } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';
import { walk } from '../load/walk.ts';

/** A skill or a command; an agent can preload either. */
export interface Skill {
  /** From its path: `style`, `git:ship`, `kit:extra`. */
  name: string;
  file: string;
  inPlugin: boolean;
  document(): MarkdownDocument;
}

function skillAt(loader: Loader, file: string, name: string, plugin?: Plugin): Skill {
  const document = () => loader.markdownFile(file).document();
  return { name: plugin ? `${plugin.name}:${name}` : name, file, inPlugin: plugin !== undefined, document };
}

function skillsIn(loader: Loader, folders: string[], plugin?: Plugin): Skill[] {
  return folders
    .filter((folder) => loader.host.kindOf(child(folder, 'SKILL.md')) === 'file')
    .map((folder) => skillAt(loader, child(folder, 'SKILL.md'), path.basename(folder), plugin));
}

const foldersIn = (loader: Loader, parent: string): string[] =>
  entriesOf(loader.host, parent).map(({ name }) => child(parent, name));

function commandsIn(loader: Loader, place: string, plugin?: Plugin): Skill[] {
  if (place.endsWith('.md'))
    return loader.host.kindOf(place) ? [skillAt(loader, place, path.basename(place, '.md'), plugin)] : [];
  return walk(loader.host, place, { followsLinks: true })
    .files.filter((file) => file.path.endsWith('.md'))
    .map((file) => skillAt(loader, file.path, relativeTo(place, file.path).slice(0, -3).replaceAll('/', ':'), plugin));
}

export function configSkills(loader: Loader, configFolder: string): Skill[] {
  const [skills, commands] = [child(configFolder, 'skills'), child(configFolder, 'commands')];
  return [
    ...(loader.host.kindOf(skills) ? skillsIn(loader, foldersIn(loader, skills)) : []),
    ...(loader.host.kindOf(commands) ? commandsIn(loader, commands) : []),
  ];
}

export function pluginSkills(loader: Loader, plugin: Plugin): Skill[] {
  const places = (key: string) => [child(plugin.root, key), ...plugin.paths(key)];
  return [
    ...places('skills').flatMap((place) => skillsIn(loader, [place, ...foldersIn(loader, place)], plugin)),
    ...places('commands').flatMap((place) => commandsIn(loader, place, plugin)),
  ];
}

/** Finds skills by full name, then by the end of one, and only then reads their headers for a `name`. */
export class SkillIndex {
  readonly skills: Skill[];
  private readonly byPath = once(() => this.index((skill) => skill.name));
  private readonly byHeader = once(() =>
    this.index((skill) => {
      const { name } = skill.document().fields;
      return isString(name) ? skill.name.replace(/[^:]*$/, () => name) : skill.name;
    }),
  );

  constructor(skills: Skill[]) {
    this.skills = skills;
  }

  find(name: string): Skill | undefined {
    return this.byPath().get(name) ?? this.byHeader().get(name);
  }

  private index(nameOf: (skill: Skill) => string): Map<string, Skill> {
    const named = this.skills.map((skill): [string, Skill] => [nameOf(skill), skill]).reverse();
    const endings = named.flatMap(([name, skill]) =>
      [...name.matchAll(/:/g)].map((colon): [string, Skill] => [name.slice(colon.index + 1), skill]),
    );
    return new Map([...endings, ...named]);
  }
}
