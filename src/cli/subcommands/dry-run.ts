import { type Command, Option } from 'commander';
import { dryRun } from '../../commands/dry-run.ts';
import { type HandOffOptions, handOff } from '../../commands/hand-off/hand-off.ts';
import type { HandOffRequest } from '../../commands/hand-off/request.ts';
import { dryRunInReader } from '../../commands/reader-dry-run.ts';
import { invocationAsText } from '../../reporters/invocation.ts';
import { hanging, type Screen } from '../../reporters/layout.ts';
import { readerInvocationAsText } from '../../reporters/reader-invocation.ts';
import { READER_IDS } from '../../runtime/readers/in-use.ts';
import type { ReaderId } from '../../runtime/readers/reader.ts';
import { EFFORT_LEVELS } from '../../spec/fields.ts';
import { printableJson, printableJsonPieces } from '../../text/printable.ts';
import { commandLine, type Shell } from '../../text/shell.ts';
import { UsageError } from '../../text/usage-error.ts';
import { list } from '../../text/words.ts';
import { addSharedFlags, decimal, formatFlag, wholeNumber } from '../flags.ts';
import { optionsFrom, type SharedFlags } from '../shared-options.ts';
import type { Terminal } from '../terminal.ts';

interface Flags extends SharedFlags, HandOffRequest {
  format?: string;
  all?: boolean;
  reader?: ReaderId;
  as?: HandOffOptions['as'];
  shell?: Shell;
}

const HAND_OFF_FLAGS: [key: keyof Flags, flag: string, targets: string[]][] = [
  ['maxBudgetUsd', '--max-budget-usd', ['headless', 'mcp']],
  ['resume', '--resume', ['headless', 'mcp']],
  ['maxTurns', '--max-turns', ['headless']],
  ['subscription', '--subscription', ['headless']],
  ['shell', '--shell', ['headless']],
  ['timeoutSec', '--timeout-sec', ['mcp']],
];

function checkFlags(agent: string | undefined, flags: Flags): void {
  if (agent === undefined && !flags.all && (flags.addDir || flags.mcpConfig))
    throw new UsageError('Name the agent before --add-dir and --mcp-config, which take every word after them.');
  if ((agent === undefined) === !flags.all)
    throw new UsageError('Name one agent, or pass --all. `agentlint list` shows them.');
  if (flags.as && flags.session === 'terminal')
    throw new UsageError('A hand-off runs headless: leave out --session terminal.');
  if (flags.maxTurns === 0) throw new UsageError('--max-turns must be above 0.');
  for (const [key, flag, targets] of HAND_OFF_FLAGS) {
    if (flags[key] !== undefined && !targets.includes(flags.as ?? ''))
      throw new UsageError(`${flag} goes with --as ${list(targets, 'or')}.`);
  }
}

/** Only what can be run or passed on goes to stdout; the notes go to stderr, unless the format is JSON. */
function printHandOff(request: Flags & HandOffOptions, terminal: Terminal): void {
  const result = handOff(request);
  if (request.format === 'json') {
    terminal.print(printableJson(result));
    return;
  }
  const { notes, ...payload } = result;
  const shell = request.shell ?? (process.platform === 'win32' ? 'powershell' : 'posix');
  terminal.print('argv' in payload ? `${commandLine(payload, shell)}\n` : printableJson(payload));
  for (const note of notes) terminal.warn(`note: ${hanging(note, 6, terminal.screen().width)}\n`);
}

export const addFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .addHelpText('after', '\n[agent] is a name, a plugin id, a file, or /SKILL for a skill that forks.')
      .addOption(formatFlag('pretty', 'json'))
      .option('--all', 'every custom agent that loads and wins its name')
      .addOption(
        new Option('--run-as <kind>', 'how it runs; subagent by default').choices([
          'subagent',
          'main',
          'teammate',
          'fork',
        ]),
      )
      .addOption(
        new Option('--session <kind>', 'how Claude Code was started; terminal by default').choices([
          'terminal',
          'headless',
        ]),
      )
      .option('--foreground', 'the call asks for the foreground; alone, it implies headless')
      .option('--call-model <model>', 'the call names a model')
      .addOption(new Option('--call-effort <level>', 'the call names an effort').choices(EFFORT_LEVELS))
      .option('--untrusted', 'the folder has not been trusted')
      .option('--show-prompt', 'print the prompt and all that is preloaded')
      .addOption(
        new Option('--reader <program>', 'the same file in another program')
          .choices(READER_IDS)
          .conflicts(['as', 'runAs', 'session', 'foreground', 'callModel', 'callEffort', 'untrusted', 'showPrompt']),
      )
      .optionsGroup('Hand-offs:')
      .addOption(new Option('--as <target>', 'print the agent for another runner').choices(['headless', 'sdk', 'mcp']))
      .option('--max-budget-usd <amount>', 'headless, mcp: the most to spend', decimal)
      .option('--resume <session>', 'headless, mcp: the session to continue')
      .option('--max-turns <count>', "headless: in place of the agent's limit", wholeNumber)
      .option('--subscription', 'headless: unset API credentials, to use the login')
      .addOption(new Option('--shell <shell>', 'headless: the shell to quote for').choices(['posix', 'powershell']))
      .option('--timeout-sec <seconds>', 'mcp: the time allowed', wholeNumber),
  );

function printInvocations<Shown extends { launches: boolean | null }>(
  invocations: Shown[],
  asText: (invocation: Shown, screen: Screen) => string,
  flags: Flags,
  terminal: Terminal,
): number {
  const screen = terminal.screen();
  if (flags.format === 'json')
    for (const piece of printableJsonPieces('invocations', invocations)) terminal.print(piece);
  else terminal.print(invocations.map((it) => asText(it, screen)).join('\n') || 'No custom agent loads here.\n');
  return flags.all || invocations[0]?.launches ? 0 : 1;
}

export function run([agent, prompt]: string[], flags: Flags, terminal: Terminal): number {
  checkFlags(agent, flags);
  const options = { ...optionsFrom(flags, terminal), agent, prompt };
  if (flags.as) {
    printHandOff({ ...options, as: flags.as }, terminal);
    return 0;
  }
  const { reader } = flags;
  return reader
    ? printInvocations(dryRunInReader({ ...options, reader }).invocations, readerInvocationAsText, flags, terminal)
    : printInvocations(dryRun(options).invocations, invocationAsText, flags, terminal);
}
