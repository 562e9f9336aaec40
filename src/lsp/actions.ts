import type * as lsp from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { planFixes } from '../commands/fix.ts';
import type { Finding } from '../engine/finding.ts';
import { decode } from '../host/host.ts';
import type { MarkdownDocument } from '../parse/document.ts';
import { type Edit, insert, replace } from '../text/edit.ts';
import { printable } from '../text/printable.ts';
import { lineEndingOf, lineStartAt, nextLineAt } from '../text/range.ts';
import { rangeIn, toLspDiagnostics } from './convert.ts';
import { FIX_ALL, QUICK_FIX } from './names.ts';
import type { View } from './view.ts';

const editing = (document: TextDocument, edits: Edit[]): lsp.WorkspaceEdit => ({
  changes: { [document.uri]: edits.map((edit) => ({ range: rangeIn(document, edit), newText: edit.text })) },
});

/** Above the top-level key, since a comment any deeper could land inside a block of text. In the body, for the whole file. */
function silencing(
  { rule, range, source }: Finding,
  { header, fault }: MarkdownDocument,
  isAgent: boolean,
): Edit | undefined {
  if (rule.isMandatory) return undefined;
  if (fault?.kind === 'absent' && !isAgent)
    return insert(0, `<!-- agentlint-disable ${rule.id} -->${lineEndingOf(source.head)}`);
  if (!header || fault) return undefined;
  const key =
    range.start < header.yaml.end
      ? header.root?.entries?.findLast((entry) => entry.key.start <= range.start)?.key
      : undefined;
  const comment = `# agentlint-disable${key ? '-next-line' : ''} ${rule.id}${lineEndingOf(source.head)}`;
  return insert(key ? lineStartAt(source.head, key.start) : header.yaml.start, comment);
}

export function quickFixes(view: View, { start, end }: lsp.Range): lsp.CodeAction[] {
  const [document, analysis] = [view.document, view.analysis()];
  const caller = view.caller();
  const markdown = caller && 'file' in caller ? caller.file.document() : view.agent()?.definition.markdown;
  const here = toLspDiagnostics(view)
    .map((diagnostic, index) => ({ diagnostic, finding: analysis.findings[index] as Finding }))
    .filter(({ diagnostic: { range } }) => range.start.line <= end.line && start.line <= range.end.line);
  const action = (title: string, diagnostic: lsp.Diagnostic, edits: Edit[], isPreferred: boolean): lsp.CodeAction => ({
    title: printable(title),
    kind: QUICK_FIX,
    diagnostics: [diagnostic],
    isPreferred,
    edit: editing(document, edits),
  });
  return [
    ...here.flatMap(
      ({
        diagnostic,
        finding: {
          report: { fix },
        },
      }) => (fix ? action(fix.title, diagnostic, fix.edits, true) : []),
    ),
    ...here.flatMap(({ diagnostic, finding }) => {
      const edit = markdown && silencing(finding, markdown, caller?.kind === 'agent');
      return edit ? action(`Silence ${finding.rule.id} here`, diagnostic, [edit], false) : [];
    }),
  ];
}

/** Only safe fixes, since editors run this on save. The edit spans just what differs, which keeps the cursor in place. */
export function fixAll({ document, options, analysis }: View): lsp.CodeAction[] {
  if (analysis().report.summary.fixable.safe === 0) return [];
  return planFixes(options).changes.map(({ before, after }) => {
    const [old, now] = [decode(before), decode(after)];
    let start = 0;
    while (start < old.length && old[start] === now[start]) start++;
    start = lineStartAt(old, start);
    let kept = 0;
    while (kept < Math.min(old.length, now.length) - start && old.at(-1 - kept) === now.at(-1 - kept)) kept++;
    kept = old.length - nextLineAt(old, old.length - kept);
    const edit = replace({ start, end: old.length - kept }, now.slice(start, now.length - kept));
    return { title: 'Apply all safe agentlint fixes', kind: FIX_ALL, edit: editing(document, [edit]) };
  });
}
