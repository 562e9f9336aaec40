import type * as lsp from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Options } from '../engine/project.ts';
import type { Host } from '../host/host.ts';
import { onceSettled } from '../host/watched-host.ts';
import { library } from '../lazy/load.ts';
import { VERSION } from '../spec/version.ts';
import { printable } from '../text/printable.ts';
import { describeFailure, UsageError } from '../text/usage-error.ts';
import { asList, isString } from '../text/values.ts';
import { fixAll, quickFixes } from './actions.ts';
import { Buffers, pathOfUri } from './buffers.ts';
import { completionsAt } from './completion.ts';
import { toLspDiagnostics } from './convert.ts';
import { soundFrames } from './frames.ts';
import { hoverAt } from './hover.ts';
import { dryRunText, lensesFor, lensSaying } from './lens.ts';
import { agentNamesAt } from './name-completion.ts';
import { DRY_RUN, FIX_ALL, type InitializationOptions, QUICK_FIX } from './names.ts';
import { definitionAt, referencesAt, renameAt, renameableAt } from './references.ts';
import type { View } from './view.ts';

/** Other open files are checked again once typing pauses, since a clash may have come or gone. */
const OTHERS_DELAY_MS = 150;
const INCREMENTAL_SYNC = 2;
const MESSAGE = { error: 1, info: 3 } as const;
const REQUEST_FAILED = -32803;

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: INCREMENTAL_SYNC, save: true },
  codeActionProvider: { codeActionKinds: [QUICK_FIX, FIX_ALL] },
  codeLensProvider: {},
  completionProvider: { triggerCharacters: [' ', ',', '[', '(', '"', '-'] },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  executeCommandProvider: { commands: [DRY_RUN] },
  hoverProvider: true,
};

const failureText = (error: unknown): string => `agentlint: ${printable(describeFailure(error))}`;

