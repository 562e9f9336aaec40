import type { Host } from '../../host/host.ts';
import { child, toPosix } from '../../host/paths.ts';
import { resolvePath } from '../../host/spelling.ts';
import { UsageError } from '../../text/usage-error.ts';
import { isRecord, remember } from '../../text/values.ts';
import { Catalogue } from '../load/catalogue.ts';
import { defineFlagAgents } from '../load/definition.ts';
import type { ContextFile, Loader } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';
import { AgentTree } from '../load/tree.ts';
import type { Known, World } from '../world.ts';
import { pluginServers, type Server } from './servers.ts';
import { pluginSkills, SkillIndex } from './skills.ts';

/** What is the same wherever Claude Code is started: its flags, the home folder, and what has been read so far. */
export class Machine {
  readonly loader: Loader;
  readonly world: World;
  readonly known: Known;
  readonly host: Host;
  readonly catalogue: Catalogue;
  /** `~/.claude`, whether or not it may be read. */
  readonly userFolder: string;
  readonly readsUser: boolean;
  readonly addedFolders: string[];
  /** From `--plugin-dir`. */
  readonly pluginFlags: Plugin[];
  readonly agentsFlag?: ContextFile;
  readonly flagTree?: AgentTree;
  readonly mcpFlags: ContextFile[];
  private readonly existence = new Map<string, boolean>();
  private readonly pluginSkills = new Map<Plugin, SkillIndex>();
  private readonly pluginServers = new Map<Plugin, Server[]>();

  constructor(loader: Loader, world: World, known: Known) {
    this.loader = loader;
    this.world = world;
    this.known = known;
    const { host } = loader;
    const folders = (flag: string, given: readonly string[] = []) =>
      given.map((folder) => {
        const resolved = resolvePath(host, folder);
        if (host.kindOf(resolved) !== 'folder') throw new UsageError(`${flag}: ${folder} is not a folder.`);
        return resolved;
      });
    this.host = host;
    this.catalogue = new Catalogue(loader);
    this.userFolder = host.env.CLAUDE_CONFIG_DIR
      ? resolvePath(host, host.env.CLAUDE_CONFIG_DIR)
      : child(host.home, '.claude');
    this.readsUser = world.user !== false;
    this.addedFolders = folders('--add-dir', world.addDir);
    this.pluginFlags = [...new Set(folders('--plugin-dir', world.pluginDir))].map((root) =>
      this.catalogue.plugin(root),
    );
    this.mcpFlags = (world.mcpConfig ?? []).map((value) => loader.jsonFlag('--mcp-config', value, 'mcpConfig'));
    if (world.agents !== undefined) {
      this.agentsFlag = loader.jsonFlag('--agents', world.agents, 'agentsFlag');
      const { document, issues } = this.agentsFlag;
      const content = { definitions: defineFlagAgents(document, issues), strays: [], linked: new Map() };
      this.flagTree = new AgentTree('flag', document.source.path, () => content);
    }
  }

  /** `~/.claude.json`, which holds the personal MCP servers. */
  userState(): ContextFile | undefined {
    const folder = this.host.env.CLAUDE_CONFIG_DIR ? this.userFolder : this.host.home;
    return this.readsUser ? this.loader.json(child(folder, '.claude.json')) : undefined;
  }

  /** A folder's entry in `~/.claude.json`. */
  stateOfFolder(folder: string): Record<string, unknown> | undefined {
    const projects = this.userState()?.value?.projects;
    if (!isRecord(projects)) return undefined;
    const key = toPosix(folder);
    // VS Code starts Claude Code with the drive letter in lower case.
    const entry = projects[key] ?? projects[key.replace(/^[A-Z]:/, (it) => it.toLowerCase())];
    return isRecord(entry) ? entry : undefined;
  }

  /** managed-mcp.json. Where there is one, no other server connects. */
  managedServers(): ContextFile | undefined {
    return this.loader.json(child(this.host.managedFolder, 'managed-mcp.json'), 'mcpConfig');
  }

  /** A personal agent is often a link to one in a repository. */
  isSameFile(a: string, b: string): boolean {
    return this.host.realPath(a) === this.host.realPath(b);
  }

  /** Asks the disk once: many agents tend to name the same file. */
  exists(file: string): boolean {
    return remember(this.existence, file, () => this.host.kindOf(file) !== undefined);
  }

  skillsOf(plugin: Plugin): SkillIndex {
    return remember(this.pluginSkills, plugin, () => new SkillIndex(pluginSkills(this.loader, plugin)));
  }

  serversOf(plugin: Plugin): Server[] {
    return remember(this.pluginServers, plugin, () => pluginServers(plugin));
  }
}
