import type { Agent } from '../../runtime/agent.ts';
import { amended, type Definition } from '../../runtime/load/definition.ts';
import type { Hook, ServerEntry } from '../../runtime/load/options.ts';
import type { ListEntry } from '../../runtime/load/tool-list.ts';
import { effectiveDenials } from '../../runtime/resolve/denials.ts';
import { expandPrompt } from '../../runtime/resolve/prompt-variables.ts';
import { refusalReason } from '../../runtime/resolve/reasons.ts';
import { type Resolution, resolve } from '../../runtime/resolve/resolution.ts';
import { masked, maskName, withoutTokens } from '../../text/mask.ts';
import { fingerprint, groupBy, isString } from '../../text/values.ts';
import { code, list } from '../../text/words.ts';
import type { DryRunOptions } from '../dry-run.ts';
import { modeToCarry, type Noted, notesWhere, promptToCarry, requireLaunch } from './request.ts';

export interface SdkHandOff extends Noted {
  agents: Record<string, Record<string, unknown>>;
}

function hooksByEvent(hooks: Hook[]): Record<string, unknown[]> {
  const events = [...groupBy(hooks, ({ event }) => event)];
  return Object.fromEntries(
    events.map(([event, inEvent]) => [
      event,
      inEvent.map(({ matcher, definition }) => ({
        matcher: matcher && maskName(matcher),
        hooks: [masked(definition)],
      })),
    ]),
  );
}

const hooksThatRun = ({ agent, hooksOff }: Resolution): Hook[] => (hooksOff ? [] : agent.definition.options.hooks);

const serversThatStart = ({ tools }: Resolution): ServerEntry[] =>
  tools.servers.filter(({ status }) => status !== 'blocked' && status !== 'untrusted').map(({ entry }) => entry);

/** The definition as Claude Code really takes it, in the form of the SDK's `AgentDefinition`. */
export function sdkDefinition(definition: Definition, alsoDenied: string[] = []): Record<string, unknown> {
  const { options, fields, issues } = definition;
  const orNothing = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
  const texts = (entries: ListEntry[]) => entries.map(({ text }) => maskName(text));
  const valid = (field: string) => (issues.some(({ path }) => path[0] === field) ? undefined : fields[field]);
  const entries = Object.entries({
    description: definition.description,
    prompt: promptToCarry(definition),
    tools: options.inheritsTools ? undefined : texts(options.tools ?? []),
    disallowedTools: orNothing([...new Set([...texts(effectiveDenials(options)), ...alsoDenied])]),
    model: options.model,
    effort: options.effort,
    maxTurns: options.maxTurns,
    permissionMode: options.permissionMode,
    skills: orNothing(texts(options.skills)),
    mcpServers: orNothing(options.mcpServers.map(({ name, inline }) => (inline ? { [name]: masked(inline) } : name))),
    hooks: options.hooks.length > 0 ? hooksByEvent(options.hooks) : undefined,
    memory: options.memory,
    isolation: options.isolation,
    background: options.background || undefined,
    omitClaudeMd: options.omitClaudeMd || undefined,
    initialPrompt: options.initialPrompt,
    autoCompactWindow: valid('autoCompactWindow'),
    observer: valid('observer'),
    observerMessage: valid('observerMessage'),
  });
  return withoutTokens(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/** With the limits that its surroundings put on it, since the SDK need not read settings and trusts what it is given. */
export function carriedDefinition(launch: Resolution): Record<string, unknown> {
  const { definition } = launch.agent;
  const options = {
    ...definition.options,
    permissionMode: modeToCarry(launch),
    mcpServers: serversThatStart(launch),
    hooks: hooksThatRun(launch),
  };
  const denied = launch.tools.decisions.filter(({ outcome }) => outcome === 'denied-in-settings');
  const carried = sdkDefinition(
    amended(definition, { options }),
    denied.map(({ tool }) => tool),
  );
  // Outside its plugin, nothing would fill in the prompt's variables.
  return { ...carried, prompt: expandPrompt(launch.agent, promptToCarry(definition)) };
}

function holdsMaskedValues({ definition }: Agent): boolean {
  const { options, fields } = definition;
  const definitions = [
    ...options.mcpServers.map(({ inline }) => inline ?? {}),
    ...options.hooks.map((it) => it.definition),
  ];
  return (
    promptToCarry(definition) !== definition.prompt() ||
    fingerprint(withoutTokens(fields)) !== fingerprint(fields) ||
    [...(options.tools ?? []), ...options.disallowedTools, ...options.skills].some(
      ({ text }) => maskName(text) !== text,
    ) ||
    options.hooks.some(({ matcher = '' }) => maskName(matcher) !== matcher) ||
    definitions.some((it) => JSON.stringify(masked(it)) !== JSON.stringify(it))
  );
}

function notesOn(launch: Resolution): string[] {
  const { agent } = launch;
  const { id, fields, options, scope } = agent.definition;
  const refusal = refusalReason(launch);
  if (refusal) return [`${id}: left out, since it does not launch: ${refusal}.`];
  const [hooks, servers] = [hooksThatRun(launch), serversThatStart(launch)];
  const lost = ['color', 'experimental'].filter((field) => field in fields);
  const untyped = [hooks.length > 0 && 'hooks', options.isolation && 'isolation'].filter(isString);
  const isLimitedBySettings = agent.session
    .settings()
    .rules.all.some(({ kind, specifier }) => kind === 'ask' || (kind === 'deny' && specifier));
  return notesWhere([
    [lost.length, `${list(lost.map(code))} cannot be expressed.`],
    [untyped.length, `the SDK's types lack ${list(untyped.map(code))}; \`claude --agents\` takes them.`],
    [holdsMaskedValues(agent), 'values shown as *** are masked; put them back before use.'],
    [
      hooks.length + servers.length < options.hooks.length + options.mcpServers.length,
      'hooks and servers that do not run here are left out.',
    ],
    [
      hooks.length || servers.some(({ inline }) => inline),
      'in this form its hooks and inline servers run without the folder being trusted.',
    ],
    [isLimitedBySettings, 'settings limit its tools further; give the SDK those settings too.'],
    [
      options.skills.length || scope === 'plugin',
      'skills and plugin files are not included; they must be installed where it runs.',
    ],
  ]).map((note) => `${id}: ${note}`);
}

export function asSdk(agents: Agent[], request: DryRunOptions): SdkHandOff {
  const launches = agents.map((agent) => resolve(agent, request));
  if (request.agent !== undefined) launches.forEach(requireLaunch);
  const carried = launches.filter(({ refusal }) => !refusal);
  return withoutTokens({
    agents: Object.fromEntries(carried.map((launch) => [launch.agent.definition.id, carriedDefinition(launch)])),
    notes: launches.flatMap(notesOn),
  });
}
