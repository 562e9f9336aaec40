import { isInside } from '../../host/paths.ts';
import { stopsTheStart } from '../../runtime/context/settings-layers.ts';
import { describeIssue, type SchemaName } from '../../spec/validate.ts';
import { rangeAt } from '../../text/range.ts';
import { showPath } from '../../text/values.ts';
import { capitalised } from '../../text/words.ts';
import type { JsonContext } from '../context.ts';
import type { Severity } from '../report.ts';
import type { Rule } from '../rule.ts';
import { withSettings } from '../support/examples.ts';
import { placeOf } from '../support/issues.ts';

const WITHOUT_IT: Partial<Record<SchemaName, string>> = {
  settings: 'ignores the whole file, its permission rules included',
  manifest: 'loads none of the plugin',
  marketplace: 'cannot install from this marketplace',
  mcpConfig: 'starts none of its servers',
};

function lossOf({ file, session }: JsonContext): { severity?: Severity; outcome: string } {
  const { machine } = session;
  const layer = session.settings().layers.find((it) => it.file === file);
  if (layer?.scope === 'managed')
    return { outcome: `so Claude Code ${stopsTheStart(layer) ? 'refuses to start' : 'ignores that part'}` };
  const isPersonal = file === machine.userState() || isInside(file.document.source.path, machine.userFolder);
  return {
    severity: isPersonal ? 'warning' : undefined,
    outcome: `so Claude Code ${(file.schema && WITHOUT_IT[file.schema]) ?? 'cannot use it'}`,
  };
}

export const invalidContextFile: Rule = {
  id: 'invalid-context-file',
  severity: 'error',
  summary: 'A settings, MCP or plugin file that agents depend on is broken',
  explanation:
    'These files must be strict JSON, without comments or trailing commas. Claude Code passes over a broken one, and agentlint judges the agents without it. A fault in a personal file is a warning.',
  example: { bad: withSettings('{ "model": "sonnet", }'), good: withSettings('{ "model": "sonnet" }') },
  on: {
    jsonLinkOutside(_file, { report }) {
      report({
        at: rangeAt(0, 0),
        severity: 'warning',
        message:
          'The file leads out of the repository, so the agents were judged without it, though Claude Code reads it. Keep a copy here in place of the link.',
      });
    },
    unreadableJson({ detail }, context) {
      const { severity, outcome } = lossOf(context);
      context.report({ at: rangeAt(0, 0), severity, message: `The file cannot be read (${detail}), ${outcome}.` });
    },
    jsonSyntaxError({ reason, range }, context) {
      const { severity, outcome } = lossOf(context);
      context.report({
        at: range,
        severity,
        subject: 'syntax',
        message: `The file is not valid JSON (${reason}), ${outcome}. Correct it here.`,
      });
    },
    jsonIssue(issue, context) {
      const { severity, outcome } = lossOf(context);
      context.report({
        at: placeOf(issue),
        severity,
        subject: showPath(issue.path),
        message: `${capitalised(describeIssue(issue))}, ${outcome}.`,
      });
    },
  },
};
