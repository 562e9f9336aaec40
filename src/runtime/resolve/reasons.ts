// The causes of a resolution, in words.
import { MODEL_FAMILIES } from '../../spec/models.ts';
import { CONDITIONS, RETIRED_TOOLS, TOOLS } from '../../spec/tools.ts';
import { showPath } from '../../text/values.ts';
import { code, list } from '../../text/words.ts';
import type { Agent } from '../agent.ts';
import type { PermissionRule } from '../context/permission-rules.ts';
import type { ServerBar } from '../context/server-policy.ts';
import type { Session } from '../context/session.ts';
import type { Setting, Variable } from '../context/settings.ts';
import type { Layer } from '../context/settings-layers.ts';
import { describeSkip } from '../load/skip.ts';
import { showPathOf } from '../show-path.ts';
import { EFFORT_VARIABLE, type EffortSource } from './effort.ts';
import { type ModelCause, type ParentModelCause, SUBAGENT_MODEL } from './model.ts';
import type { ModeBar, ParentMode } from './permission-mode.ts';
import type { Permission } from './permissions.ts';
import type { Resolution } from './resolution.ts';
import type { ToolDecision } from './tools.ts';

export const fileOf = ({ machine }: Session, { layer }: { layer: Layer }): string =>
  showPathOf(machine, layer.file.document.source.path);

/** A setting or a permission rule, with its file. */
export const settingIn = (session: Session, setting: Setting | PermissionRule): string =>
  `${code('text' in setting ? setting.text : showPath(setting.path))} in ${fileOf(session, setting)}`;

export const serverBarReason = (session: Session, bar: ServerBar): string =>
  bar.kind === 'exclusive'
    ? `${showPathOf(session.machine, bar.file.document.source.path)} shuts out every other server`
    : `${settingIn(session, bar.setting)} shuts it out`;

function whyInherited({ definition }: Agent): string {
  if (definition.scope === 'built-in') return 'inherited by this built-in agent';
  if (definition.markdown?.fault) return "inherited, because the plugin agent's header cannot be read";
  return definition.options.tools
    ? 'inherited, because `tools` has `*`'
    : 'inherited, because the header has no `tools`';
}

/** The route by which a tool reaches the agent. */
export function routeOf(agent: Agent, { origin, entry }: ToolDecision): string {
  switch (origin) {
    case 'listed':
      return entry?.specifier ? `listed as ${code(entry.text)}, which grants the whole tool` : 'listed in `tools`';
    case 'inherited':
      return whyInherited(agent);
    case 'memory':
      return 'added by `memory`';
    case 'mcpServers':
      return 'added by `mcpServers`';
    case 'team':
      return 'given to every teammate';
    case 'auto':
      return 'given under auto mode';
  }
}

/** Why the decision fell as it did. */
export function reasonFor(agent: Agent, decision: ToolDecision): string {
  const { tool, outcome, deniedBy } = decision;
  switch (outcome) {
    case 'granted':
      return routeOf(agent, decision);
    case 'conditional': {
      const condition = TOOLS.get(tool)?.condition;
      return `only ${condition ? CONDITIONS[condition] : 'where it is installed or configured'}`;
    }
    case 'denied':
      return deniedBy?.specifier
        ? `${code(deniedBy.text)} in \`disallowedTools\` removes all of it`
        : 'in `disallowedTools`';
    case 'denied-in-settings':
      return `denied in settings by ${code(deniedBy?.text ?? tool)}`;
    case 'unknown':
      return 'no such tool';
    case 'retired':
      return `retired; ${RETIRED_TOOLS.get(tool)} does its job`;
    case 'main-only':
      return 'never given to subagents';
    case 'foreground-only':
      return 'not available in the background';
    case 'replaced-by-bash':
      return 'left out when the agent has Bash';
    case 'only-when-listed':
      return 'given only when listed in `tools`';
    case 'needs-bash':
      return 'goes when Bash is denied';
    case 'depth-limit':
      return 'at the limit set by CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH';
    case 'malformed-mcp':
      return 'not a valid MCP tool name';
    case 'blocked-server':
      return 'settings keep its MCP server from connecting';
    case 'unconfigured-server':
      return 'its MCP server is not configured';
  }
}

export function refusalReason({ agent: { session }, refusal }: Resolution): string | undefined {
  const show = (path: string) => showPathOf(session.machine, path);
  switch (refusal?.kind) {
    case 'not-active':
      return refusal.standing.status === 'shadowed'
        ? `the name is taken by ${show(refusal.standing.by.path)}`
        : `Claude Code skips the file: ${describeSkip(refusal.standing.cause)}`;
    case 'denied':
      return `${fileOf(session, refusal.rule)} denies ${code(refusal.rule.text)}`;
    case 'main-agent':
      return `sessions start as ${code(refusal.main.id)}, whose \`tools\` do not let it launch this agent`;
    case 'terminal-only':
      return 'it exists only in a terminal';
    case 'call-model':
      return `the call's \`model\` must be ${list([...MODEL_FAMILIES.keys()].map(code), 'or')}`;
    case 'no-tools':
      return 'nothing in `tools` resolves';
    case 'only-conditional-tools':
      return 'nothing in `tools` resolves here; it launches where one of its conditional tools exists';
    case undefined:
      return undefined;
  }
}

