import { resolve } from '../../runtime/resolve/resolution.ts';
import { hooksOfAgent, hooksOfPlugin, hooksOfSettings, isGuard } from '../../runtime/resolve/session-hooks.ts';
import { showPathOf } from '../../runtime/show-path.ts';
import { groupBy } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import type { Widening } from './gain.ts';
import { withPlainLineEnds } from './pairing.ts';
import { scriptsOf } from './scripts.ts';
import type { Sides } from './sides.ts';

export interface ScriptUse {
  file: string;
  by: 'guard' | 'hook' | 'server';
  /** False for a file that is only named. */
  isRun: boolean;
}

/** The repository's files that hooks and MCP servers depend on, after the change. */
export function scriptsInUse({ sessions, after }: Sides): ScriptUse[] {
  const subjects = groupBy(after.workspace.subjects, ([, session]) => session);
  return sessions().flatMap(({ now, agents }) => {
    const plugins = (subjects.get(now) ?? []).flatMap(([{ plugin }]) => plugin ?? []);
    const hooks = [
      ...hooksOfSettings(now),
      ...plugins.flatMap((plugin) => hooksOfPlugin(now, plugin)),
      ...agents().flatMap((agent) => hooksOfAgent(resolve(agent))),
    ];
    const usesOf = (by: ScriptUse['by'], definition: Record<string, unknown>, root?: string): ScriptUse[] => {
      const { run, named } = scriptsOf(definition, now, root);
      return [
        ...run.map(({ file }) => ({ file, by, isRun: true })),
        ...named.map((file) => ({ file, by, isRun: false })),
      ];
    };
    return [
      ...hooks.flatMap((hook) => usesOf(isGuard(hook) ? 'guard' : 'hook', hook.definition, hook.root)),
      ...[...now.servers().values()].flatMap(({ definition }) => usesOf('server', definition)),
      ...plugins.flatMap((plugin) =>
        now.machine.serversOf(plugin).flatMap(({ definition }) => usesOf('server', definition, plugin.root)),
      ),
    ];
  });
}

/** A checkout may change line ends everywhere, so scripts are compared without them. Only git can tell when they count. */
export function lineEndGains(sides: Sides): Widening[] {
  const [was, is] = [sides.before.workspace.machine, sides.after.workspace.machine];
  return scriptsInUse(sides).flatMap(({ file, by, isRun }) => {
    if (by !== 'guard' || !isRun || !sides.hasChanged(file)) return [];
    const [before, { text }] = [was.loader.text(file).text, is.loader.text(file)];
    const breaks =
      text !== before && withPlainLineEnds(text) === before && (text.startsWith('#!') || file.endsWith('sh'));
    const summary = `${code(showPathOf(is, file))}, which a guard runs, now has CRLF line ends, which a shell cannot run.`;
    return breaks ? { summary, agents: [] } : [];
  });
}
