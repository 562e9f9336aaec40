import { Command, CommanderError } from 'commander';
import { NoSuchPath } from '../runtime/discover/paths.ts';
import { CLAUDE_CODE_VERSION } from '../spec/release.ts';
import { VERSION } from '../spec/version.ts';
import { maskText } from '../text/mask.ts';
import { closest } from '../text/suggest.ts';
import { UsageError } from '../text/usage-error.ts';
import { capitalised, didYouMean, list } from '../text/words.ts';
import { addSharedFlags } from './flags.ts';
import { addLintFlags } from './lint-flags.ts';
import { run as lint } from './subcommands/lint.ts';
import type { Terminal } from './terminal.ts';

type Run<Flags> = (operands: string[], flags: Flags, terminal: Terminal) => number | Promise<number>;

interface Subcommand {
  usage: string;
  description: string;
  /** Imported when it is run, so that no command pays for another's start-up. */
  load(): Promise<{ run: Run<never>; addFlags(command: Command): Command }>;
}

const LINT: Subcommand = {
  usage: '[paths...]',
  description: 'Lint Claude Code subagent files. With no paths, every agent in the repository is checked.',
  load: async () => ({ run: lint, addFlags: addLintFlags }),
};

const SUBCOMMANDS: Record<string, Subcommand> = {
  'dry-run': {
    usage: '[agent] [prompt]',
    description: 'show what an agent really gets, and why',
    load: () => import('./subcommands/dry-run.ts'),
  },
  list: {
    usage: '[paths...]',
    description: 'list every definition, and whether it is active',
    load: () => import('./subcommands/list.ts'),
  },
  graph: {
    usage: '[agent]',
    description: 'draw who launches whom',
    load: () => import('./subcommands/graph.ts'),
  },
  diff: {
    usage: '[ref] [paths...]',
    description: 'show what agents gained and lost since a git ref',
    load: () => import('./subcommands/diff.ts'),
  },
  rename: {
    usage: '<old> <new>',
    description: 'rename an agent, its file, its memory and every reference to it',
    load: () => import('./subcommands/rename.ts'),
  },
  verify: {
    usage: '[paths...]',
    description: 'hold the predictions against the installed Claude Code',
    load: () => import('./subcommands/verify.ts'),
  },
  explain: {
    usage: '[rule]',
    description: 'explain a rule, or list them all',
    load: () => import('./subcommands/explain.ts'),
  },
  init: {
    usage: '',
    description: 'write a starting configuration, or set up a hook or workflow',
    load: () => import('./subcommands/init.ts'),
  },
  new: {
    usage: '<name>',
    description: 'write an agent that lints clean, and can only read',
    load: () => import('./subcommands/new.ts'),
  },
  baseline: {
    usage: '[paths...]',
    description: "record today's findings, so that only new ones are reported",
    load: () => import('./subcommands/baseline.ts'),
  },
  lsp: {
    usage: '',
    description: 'run the language server on standard input and output',
    load: () => import('./subcommands/lsp.ts'),
  },
  hook: {
    usage: '',
    description: 'act as a PostToolUse hook of Claude Code',
    load: async () => ({ ...(await import('./subcommands/hook.ts')), addFlags: addSharedFlags }),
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
  addLintFlags(define(program, LINT));
  for (const [name, subcommand] of Object.entries(SUBCOMMANDS)) define(program.command(name), subcommand);
  return program.hook('preSubcommand', async (_, command) => {
    (await SUBCOMMANDS[command.name()]?.load())?.addFlags(command);
    rejectFlagsUnknownTo(command, program.opts());
  });
}

/** For a word that was taken as a path, and names none. */
function hintFor(word: string): string {
  if (word === 'lint' || word === 'check') return ' Linting needs no command: run `agentlint`.';
  const isFlag = ['version', 'fix', 'watch'].includes(word);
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
      throw new UsageError(maskText(capitalised(error.message.replace(/^error: /, '').replace('\n', ' '))));
    }
    const [first = ''] = args;
    if (!(error instanceof NoSuchPath && error.argument === first)) throw error;
    if (first === 'help') return runProgram([...args.slice(1, 2), '--help'], terminal);
    throw new UsageError(error.message + hintFor(first));
  }
}
