import { lineAt, rangeAt } from '../../text/range.ts';
import type { Rule } from '../rule.ts';

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  severity: 'error',
  isMandatory: true,
  summary: 'The file cannot be read, or is past a limit',
  explanation:
    'Claude Code skips an agent file that it cannot open or that is over 1 MiB. agentlint also refuses a header that is too long, too deeply nested, or whose aliases expand too far, because nothing it said about such a file could be trusted. Other files are still checked.',
  example: { bad: 'loop: &self [*self]', good: 'tools: Read' },
  on: {
    linkOutside(_source, { report }) {
      report({
        at: rangeAt(0, 0),
        severity: 'warning',
        message:
          "The file leads out of the repository, to something without an agent's header, so it was not checked. Remove the link, or name the real file.",
      });
    },
    unreadable(fault, { report }) {
      report({
        at: rangeAt(0, 0),
        message: `The file cannot be read (${fault.detail}), so Claude Code skips it. Check its permissions.`,
      });
    },
    pastLimit(fault, { head, report }) {
      report({
        at: lineAt(head, fault.offset),
        subject: 'limit',
        message: `${fault.reason}. It was not checked; make it smaller or simpler.`,
      });
    },
  },
};
