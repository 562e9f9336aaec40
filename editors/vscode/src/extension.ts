import * as vscode from 'vscode';
import { type CodeAction, CodeActionRequest, LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { FIX_ALL, type InitializationOptions } from '../../../src/lsp/names.ts';
import { DRY_RUN_SCHEME, DryRuns } from './dry-runs.ts';

/** By name and not by language: VS Code gives agents and skills languages of their own, and not in every version. */
const FILES = ['**/*.md', '**/{settings,settings.local,hooks,plugin,marketplace,.mcp}.json'].map((pattern) => ({
  scheme: 'file',
  pattern,
}));

let client: LanguageClient;

async function safeFixes(document: vscode.TextDocument): Promise<vscode.TextEdit[]> {
  if (!client.isRunning() || !vscode.languages.match(FILES, document)) return [];
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const top = { line: 0, character: 0 };
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument,
    range: { start: top, end: top },
    context: { diagnostics: [], only: [FIX_ALL] },
  });
  const edits = (actions as CodeAction[]).flatMap(({ edit }) => edit?.changes?.[textDocument.uri] ?? []);
  return client.protocol2CodeConverter.asTextEdits(edits);
}

function fixOnSave(event: vscode.TextDocumentWillSaveEvent): void {
  const isWanted = vscode.workspace.getConfiguration('agentlint', event.document).get('fixOnSave');
  if (isWanted && event.reason === vscode.TextDocumentSaveReason.Manual) event.waitUntil(safeFixes(event.document));
}

async function fixAll({ document }: vscode.TextEditor): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.set(document.uri, await safeFixes(document));
  await vscode.workspace.applyEdit(edit);
}

const inActiveEditor = (work: (editor: vscode.TextEditor) => Promise<void>) => () =>
  vscode.window.activeTextEditor && work(vscode.window.activeTextEditor);

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const dryRuns = new DryRuns(() => client);
  // Only the copy in the extension is ever run, on VS Code's own Node, and no setting can name another.
  const server = {
    module: context.asAbsolutePath('dist/agentlint.cjs'),
    args: ['lsp'],
    transport: TransportKind.stdio,
    options: { cwd: context.extensionPath },
  };
  client = new LanguageClient('agentlint', 'agentlint', server, {
    documentSelector: FILES,
    initializationOptions: { showsDryRun: true } satisfies InitializationOptions,
    middleware: {
      executeCommand: (_, [uri]) => dryRuns.show(vscode.Uri.parse(uri)),
      handleDiagnostics(uri, diagnostics, next) {
        next(uri, diagnostics);
        dryRuns.refresh(uri);
      },
    },
  });
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(DRY_RUN_SCHEME, dryRuns),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => dryRuns.close(uri)),
    vscode.workspace.onWillSaveTextDocument(fixOnSave),
    vscode.commands.registerCommand(
      'agentlint.showDryRun',
      inActiveEditor(({ document }) => dryRuns.show(document.uri)),
    ),
    vscode.commands.registerCommand('agentlint.fixAll', inActiveEditor(fixAll)),
    vscode.commands.registerCommand('agentlint.restart', () => client.restart()),
  );
  await client.start();
}

export const deactivate = (): Promise<void> | undefined => (client?.isRunning() ? client.stop() : undefined);
