import path from 'node:path';
import * as vscode from 'vscode';
import { ExecuteCommandRequest, type LanguageClient } from 'vscode-languageclient/node';
import { DRY_RUN } from '../../../src/lsp/names.ts';
import { messageOf } from '../../../src/text/usage-error.ts';

export const DRY_RUN_SCHEME = 'agentlint-dry-run';

const dryRunUri = (agent: vscode.Uri): vscode.Uri =>
  vscode.Uri.from({
    scheme: DRY_RUN_SCHEME,
    path: `/${path.posix.basename(agent.path, '.md')} (dry-run)`,
    query: agent.toString(),
  });

/** Each agent's dry-run as a read-only document, which follows the agent as it is edited. */
export class DryRuns implements vscode.TextDocumentContentProvider {
  private readonly client: () => LanguageClient;
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;

  constructor(client: () => LanguageClient) {
    this.client = client;
  }

  provideTextDocumentContent({ query }: vscode.Uri): Promise<string> {
    return this.client()
      .sendRequest(ExecuteCommandRequest.type, { command: DRY_RUN, arguments: [query] })
      .catch(messageOf);
  }

  refresh(agent: vscode.Uri): void {
    this.changes.fire(dryRunUri(agent));
  }

  /** The server knows only open files, so a dry-run goes when its agent is closed or moved. */
  async close(agent: vscode.Uri): Promise<void> {
    const { tabGroups } = vscode.window;
    const isItsDryRun = ({ input }: vscode.Tab) =>
      input instanceof vscode.TabInputText && input.uri.toString() === dryRunUri(agent).toString();
    await tabGroups.close(
      tabGroups.all.flatMap(({ tabs }) => tabs.filter(isItsDryRun)),
      true,
    );
  }

  async show(agent: vscode.Uri): Promise<void> {
    const viewColumn = vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(dryRunUri(agent), { viewColumn, preserveFocus: true });
  }
}
