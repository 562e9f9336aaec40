import type * as lsp from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Span } from '../engine/diagnostic.ts';
import type { Finding } from '../engine/finding.ts';
import { printable } from '../text/printable.ts';
import type { Range } from '../text/range.ts';
import type { View } from './view.ts';

const SEVERITIES = { error: 1, warning: 2, info: 3 } as const;

/** Our offsets leave out a byte-order mark, which some editors keep in the text. */
export function rangeIn(document: TextDocument, { start, end }: Range): lsp.Range {
  const shift = document.getText().startsWith('\ufeff') ? 1 : 0;
  return { start: document.positionAt(start + shift), end: document.positionAt(end + shift) };
}

const rangeOfSpan = ({ line, column, endLine, endColumn }: Span): lsp.Range => ({
  start: { line: line - 1, character: column - 1 },
  end: { line: endLine - 1, character: endColumn - 1 },
});

export function toLspDiagnostics(view: View): lsp.Diagnostic[] {
  const { report, findings } = view.analysis();
  return report.diagnostics.map(({ ruleId, severity, message, related }, index) => ({
    source: 'agentlint',
    code: ruleId,
    severity: SEVERITIES[severity],
    message: printable(message),
    range: rangeIn(view.document, (findings[index] as Finding).range),
    relatedInformation: related?.map((it) => ({
      message: it.message,
      location: { uri: view.uriOf(it.file), range: rangeOfSpan(it) },
    })),
  }));
}
