import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  CodeActionKind,
  createConnection,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { LimitError } from '../model/limits';
import type { Checked } from './checked';
import { Checker } from './checker';
import { completionsAt } from './completion';
import { quickFixes } from './diagnostics';
import { hoverAt } from './hover';
import { citationAt, citationLinks, targetOf } from './links';
import { Publisher } from './publisher';
import { DEFAULT_SETTINGS, readSettings } from './settings';
import { Workspace } from './workspace';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  completionProvider: { triggerCharacters: ['/', '@'] },
  definitionProvider: true,
  documentLinkProvider: {},
  executeCommandProvider: { commands: ['lineclear.server.checkClaims'] },
  hoverProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const pathOf = ({ uri }: { uri: string }): string => URI.parse(uri).fsPath.replace(/(?<=[^:])[\\/]$/, '');

/** Speaks the protocol on standard input and output. `manual` is the folder that holds a page for each rule. */
export function serve({ version, manual }: { version: string; manual: string }): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(DEFAULT_SETTINGS, {
    opened: (project) => void publisher.publishPipeline(project),
    changed(project) {
      for (const uri of documents.keys()) publisher.schedule(uri);
      void publisher.publishPipeline(project);
    },
  });
  const checker = new Checker(workspace);
  const publisher: Publisher = new Publisher(connection, documents, workspace, checker, manual);

  function configure(sent: unknown): void {
    // `showWarningMessage` would send a request, which a client may refuse.
    const warn = (message: string): void =>
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
    workspace.settings = readSettings(sent, workspace.settings, warn);
  }

  function startOver(): void {
    workspace.forgetProjects();
    publisher.reset();
    void workspace.openFolders();
  }

  /** Answers a request about one file, or gives null when the file is none of ours. */
  async function about<Result>(
    { uri }: TextDocumentIdentifier,
    answer: (checked: Checked) => Promise<Result | undefined>,
  ): Promise<Result | null> {
    const document = documents.get(uri);
    if (!document) return null;
    const reading = checker.get(document);
    try {
      const checked = await reading;
      return (checked && (await answer(checked))) ?? null;
    } catch (error) {
      if (error instanceof LimitError) return null;
      throw checker.isCurrent(uri, reading)
        ? error
        : new ResponseError(LSPErrorCodes.ContentModified, 'The file has changed.');
    }
  }

  connection.onInitialize(({ workspaceFolders, rootUri, initializationOptions, capabilities }) => {
    const folders = workspaceFolders?.length ? workspaceFolders : rootUri ? [{ uri: rootUri }] : [];
    workspace.folders = folders.map(pathOf);
    configure(initializationOptions);
    connection.onInitialized(() => {
      void workspace.openFolders();
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = removed.map(pathOf);
        workspace.folders = [...workspace.folders.filter((folder) => !gone.includes(folder)), ...added.map(pathOf)];
        startOver();
      });
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: 'lineclear', version } };
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    configure((settings as { lineclear?: unknown } | null)?.lineclear);
    startOver();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach((file) => void workspace.touch(pathOf(file))));

  documents.onDidChangeContent(({ document }) => publisher.schedule(document.uri));
  documents.onDidSave(({ document }) => {
    // Saving can change the encoding, and leave the text as it was.
    publisher.schedule(document.uri);
    void workspace.touch(pathOf(document));
  });
  documents.onDidClose(({ document }) => {
    checker.named.delete(document.uri);
    publisher.schedule(document.uri, 0);
  });

  connection.onExecuteCommand(({ arguments: given }) => {
    const uri = String(given?.[0]);
    if (!documents.get(uri))
      return new ResponseError(LSPErrorCodes.RequestFailed, 'Open a Markdown file, then check its claims.');
    checker.named.add(uri);
    checker.forget(uri);
    return publisher.publish(uri);
  });
  connection.onCodeAction(({ textDocument, range }) =>
    about(textDocument, (checked) => quickFixes(checked, range, manual)),
  );
  connection.onHover(({ textDocument, position }) => about(textDocument, (checked) => hoverAt(checked, position)));
  connection.onDocumentLinks(({ textDocument }) => about(textDocument, (checked) => citationLinks(checked, workspace)));
  connection.onDefinition(({ textDocument, position }) =>
    about(textDocument, async (checked) => {
      const citation = citationAt(checked, checked.document.offsetAt(position));
      return citation && targetOf(citation, checked, workspace);
    }),
  );
  // What is offered depends on the folder typed so far, so the client must ask again.
  connection.onCompletion(({ textDocument, position }) =>
    about(textDocument, async (checked) => ({ isIncomplete: true, items: await completionsAt(checked, position) })),
  );

  documents.listen(connection);
  connection.listen();
}