export function startServer(options: Options & { host: Host }): void {
  const protocol = library('language-server');
  const connection = protocol.createConnection(process.stdin.pipe(soundFrames()), process.stdout);
  const documents = new protocol.TextDocuments<TextDocument>({
    // Every open buffer is part of every check, so one without text must not get in.
    create(uri, languageId, version, text) {
      if (!isString(uri) || !isString(text)) throw new TypeError('A document needs a URI and text.');
      return protocol.TextDocument.create(uri, languageId, version, text);
    },
    update: protocol.TextDocument.update,
  });
  const buffers = new Buffers(options, () => documents.all(), diskChanged);
  /** Why each open file could not be checked. A broken configuration is shown once, not at every keystroke. */
  const failures = new Map<string, string>();
  let client: lsp.InitializeParams | undefined;

  // The editor may have gone, or may refuse.
  const send = (sending: Promise<unknown>) => void sending.catch(() => {});
  const tell = (type: number, message: string) =>
    send(connection.sendNotification('window/showMessage', { type, message }));

  function viewOf(uri: string): View | undefined {
    const document = documents.get(uri);
    return document && buffers.viewOf(document);
  }

  /** For what an editor asks unprompted. A file that cannot be checked has been reported as such, and gets nothing. */
  const answering =
    <Params extends { textDocument: lsp.TextDocumentIdentifier }, Result>(
      otherwise: Result,
      work: (view: View, params: Params) => Result,
    ) =>
    (params: Params): Result => {
      const { uri } = params.textDocument;
      const view = failures.has(uri) ? undefined : viewOf(uri);
      return view ? work(view, params) : otherwise;
    };

  /** For what the user asked for, who is told why it cannot be done. */
  function onDemand<Result>(uri: string, work: (view: View) => Result): Result | lsp.ResponseError {
    try {
      const view = viewOf(uri);
      if (!view) throw new UsageError('Open a file that has been saved to disk.');
      return work(view);
    } catch (error) {
      return new protocol.ResponseError(REQUEST_FAILED, printable(describeFailure(error)));
    }
  }

  function publish({ uri, version }: TextDocument): void {
    let diagnostics: lsp.Diagnostic[] = [];
    try {
      const view = viewOf(uri);
      if (view) diagnostics = toLspDiagnostics(view);
      failures.delete(uri);
    } catch (error) {
      const message = failureText(error);
      if (![...failures.values()].includes(message)) tell(MESSAGE.error, message);
      failures.set(uri, message);
    }
    send(connection.sendDiagnostics({ uri, version, diagnostics }));
  }

  /** The open files whose findings may be out of date. */
  const stale = new Set<string>();
  const publishStaleSoon = onceSettled(() => {
    const outdated = documents.all().filter(({ uri }) => stale.has(uri));
    stale.clear();
    for (const document of outdated) publish(document);
    if (outdated.length > 0 && client?.capabilities?.workspace?.codeLens?.refreshSupport)
      send(connection.sendRequest('workspace/codeLens/refresh'));
  }, OTHERS_DELAY_MS);
  function outdateAll(): void {
    for (const uri of documents.keys()) stale.add(uri);
    publishStaleSoon();
  }
  function diskChanged(): void {
    buffers.forgetDisk();
    outdateAll();
  }

  const foldersAmong = (uris: string[]) => uris.flatMap((uri) => pathOfUri(uri) ?? []);
  connection.onInitialize((params) => {
    client = params;
    buffers.folders = foldersAmong(
      params.workspaceFolders?.map(({ uri }) => uri) ?? asList(params.rootUri ?? undefined),
    );
    return { capabilities: CAPABILITIES, serverInfo: { name: 'agentlint', version: VERSION } };
  });
  connection.onInitialized(() => {
    if (!client?.capabilities?.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const [come, gone] = [added, removed].map((folders) => foldersAmong(folders.map(({ uri }) => uri)));
      buffers.folders = [...buffers.folders.filter((folder) => !gone?.includes(folder)), ...(come ?? [])];
      diskChanged();
    });
  });

  connection.onCompletion(answering([], (view, at) => agentNamesAt(view, at) ?? completionsAt(view, at)));
  connection.onDefinition(answering([], definitionAt));
  connection.onReferences(answering([], referencesAt));
  connection.onPrepareRename(answering(null, renameableAt));
  connection.onRenameRequest((params) =>
    onDemand(params.textDocument.uri, (view) => {
      const { edit, note } = renameAt(view, params, client?.capabilities?.workspace?.workspaceEdit);
      if (note) tell(MESSAGE.info, note);
      return edit;
    }),
  );
  connection.onHover(answering(null, hoverAt));
  connection.onCodeAction(
    answering([], (view, { range, context: { only } }) => {
      const wants = (kind: string) => only?.some((it) => kind === it || kind.startsWith(`${it}.`)) ?? true;
      return [...(wants(QUICK_FIX) ? quickFixes(view, range) : []), ...(wants(FIX_ALL) ? fixAll(view) : [])];
    }),
  );
  connection.onCodeLens(({ textDocument: { uri } }) => {
    const [view, failure] = [viewOf(uri), failures.get(uri)];
    if (failure) return view?.mayBeAgent() ? [lensSaying(`Not checked. ${failure}`, uri)] : [];
    return view?.agent() ? lensesFor(view) : [];
  });
  connection.onExecuteCommand(({ arguments: [uri] = [] }) =>
    onDemand(uri, (view) => {
      const agent = view.agent();
      if (!agent) throw new UsageError('This file is not an agent.');
      const text = dryRunText(agent);
      const { showsDryRun }: InitializationOptions = client?.initializationOptions ?? {};
      if (!showsDryRun) tell(MESSAGE.info, text);
      return text;
    }),
  );

  // Some disks, such as network shares, tell of no changes, so these also stand for "the disk may have changed".
  connection.onDidChangeWatchedFiles(diskChanged);
  documents.onDidOpen(() => buffers.forgetDisk());
  documents.onDidSave(diskChanged);
  documents.onDidClose(({ document: { uri } }) => {
    failures.delete(uri);
    send(connection.sendDiagnostics({ uri, diagnostics: [] }));
    diskChanged();
  });
  documents.onDidChangeContent(({ document }) => {
    buffers.forgetViews();
    outdateAll();
    stale.delete(document.uri);
    publish(document);
  });
  documents.listen(connection);
  connection.listen();
}
