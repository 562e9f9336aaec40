import { Command, CommanderError, Option } from 'commander';
import { NoSuchPath } from '../runtime/discover/paths.js';
import { CLAUDE_CODE_VERSION } from '../spec/release.js';
import { VERSION } from '../spec/version.js';
import { maskSecrets } from '../text/secrets.js';
import { closest } from '../text/suggest.js';
import { UsageError } from '../text/usage-error.js';
import { capitalised, didYouMean, list } from '../text/words.js';
import { run as lint } from './commands/lint.js';
import { addSharedFlags, decimal, formatFlag, wholeNumber } from './flags.js';
import type { Terminal } from './terminal.js';

type Run<Flags> = (operands: string[], flags: Flags, terminal: Terminal) => number | Promise<number>;

interface Subcommand {
  usage: string;
  description: string;
  addFlags?(command: Command): Command;
  /** Imported when it is run, so that no command pays for another's start-up. */
  load(): Promise<{ run: Run<never> }>;
}

const LINT: Subcommand = {
  usage: '[paths...]',
  description: 'Lint Claude Code subagent files. With no paths, every agent in the repository is checked.',
  addFlags: (command) =>
    addSharedFlags(
      command
        .addOption(formatFlag('pretty', 'compact', 'json', 'sarif', 'github', 'gitlab'))
        .option('--fix', 'apply the fixes that change no behaviour')
        .option('--unsafe-fixes', 'also apply those that make a file do what it meant')
        .option('--diff', 'show the fixes as a diff, and write nothing')
        .option('--max-warnings <count>', 'fail when there are more warnings than this', wholeNumber)
        .option('-q, --quiet', 'show only errors')
        .addOption(new Option('-w, --watch', 'check again on every change').conflicts(['fix', 'diff', 'stdinFilename']))
        .option('--stdin-filename <path>', 'check standard input as if it were this file')
        .option('--skip-unrelated', 'pass over named files outside agent folders, for git hooks')
        .option('--baseline <file>', 'use this baseline')
        .option('--no-baseline', 'report what the baseline hides too'),
    ),
  load: async () => ({ run: lint }),
};

const SUBCOMMANDS: Record<string, Subcommand> = {
  'dry-run': {
    usage: '[agent] [prompt]',
    description: 'show what an agent really gets, and why',
    addFlags: (command) =>
      addSharedFlags(
        command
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
          .option('--foreground', 'the call asks for the foreground')
          .option('--call-model <model>', 'the call names a model')
          .option('--untrusted', 'the folder has not been trusted')
          .option('--show-prompt', 'print the prompt and all that is preloaded')
          .optionsGroup('Hand-offs:')
          .addOption(
            new Option('--as <target>', 'print the agent for another runner').choices(['headless', 'sdk', 'mcp']),
          )
          .option('--max-budget-usd <amount>', 'headless, mcp: the most to spend', decimal)
          .option('--resume <session>', 'headless, mcp: the session to continue')
          .option('--max-turns <count>', "headless: in place of the agent's limit", wholeNumber)
          .option('--subscription', 'headless: unset API credentials, to use the login')
          .addOption(new Option('--shell <shell>', 'headless: the shell to quote for').choices(['posix', 'powershell']))
          .option('--timeout-sec <seconds>', 'mcp: the time allowed', wholeNumber),
      ),
    load: () => import('./commands/dry-run.js'),
  },
  list: {
    usage: '[paths...]',
    description: 'list every definition, and whether it is active',
    addFlags: (command) => addSharedFlags(command.addOption(formatFlag('pretty', 'json', 'markdown'))),
    load: () => import('./commands/list.js'),
  },
  diff: {
    usage: '[ref]',
    description: 'show what agents gained and lost since a git ref',
    addFlags: (command) =>
      addSharedFlags(
        command
          .addOption(formatFlag('pretty', 'json', 'markdown'))
          .option('--fail-on-gain', 'exit 1 when an agent gained access'),
      ),
    load: () => import('./commands/diff.js'),
  },
  verify: {
    usage: '[paths...]',
    description: 'hold the predictions against the installed Claude Code',
    addFlags: (command) =>
      addSharedFlags(
        command
          .addOption(formatFlag('pretty', 'json'))
          .option('--timeout <seconds>', 'the time allowed for each run of Claude Code', decimal),
      ),
    load: () => import('./commands/verify.js'),
  },
  explain: {
    usage: '[rule]',
    description: 'explain a rule, or list them all',
    addFlags: (command) => command.addOption(formatFlag('pretty', 'json')),
    load: () => import('./commands/explain.js'),
  },
  init: {
    usage: '',
    description: 'write a starting configuration, or set up a hook or workflow',
    addFlags: (command) =>
      command
        .option('--claude-hook', 'have Claude Code check each agent file that it writes')
        .option('--git-hook', 'check staged agent files before each commit')
        .option('--workflow', 'add a GitHub Actions workflow'),
    load: () => import('./commands/init.js'),
  },
  baseline: {
    usage: '[paths...]',
    description: "record today's findings, so that only new ones are reported",
    addFlags: (command) =>
      addSharedFlags(
        command
          .addOption(formatFlag('pretty', 'json'))
          .option('--prune', 'only drop entries that no longer match')
          .option('--baseline <file>', 'the file to write'),
      ),
    load: () => import('./commands/baseline.js'),
  },
  lsp: {
    usage: '',
    description: 'run the language server on standard input and output',
    addFlags: (command) =>
      addSharedFlags(
        command
          .option('--stdio', 'accepted for clients that pass it')
          .addOption(new Option('--clientProcessId <id>').hideHelp()),
      ),
    load: () => import('./commands/lsp.js'),
  },
  hook: {
    usage: '',
    description: 'act as a PostToolUse hook of Claude Code',
    addFlags: addSharedFlags,
    load: () => import('./commands/hook.js'),
  },
};

