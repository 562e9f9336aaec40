import { shellWord } from '../../text/shell.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { hookFails, IN_PROJECT, reportingScript, running } from '../support/hook-scripts.ts';

export const unrunnableHookScript: Rule = {
  id: 'unrunnable-hook-script',
  severity: 'warning',
  summary: "A hook's script lacks its execute bit, or has Windows line endings",
  explanation:
    'A script that is the command itself must be executable, and a carriage return breaks a `#!` line or any line of shell. The bit is read from the disk, or from git under `--staged`; on Windows the disk has none.',
  example: { bad: running(IN_PROJECT, 'npm test\r\n'), good: running(IN_PROJECT, 'npm test\n') },
  on: {
    unrunnableScript: reportingScript((outcome) => {
      const { path } = outcome.script;
      return {
        message:
          outcome.fault === 'crlf'
            ? `${code(path)} has CRLF line endings, so on Linux and macOS ${hookFails(outcome)}. Save it with LF, and keep it so with \`eol=lf\` in .gitattributes.`
            : `${code(path)} is not executable, so ${hookFails(outcome)}. Run ${code(`chmod +x ${shellWord(path)}`)} and commit that, or name its interpreter in the command.`,
      };
    }),
  },
};
