import { accessWords, whyGained } from '../../runtime/readers/reasons.ts';
import type { Rule } from '../rule.ts';
import { byReaders, remedyFor, severityAmong } from '../support/readers.ts';

export const readerGainsAccess: Rule = {
  id: 'reader-gains-access',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'Another program gives the agent more access than Claude Code does',
  explanation:
    "Copilot CLI ignores `disallowedTools`, `permissionMode` and Claude Code's settings, and Cursor has no `tools` field. A `tools` list holds in the first, and `readonly: true` in the second. It is a warning unless `readers` in the configuration names the program and the header can limit it.",
  example: {
    bad: 'disallowedTools: Write, Edit, NotebookEdit, Bash',
    good: 'tools: Read, Grep, Glob\nreadonly: true',
    config: { readers: ['copilot', 'cursor'] },
  },
  on: {
    gainsInReaders(views, context) {
      const clauses = byReaders(views, ({ grant, difference: { gained } }, names) => {
        const why = whyGained(
          grant,
          gained.map(({ limit }) => limit),
        );
        return `${accessWords(gained.map(({ access }) => access))} in ${names}, which ${why}`;
      });
      const limits = views.flatMap(({ difference }) => difference.gained.map(({ limit }) => limit));
      const { advice, fix, mendable } = remedyFor(context, views);
      context.report({
        at: { path: [limits.find((limit) => limit !== 'settings') ?? 'tools'], part: 'key' },
        subject: views
          .map(({ reader, difference }) => `${reader.id} ${difference.gained.map(({ access }) => access)}`)
          .join(' '),
        severity: severityAmong(mendable),
        message: `Unlike in Claude Code, the agent can ${clauses.join(', and can ')}. ${advice}`,
        fix,
      });
    },
  },
};
