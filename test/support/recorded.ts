// A dry-run's JSON and a recording, each cut down to what the other can know, so that they can be held equal.
import path from 'node:path';
import picomatch from 'picomatch';
import { firstLine, marksIn, RECORDED_TURNS } from '../../scripts/support/case.ts';
import { machineFor } from '../../scripts/support/cases.ts';
import { runOn } from './run.ts';

/** A dry-run of the session and the call that a case was recorded with. */
export function dryRunOf(testCase, ...target) {
  const { launch = {}, trusted, interactive } = testCase;
  const { host, args } = machineFor(testCase);
  const call = [
    ...['--session', interactive ? 'terminal' : 'headless'],
    ...(launch.run_in_background === false ? ['--foreground'] : []),
    ...(launch.model ? ['--call-model', launch.model] : []),
    ...(launch.effort ? ['--call-effort', launch.effort] : []),
    ...(launch.name ? ['--run-as', 'teammate'] : []),
    ...(trusted ? [] : ['--untrusted']),
  ];
  return runOn(host, ['dry-run', ...target, '--show-prompt', ...args, ...call, '--format', 'json']);
}

/** With tool search on, it stands in a request for the tools that were left out. */
const NOT_A_TOOL = 'DeferredToolPlaceholder';

/** A server's tools cannot be known without starting it, so MCP access is compared by server. */
const serverOrTool = (tool) => tool.replace(/^(mcp__.+?)__.*/, '$1');
const comparable = (tools) => [...new Set(tools.map(serverOrTool))].sort();

/** The first line of a prompt is recorded only when it is the case's own. */
function launchSides(invocation, recorded) {
  const { model, effort, tools, conditionalTools, maxTurns, systemPrompt, context, permissionMode } = invocation;
  const sent = `${recorded.tools} ${recorded.deferred ?? ''}`.split(' ').filter((name) => name && name !== NOT_A_TOOL);
  const isConditional = (tool) => conditionalTools.some((it) => serverOrTool(it.tool) === serverOrTool(tool));
  const mode = recorded.calls?.find((call) => call.mode)?.mode;
  return [
    {
      model,
      effort,
      tools: comparable(tools),
      maxTurns: recorded.calls || maxTurns > RECORDED_TURNS ? null : maxTurns,
      promptStart: recorded.promptStart && firstLine(systemPrompt),
      preloaded: marksIn(context.map(({ text }) => text).join('\n')),
      mode: mode && permissionMode,
    },
    {
      model: recorded.model,
      effort: recorded.effort,
      tools: comparable(sent.filter((tool) => tools.includes(tool) || !isConditional(tool))),
      maxTurns: recorded.maxTurns,
      promptStart: recorded.promptStart,
      preloaded: recorded.preloaded ?? [],
      mode,
    },
  ];
}

/** What was predicted of one agent, and what was recorded. */
export function runSides(invocation, recorded) {
  const [predicted, seen] = invocation.launches && recorded.launches ? launchSides(invocation, recorded) : [];
  // Claude Code escapes some tags as it shows a description.
  const description = recorded.description?.trim().replaceAll('&lt;', '<');
  return [
    { launches: invocation.launches, description: description && invocation.description.trim(), ...predicted },
    { launches: recorded.launches, description, ...seen },
  ];
}

/** Whether something that dry-run does not simulate decides this call: a narrow rule, or the command or path itself. */
function isParticular({ name, input }, rules, { permissionMode }) {
  const narrow = rules.flatMap(({ rule }) => /\((.*)\)/.exec(rule)?.[1] ?? []);
  if (name === 'Bash') {
    const [program] = input.command.split(' ');
    const makesFile = /^touch \w+$/.test(input.command) && !['acceptEdits', 'auto'].includes(permissionMode);
    return !(program === 'node' || makesFile) || narrow.some((pattern) => pattern.startsWith(program));
  }
  if (!input.file_path) return false;
  const file = path.posix.relative('@ROOT@/project', input.file_path);
  return file.startsWith('.') || narrow.some((pattern) => picomatch.isMatch(file, pattern.replace(/^\.?\//, '')));
}

/** The stand-in API has no safety check: what needs one is put to the user in a terminal, and refused headless. */
function asRecorded({ outcome, cause }, { session }) {
  if (cause === 'safety-check') return session === 'terminal' ? 'prompted' : 'refused';
  return { runs: 'ran', asks: 'prompted', refused: 'refused' }[outcome];
}

/** For each ordinary call that an agent made, the predicted outcome and the recorded one. */
export function callOutcomes(invocation, recorded, calls = []) {
  return (recorded.calls ?? []).flatMap(({ outcome }, index) => {
    const call = calls[index];
    const permission = invocation.permissions.find(({ tools }) =>
      tools.some((tool) => serverOrTool(tool) === serverOrTool(call.name)),
    );
    if (permission && isParticular(call, permission.rules, invocation)) return [];
    return {
      call: `${call.name} ${JSON.stringify(call.input)}`,
      predicted: permission ? asRecorded(permission, invocation) : 'refused',
      outcome,
    };
  });
}

/** The files that running hooks would make: `surely` those on an event that the recording is sure to have raised. */
export function predictedMarks(invocations, { calls = [] }) {
  const running = invocations.flatMap(({ launches, hooks, maxTurns }) =>
    hooks
      .filter(({ runs }) => launches && runs)
      .map((hook) => ({ ...hook, finishes: maxTurns === null || maxTurns > (calls.length || RECORDED_TURNS) })),
  );
  const isRaised = ({ event, matcher, finishes }) =>
    event === 'Stop' ? finishes && !matcher : event === 'PreToolUse' && calls.some(({ name }) => name === matcher);
  const marksOf = (hooks) =>
    hooks.flatMap(({ definition }) => /^touch .*\/marks\/([\w-]+)$/.exec(definition.command)?.[1] ?? []);
  return { surely: marksOf(running.filter(isRaised)), possibly: marksOf(running) };
}