const named = ({ name, setting }: Variable): string => (setting ? `${name} in settings` : name);

const PARENT_MODEL_FROM = {
  flag: '--model',
  'main-agent': 'the main agent',
  setting: '`model` in settings',
  enforced: 'the first of `availableModels`',
  default: "Claude Code's default",
};

const parentModelFrom = (cause: ParentModelCause): string =>
  cause.kind === 'variable' ? named(cause.variable) : PARENT_MODEL_FROM[cause.kind];

const MODEL_FROM = { call: "the call's `model`", skill: "the skill's `model`", field: 'the `model` field' };

function modelFrom(cause: ModelCause, isMain: boolean): string {
  if (cause.kind === 'variable')
    return named(cause.variable) + (cause.isForced ? `, forced by ${SUBAGENT_MODEL}_FORCE` : '');
  if (cause.kind !== 'parent') return MODEL_FROM[cause.kind];
  const whose = cause.isAskedFor ? "`inherit` takes the parent's" : isMain ? "the session's" : "the parent's";
  return `${whose}, from ${parentModelFrom(cause.parent)}`;
}

export const modelReason = ({ model: { cause, replaces }, run }: Resolution): string =>
  (replaces ? 'not in `availableModels`, so ' : '') + modelFrom(cause, run === 'main');

const EFFORT_FROM: Record<EffortSource, string> = {
  variable: EFFORT_VARIABLE,
  call: "the call's `effort`",
  skill: "the skill's `effort`",
  field: 'the `effort` field',
  setting: '`effortLevel` in settings',
  default: "the model's default",
};

export function effortReason({ agent, effort: { source, asked, change } }: Resolution): string {
  switch (change?.kind) {
    case 'model-takes-none':
      return 'the model takes none';
    case 'model-lacks':
      return `the model lacks \`${asked}\``;
    case 'number':
      return `${EFFORT_FROM[source]} is the number ${asked}, which is not sent as a level`;
    case 'capped':
      return `capped by ${settingIn(agent.session, change.by)}`;
    case undefined:
      return EFFORT_FROM[source];
  }
}

export const barReason = (session: Session, bar: ModeBar): string =>
  bar.kind === 'model' ? `${bar.model} does not support it` : `${settingIn(session, bar.by)} turns it off`;

/** Where the main conversation's mode comes from, as a clause; undefined when nothing sets it. */
export function parentModeReason(session: Session, { mode, cause }: ParentMode): string | undefined {
  switch (cause.kind) {
    case 'flag':
      return `--permission-mode is \`${mode}\``;
    case 'terminal':
      return 'a terminal starts in `auto`';
    case 'setting':
      return `${settingIn(session, cause.setting)} is \`${mode}\``;
    case 'barred':
      return `not \`${cause.asked}\`, because ${barReason(session, cause.bar)}`;
    case 'usual':
      return undefined;
  }
}

export function modeReason({ agent: { session }, run, mode: { mode, parent, field } }: Resolution): string {
  if (field.kind === 'applied') return 'the `permissionMode` field';
  if (mode !== parent.mode) return 'teammates do not inherit `dontAsk`';
  const whose = run === 'subagent' ? "the parent's" : run === 'main' ? "the session's" : "the team lead's";
  const from = parentModeReason(session, parent);
  const inherited = from ? `${whose}: ${from}` : whose;
  switch (field.kind) {
    case 'absent':
      return inherited;
    case 'overridden':
      return `${inherited}, which overrides the field`;
    case 'bypass-refused':
      return `${inherited}; bypass is refused unless the parent has it`;
    case 'in-plugin':
      return `${inherited}; plugins ignore the field`;
    case 'other-run':
      return `${inherited}; the field is not applied to ${run === 'main' ? 'the main agent' : 'a teammate'}`;
    case 'barred':
      return `${inherited}; the field is not applied, because ${barReason(session, field.bar)}`;
  }
}

export function permissionReason({ agent, mode }: Resolution, { cause, unanswered }: Permission): string {
  const why =
    cause.kind === 'rule'
      ? `${cause.rule.kind} rule ${settingIn(agent.session, cause.rule)}`
      : {
          reading: 'reading needs no approval',
          mode: `\`${mode.mode}\` mode`,
          'safety-check': "if auto mode's safety check agrees",
          sandbox: 'inside the sandbox',
        }[cause.kind];
  if (unanswered === 'headless') return `${why} would ask, and nobody can answer`;
  return unanswered && cause.kind === 'rule' ? `${why} would ask, and the mode is \`dontAsk\`` : why;
}

export function hooksOffReason({ agent, hooksOff }: Resolution): string | undefined {
  if (hooksOff?.kind === 'setting') return `${settingIn(agent.session, hooksOff.setting)} is set`;
  return hooksOff && (hooksOff.kind === 'untrusted' ? 'the folder is not trusted' : 'an in-process teammate runs none');
}
