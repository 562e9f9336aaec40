import type { Span } from '../../engine/diagnostic.ts';
import { RULES } from '../../rules/index.ts';
import type { Rule } from '../../rules/rule.ts';
import { VERSION } from '../../spec/version.ts';
import { printableJson } from '../../text/printable.ts';
import { remember } from '../../text/values.ts';
import { ruleAsMarkdown } from '../rule-text.ts';
import { fromRoot, type LintOutput } from './context.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', off: 'note' } as const;

/** In a SARIF message, square brackets make links and braces make placeholders. */
const messageText = (text: string): string => text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

function describeRule(rule: Rule) {
  return {
    id: rule.id,
    name: rule.id.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: messageText(rule.summary) },
    fullDescription: { text: messageText(rule.explanation) },
    help: { text: messageText(rule.explanation), markdown: ruleAsMarkdown(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

export function sarif(output: LintOutput): string {
  const { diagnostics } = output.report;
  const uris = new Map<string, string>();
  const physicalLocation = ({ file, line, column, endLine, endColumn }: Span) => ({
    artifactLocation: {
      uri: remember(uris, file, () => fromRoot(output, file).split('/').map(encodeURIComponent).join('/')),
      uriBaseId: '%SRCROOT%',
    },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  });
  const indexes = new Map(RULES.map(({ id }, index) => [id, index]));
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.ruleId,
    ruleIndex: indexes.get(diagnostic.ruleId),
    level: LEVELS[diagnostic.severity],
    message: { text: messageText(diagnostic.message) },
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related?.map((related, index) => ({
      id: index + 1,
      physicalLocation: physicalLocation(related),
      message: { text: messageText(related.message) },
    })),
  }));
  const driver = { name: 'agentlint', version: VERSION, semanticVersion: VERSION, rules: RULES.map(describeRule) };
  const log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver },
        columnKind: 'utf16CodeUnits',
        results,
        properties: { filesChecked: output.report.summary.files },
      },
    ],
  };
  return printableJson(log, 0);
}
