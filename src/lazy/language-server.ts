export { createConnection, DidChangeWatchedFilesNotification, TextDocuments } from 'vscode-languageserver/node';
export { TextDocument } from 'vscode-languageserver-textdocument';
