import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { THIS_BUILD } from './outside.ts';

export interface Output {
  status: number;
  stdout: string;
}

interface Expectation {
  /** The exit codes of a normal end. */
  exits?: number[];
  input?: string;
  /** The one reason that the command may give for not running. */
  refusal?: string;
}

/** A git repository, with a built command to run in it. */
export class Subject {
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly build: typeof THIS_BUILD;

  constructor(cwd: string, env: Record<string, string>, build = THIS_BUILD) {
    this.cwd = cwd;
    this.env = env;
    this.build = build;
  }

  /** Throws unless the command ends normally. */
  run(args: string[], { exits = [0], input, refusal }: Expectation = {}): Output {
    const { cwd, env, build } = this;
    const { status, signal, stdout, stderr } = spawnSync(build.node, [build.command, ...args], {
      cwd,
      env,
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    });
    const isAsExpected = refusal ? stderr === `agentlint: ${refusal}\n` : !/^agentlint: |^ +at /m.test(stderr);
    assert.ok(
      status !== null && exits.includes(status) && isAsExpected,
      `\`agentlint ${args.join(' ')}\` ended with ${signal ?? status} in ${cwd}: ${stderr.slice(0, 1000)}`,
    );
    return { status, stdout };
  }

  /** The values that `--help` offers for a flag, so that a new one is tried without being listed here. */
  choices(subcommand: string[], flag: string): string[] {
    const help = this.run([...subcommand, '--help']).stdout.replace(/\n {10,}/g, ' ');
    const listed = new RegExp(`${flag} <.*\\(choices: ([^)]*)`).exec(help)?.[1];
    assert.ok(listed, `The help of \`${subcommand}\` offers no choice for ${flag}.`);
    return [...listed.matchAll(/"(.*?)"/g)].map(([, choice = '']) => choice);
  }

  /** What a subcommand prints in each of its formats. */
  inEachFormat(subcommand: string[], args: string[] = [], expectation?: Expectation): Record<string, string> {
    const printed = this.choices(subcommand, '--format').map((format) => [
      format,
      this.run([...subcommand, '--format', format, ...args], expectation).stdout,
    ]);
    return Object.fromEntries(printed);
  }

  subcommands(): string[] {
    const [, section = ''] = this.run(['--help']).stdout.split('\nCommands:\n');
    return [...section.matchAll(/^ {2}([a-z-]+)/gm)].map(([, name = '']) => name);
  }

  git(...args: string[]): void {
    const identity = ['-c', 'user.name=subject', '-c', 'user.email=subject@example.com', '-c', 'gc.auto=0'];
    execFileSync('git', [...identity, ...args], { cwd: this.cwd, env: this.env, stdio: 'ignore' });
  }
}
