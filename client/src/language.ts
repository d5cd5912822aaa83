import { commands, window, workspace, type Disposable, type LogOutputChannel } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';
import { OWN_PROCESS } from './environment';
import type { CommandLine } from './program';

/** Chosen by path, since VS Code gives agent and skill files language ids of their own. */
const PATTERNS = ['**/*.{md,MD,Md,markdown}', '**/.lineclear/*.yml', '**/.lineclear/checks/**'];

/** Read at each start of the server, and after each change. */
function options(): object {
  const planFolders = (workspace.workspaceFolders ?? []).map(({ uri }): [string, unknown] => [
    uri.toString(),
    workspace.getConfiguration('lineclear', uri).get('planFolders'),
  ]);
  return { trusted: workspace.isTrusted, planFolders: Object.fromEntries(planFolders) };
}

/** Starts `lineclear lsp`, and keeps it told of the workspace's trust and settings. */
export class LanguageServer {
  readonly subscriptions: Disposable[];
  private readonly client: LanguageClient;

  constructor(program: CommandLine, log: LogOutputChannel) {
    this.client = new LanguageClient(
      'lineclear',
      'Lineclear',
      {
        command: process.execPath,
        args: [program.path, 'lsp', '--stdio'],
        options: { env: { ...process.env, ...OWN_PROCESS } },
      },
      {
        documentSelector: PATTERNS.map((pattern) => ({ scheme: 'file', pattern })),
        initializationOptions: options,
        outputChannel: log,
      },
    );
    const update = (): Promise<void> =>
      this.client.sendNotification('workspace/didChangeConfiguration', { settings: { lineclear: options() } });
    this.subscriptions = [
      workspace.onDidGrantWorkspaceTrust(update),
      workspace.onDidChangeWorkspaceFolders(update),
      workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('lineclear') && update()),
    ];
  }

  start(): Promise<void> {
    return this.client.start();
  }

  stop(): Promise<void> {
    return this.client.stop();
  }

  /** From now until it is closed, the file is checked as one types. The server says what it confirmed and refuted. */
  async checkClaims(): Promise<void> {
    const uri = window.activeTextEditor?.document.uri;
    if (uri?.scheme !== 'file') throw new Error('Open a saved Markdown file, then check its claims.');
    const count = await this.client.sendRequest<number>('workspace/executeCommand', {
      command: 'lineclear.server.checkClaims',
      arguments: [uri.toString()],
    });
    if (count > 0) await commands.executeCommand('workbench.actions.view.problems');
  }
}
