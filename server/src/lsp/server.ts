import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  CodeActionKind,
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  StreamMessageWriter,
  TextDocuments,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type MessageReader,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { describeStatements } from '../lint/statements';
import { LimitError } from '../model/limits';
import type { Checked } from './checked';
import { Checker } from './checker';
import { completionsAt } from './completion';
import { quickFixes, wantsQuickFixes } from './diagnostics';
import { hoverAt } from './hover';
import { inLifecycleOrder } from './lifecycle';
import { citationAt, citationLinks, targetOf } from './links';
import { Publisher } from './publisher';
import { DEFAULT_SETTINGS, readSettings } from './settings';
import { Workspace } from './workspace';

const CHECK_CLAIMS = 'lineclear.server.checkClaims';

const NOT_TRUSTED = 'Nothing was checked against the code: the workspace is not trusted.';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  completionProvider: { triggerCharacters: ['/', '@'] },
  definitionProvider: true,
  documentLinkProvider: {},
  executeCommandProvider: { commands: [CHECK_CLAIMS] },
  hoverProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const pathOf = ({ uri }: { uri: string }): string => URI.parse(uri).fsPath.replace(/(?<=[^:])[\\/]$/, '');

/** A workspace may also hold folders that are not on this disk, such as `vscode-vfs://github/owner/name`. */
const pathsOf = (places: readonly { uri: string }[]): string[] =>
  places.filter(({ uri }) => URI.parse(uri).scheme === 'file').map(pathOf);

/** Speaks the protocol on standard input and output. `manual` is the folder that holds a page for each rule. */
export function serve({ version, manual }: { version: string; manual: string }): void {
  const writer = new StreamMessageWriter(process.stdout);
  // Given the stream itself, the library ends this process when the stream ends. Its types know only a reader.
  const reader = process.stdin as unknown as MessageReader;
  const connection = createConnection(reader, writer, { messageStrategy: inLifecycleOrder(writer) });
  let client: ClientCapabilities = {};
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

  connection.onInitialize(({ workspaceFolders, rootUri, initializationOptions, capabilities }) => {
    const folders = workspaceFolders?.length ? workspaceFolders : rootUri ? [{ uri: rootUri }] : [];
    workspace.folders = pathsOf(folders);
    client = capabilities;
    configure(initializationOptions);
    connection.onInitialized(() => {
      void workspace.openFolders();
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = pathsOf(removed);
        workspace.folders = [...workspace.folders.filter((folder) => !gone.includes(folder)), ...pathsOf(added)];
        startOver();
      });
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: 'lineclear', version } };
  });
  connection.onShutdown(() => {
    workspace.forgetProjects();
    publisher.stop();
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    configure((settings as { lineclear?: unknown } | null)?.lineclear);
    startOver();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => pathsOf(changes).forEach((file) => void workspace.touch(file)));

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

  answerRequests(connection, documents, { workspace, checker, publisher, manual, client: () => client });
  documents.listen(connection);
  connection.listen();
}

function answerRequests(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  parts: { workspace: Workspace; checker: Checker; publisher: Publisher; manual: string; client(): ClientCapabilities },
): void {
  const { workspace, checker, publisher, manual } = parts;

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

  connection.onExecuteCommand(async ({ command, arguments: given }) => {
    if (command !== CHECK_CLAIMS) return new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    const uri = String(given?.[0]);
    if (!documents.get(uri))
      return new ResponseError(LSPErrorCodes.RequestFailed, 'Open a Markdown file, then check its claims.');
    checker.named.add(uri);
    checker.forget(uri);
    const count = await publisher.publish(uri);
    const statements = await about({ uri }, (checked) => checked.statements());
    const message = workspace.settings.trusted ? describeStatements(statements ?? []) : NOT_TRUSTED;
    const isRefuted = statements?.some(({ verdict }) => verdict === 'refuted');
    await connection.sendNotification(ShowMessageNotification.type, {
      type: isRefuted ? MessageType.Warning : MessageType.Info,
      message,
    });
    return count;
  });
  connection.onCodeAction(({ textDocument, range, context }) =>
    wantsQuickFixes(context) ? about(textDocument, (checked) => quickFixes(checked, range, manual)) : [],
  );
  connection.onHover(({ textDocument, position }) =>
    about(textDocument, (checked) => hoverAt(checked, position, parts.client())),
  );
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
}
