import path from 'node:path';
import { CONFIG_NAME, findConfigFile } from '../../config/file.ts';
import { openProject } from '../../engine/project.ts';
import type { Host } from '../../host/host.ts';
import { child, isInside, relativeTo } from '../../host/paths.ts';
import { printableJson } from '../../text/printable.ts';
import { list } from '../../text/words.ts';
import { installFolder } from './installed.ts';
import { projectRoot, type Step } from './step.ts';

/** The collections that would be left out, as entries for a configuration in `folder`. */
function agentFoldersFor(host: Host, folder: string): { path: string }[] {
  const collections = openProject({ host: { ...host, cwd: folder }, user: false })
    .open()
    .collections();
  // An entry covers all below it, which for the whole repository is too much.
  return collections.filter(({ root }) => root !== folder).map(({ root }) => ({ path: relativeTo(folder, root) }));
}

function keep(host: Host, file: string): Step {
  const folders = agentFoldersFor(host, path.dirname(file));
  const offer = ` To check the other agent files here too, add "agentFolders": ${JSON.stringify(folders)}`;
  return { file, note: `It already configures agentlint.${folders.length > 0 ? offer : ''}` };
}

export function planConfig(host: Host): Step {
  const root = projectRoot(host);
  const existing = findConfigFile(host, host.cwd);
  if (existing && isInside(existing, root)) return keep(host, existing);
  const folders = agentFoldersFor(host, root);
  const config = {
    $schema: installFolder(host) === root ? './node_modules/agentlint/schemas/config.schema.json' : undefined,
    extends: 'recommended',
    agentFolders: folders.length > 0 ? folders : undefined,
    rules: {},
    defaults: { model: 'inherit', maxTurns: 20 },
  };
  const offer = `Its \`agentFolders\` adds ${list(folders.map((it) => `${it.path}/`))}, where Claude Code does not look; remove any that should not be checked. `;
  return {
    file: child(root, CONFIG_NAME),
    text: printableJson(config),
    note: `${folders.length > 0 ? offer : ''}\`agentlint init --help\` shows what else can be set up.`,
  };
}
