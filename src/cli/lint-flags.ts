import { type Command, Option } from 'commander';
import { addSharedFlags, formatFlag, wholeNumber } from './flags.ts';
import type { SharedFlags } from './shared-options.ts';
import type { DisplayFlags } from './show-lint.ts';

export interface LintFlags extends SharedFlags, DisplayFlags {
  fix?: boolean;
  unsafeFixes?: boolean;
  diff?: boolean;
  watch?: boolean;
  stdinFilename?: string;
  staged?: boolean;
  skipUnrelated?: boolean;
  baseline?: string | false;
  only?: string[];
}

const ruleIds = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((id) => id.trim()),
];

export const addLintFlags = (command: Command): Command =>
  addSharedFlags(
    command
      .addOption(formatFlag('pretty', 'compact', 'json', 'sarif', 'github', 'gitlab'))
      .option('--all', 'show every finding, where many would be summed up')
      .option('--only <rules>', 'report and fix only these rules; repeatable', ruleIds)
      .option('--fix', 'apply the fixes that change no behaviour')
      .option('--unsafe-fixes', 'also apply those that make a file do what it meant')
      .option('--diff', 'show the fixes as a diff, and write nothing')
      .option('--max-warnings <count>', 'fail when there are more warnings than this', wholeNumber)
      .option('-q, --quiet', 'show only errors')
      .addOption(new Option('-w, --watch', 'check again on every change').conflicts(['fix', 'diff', 'stdinFilename']))
      .option('--stdin-filename <path>', 'check standard input as if it were this file')
      .addOption(
        new Option('--staged', 'check what the next commit changes, as git has it staged')
          .conflicts(['fix', 'watch', 'stdinFilename'])
          .implies({ all: true }),
      )
      .addOption(
        new Option(
          '--skip-unrelated',
          'take the paths as changed files, and check the agents that they bear on',
        ).implies({ all: true }),
      )
      .option('--baseline <file>', 'use this baseline')
      .option('--no-baseline', 'report what the baseline hides too'),
  );
