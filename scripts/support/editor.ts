import { spawn } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  type Diagnostic,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { THIS_BUILD } from './outside.ts';

/** An editor's side of `agentlint lsp`, for tests and benchmarks. */
export async function startEditor(
  cwd: string,
  env: Record<string, string | undefined>,
  { node, command } = THIS_BUILD,
  capabilities = {},
) {
  const server = spawn(node, [command, 'lsp', '--stdio'], { cwd, env });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const waiting = new Map<string, (diagnostics: Diagnostic[]) => void>();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) =>
    waiting.get(uri)?.(diagnostics),
  );
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(cwd).href, capabilities });

  const uriOf = (file: string) => pathToFileURL(path.join(cwd, file)).href;
  const nextDiagnostics = (file: string) => new Promise<Diagnostic[]>((resolve) => waiting.set(uriOf(file), resolve));
  let version = 0;
  const tell = (method: string, file: string, document: object, rest?: object) => {
    void connection.sendNotification(`textDocument/${method}`, {
      textDocument: { uri: uriOf(file), version: ++version, ...document },
      ...rest,
    });
    return nextDiagnostics(file);
  };
  return {
    connection,
    server,
    uriOf,
    nextDiagnostics,
    open: (file: string, text: string) => tell('didOpen', file, { languageId: 'markdown', text }),
    change: (file: string, text: string) => tell('didChange', file, {}, { contentChanges: [{ text }] }),
    ask: (method: string, file: string, params: object) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(file) }, ...params }),
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}