/** Flags before a command's name are parsed as lint's, but must be ones that the command has. */
function rejectFlagsUnknownTo(command: Command, leading: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(leading)) {
    const option = command.options.find((it) => it.attributeName() === name);
    const flag = `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
    if (!option) throw new UsageError(`\`${command.name()}\` does not take ${flag}.`);
    if (option.argChoices?.includes(value as string) === false)
      throw new UsageError(`\`${command.name()}\` takes ${flag} ${list(option.argChoices, 'or')}.`);
  }
}

/** `done` is given the exit code of the command that ran. */
function buildProgram(terminal: Terminal, done: (exitCode: number) => void): Command {
  const program = new Command('agentlint')
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({
      getOutHelpWidth: () => Math.min(terminal.screen().width, 100),
      writeOut: terminal.print,
      writeErr: terminal.warn,
      outputError: () => {},
    })
    .version(`agentlint ${VERSION} (model checked against Claude Code ${CLAUDE_CODE_VERSION})`)
    .usage('[command] [options] [paths...]')
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${SUBCOMMANDS[command.name()]?.usage}` });
  const define = (command: Command, { usage, description, load }: Subcommand) => {
    if (usage) command.arguments(usage);
    return command.description(description).action(async () => {
      const { run } = await load();
      // Flags before a command's name count too.
      done(await run(command.args, { ...program.opts<object>(), ...command.opts<object>() } as never, terminal));
    });
  };
  LINT.addFlags?.(define(program, LINT));
  for (const [name, subcommand] of Object.entries(SUBCOMMANDS)) define(program.command(name), subcommand);
  return program.hook('preSubcommand', (_, command) => {
    SUBCOMMANDS[command.name()]?.addFlags?.(command);
    rejectFlagsUnknownTo(command, program.opts());
  });
}

/** For a word that was taken as a path, and names none. */
function hintFor(word: string): string {
  if (word === 'lint' || word === 'check') return ' Linting needs no command: run `agentlint`.';
  const isFlag = ['help', 'version', 'fix', 'watch'].includes(word);
  return didYouMean(isFlag ? `--${word}` : closest(word, Object.keys(SUBCOMMANDS)));
}

export async function runProgram(args: string[], terminal: Terminal): Promise<number> {
  let exitCode = 0;
  try {
    await buildProgram(terminal, (code) => {
      exitCode = code;
    }).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) {
      if (error.exitCode === 0) return 0;
      throw new UsageError(maskSecrets(capitalised(error.message.replace(/^error: /, '').replace('\n', ' '))));
    }
    const [first = ''] = args;
    if (!(error instanceof NoSuchPath && error.argument === first)) throw error;
    throw new UsageError(error.message + hintFor(first));
  }
}
