import { child } from '../../host/paths.ts';
import { once, remember } from '../../text/values.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';
import type { Machine } from './machine.ts';
import type { Place, Plugins } from './plugins.ts';
import { barOnServer, type ServerBar, type ServerOrigin } from './server-policy.ts';
import { type Server, serverKey, serversIn, serversInFile, targetOf } from './servers.ts';
import type { Settings } from './settings.ts';

/** Both by the key that tool names use. Of namesakes, the first counts. */
interface Verdicts {
  connected: Map<string, Server>;
  barred: Map<string, ServerBar>;
}

/** The MCP servers of one session. `own` is always the plugin that the asking agent is in. */
export class SessionServers {
  private readonly machine: Machine;
  private readonly place: Place;
  private readonly plugins: Plugins;
  private readonly settings: () => Settings;
  private readonly byPlugin = new Map<Plugin | undefined, Verdicts>();

  readonly files = once((): ContextFile[] => {
    const { loader, mcpFlags } = this.machine;
    const inProject = this.place.projectFolders.map((folder) => loader.json(child(folder, '.mcp.json'), 'mcpConfig'));
    return [...mcpFlags, this.machine.managedServers(), ...inProject].filter((file) => file !== undefined);
  });

  constructor(machine: Machine, place: Place, plugins: Plugins, settings: () => Settings) {
    this.machine = machine;
    this.place = place;
    this.plugins = plugins;
    this.settings = settings;
  }

  /** Those that settings let connect, by the key that tool names use. */
  connected(own?: Plugin): Map<string, Server> {
    return this.verdicts(own).connected;
  }

  /** Why a server that is configured does not connect. */
  barOnConfigured(key: string, own?: Plugin): ServerBar | undefined {
    return this.verdicts(own).barred.get(key);
  }

  barOn(server: Server, origin = this.originOf(server)): ServerBar | undefined {
    return barOnServer(this.settings(), this.machine.managedServers(), server, origin);
  }

  private verdicts(own?: Plugin): Verdicts {
    return remember(this.byPlugin, own, () => {
      const verdicts: Verdicts = { connected: new Map(), barred: new Map() };
      for (const server of this.configured(own)) {
        const [key, bar] = [serverKey(server.name), this.barOn(server)];
        if (bar) remember(verdicts.barred, key, () => bar);
        else remember(verdicts.connected, key, () => server);
      }
      return verdicts;
    });
  }

  private configured(own?: Plugin): Server[] {
    const disabled = this.settings().names('disabledMcpjsonServers');
    const isDisabled = ({ name, file }: Server) => disabled.includes(name) && file.endsWith('.mcp.json');
    const inFiles = this.files().flatMap(serversInFile);
    const servers = [...inFiles.filter((server) => !isDisabled(server)), ...this.personal()];
    const allowed = servers.filter((server) => !this.barOn(server));
    return [...servers, ...this.inPlugins(allowed, own)];
  }

  private personal(): Server[] {
    const state = this.machine.userState();
    if (!state?.value) return [];
    const maps = [this.machine.stateOfFolder(this.place.root)?.mcpServers, state.value.mcpServers];
    return maps.flatMap((map) => serversIn(map, state.document.source.path));
  }

  /** A plugin that does not load here is judged as it would be anywhere, so this project's servers displace none of its own. */
  private inPlugins(others: Server[], own?: Plugin): Server[] {
    const targets = new Set(others.map((server) => targetOf(server)));
    const loaded = this.plugins.loaded();
    // Of two plugins of one name, the later supplies a server that both have.
    const byName = new Map(
      this.plugins
        .beside(own)
        .flatMap((plugin) =>
          this.machine.serversOf(plugin).map((server) => [server.name, { server, plugin }] as const),
        ),
    );
    return [...byName.values()].flatMap(({ server, plugin }) => {
      const target = targetOf(server, plugin);
      return !loaded.includes(plugin) || (!targets.has(target) && targets.add(target)) ? server : [];
    });
  }

  private originOf({ file, inPlugin }: Server): ServerOrigin {
    const isIn = (it?: ContextFile) => it?.document.source.path === file;
    if (isIn(this.machine.managedServers())) return 'managed';
    return inPlugin || this.machine.mcpFlags.some(isIn) ? 'trusted' : 'own';
  }
}
