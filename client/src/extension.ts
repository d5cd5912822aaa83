import { commands, Uri, window, type ExtensionContext } from 'vscode';
import { oneLine } from '../../server/src/view/prose';
import { offerAgentTools, updateHookProgram } from './agent-tools';
import { LEARN_COMMANDS } from './commands/learn';
import { newRequest } from './commands/new-request';
import { forProject, PROJECT_COMMANDS } from './commands/project';
import { QUEUE_COMMANDS } from './commands/queue';
import { REQUEST_COMMANDS } from './commands/requests';
import { RUN_COMMANDS } from './commands/runs';
import type { Command, Services } from './commands/services';
import { addWorkflow, setUp } from './commands/set-up';
import { SITE_COMMANDS } from './commands/site';
import { Activity } from './documents/activity';
import { showComments } from './documents/comments';
import { Marks } from './documents/marks';
import { acceptPreview } from './documents/preview';
import { RecordDocuments } from './documents/record';
import { registerWorkFileSystem } from './documents/work';
import { signInToGitHub } from './github';
import { LanguageServer } from './language';
import { offerCommandLine } from './launcher';
import { announce } from './notices';
import { RunPanel } from './panel/panel';
import { CommandLine } from './program';
import { Runs } from './runs';
import { Attention } from './sidebar/attention';
import { Requests } from './sidebar/requests';
import { showRuns } from './sidebar/runs';
import { escapeForEditor } from './views/text';

let language: LanguageServer | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel('Lineclear', { log: true });
  const icon = Uri.joinPath(context.extensionUri, 'media/icon.png');
  const program = new CommandLine(context.asAbsolutePath('dist/lineclear.js'), log);
  const runs = new Runs(log);
  const server = (language = new LanguageServer(program, log));
  const views = {
    requests: new Requests(program, runs),
    attention: new Attention(runs, context.workspaceState),
    panel: new RunPanel(runs, icon),
    documents: new RecordDocuments(runs),
  };
  const services: Services = { program, runs, activity: new Activity(runs), ...views };

  async function report(error: Error): Promise<void> {
    log.error(error.message);
    if (await window.showErrorMessage(escapeForEditor(oneLine(error.message, 600)), 'Show Log')) log.show();
  }

  const all: Record<string, Command> = {
    ...RUN_COMMANDS,
    ...REQUEST_COMMANDS,
    ...QUEUE_COMMANDS,
    ...PROJECT_COMMANDS,
    ...LEARN_COMMANDS,
    ...SITE_COMMANDS,
    setUp,
    addWorkflow: forProject(addWorkflow),
    acceptPreview,
    newRequest,
    signInToGitHub,
    async getStarted() {
      // Where no welcome page has been open yet, the first call only makes VS Code load the walkthroughs.
      const open = (): Thenable<void> =>
        commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#start`);
      await open().then(open);
    },
    checkClaims: () => server.checkClaims(),
    showLog: () => log.show(),
  };
  const registered = Object.entries(all).map(([name, command]) =>
    commands.registerCommand(`lineclear.${name}`, async (from?: unknown, more?: unknown) => {
      try {
        await command(services, from, more);
      } catch (error) {
        void report(error as Error);
      }
    }),
  );
  context.subscriptions.push(
    log,
    runs,
    services.activity,
    registerWorkFileSystem(),
    runs.onDidChange(({ changed }) => {
      for (const { before, after } of changed)
        if (!views.panel.isShowing(after.record)) void announce(runs, before, after);
    }),
    ...offerAgentTools(program),
    ...showRuns(runs),
    ...showComments(runs, icon),
    ...[server, new Marks(runs), ...Object.values(views)].flatMap(({ subscriptions }) => subscriptions),
    ...registered,
  );

  offerCommandLine(context, program.path).catch((error: Error) => log.error(error));
  updateHookProgram(program).catch((error: Error) => log.error(error));
  // The sidebar does not wait for the language server.
  server.start().catch((error: Error) => log.error(error));
  await runs.start();
}

export function deactivate(): Promise<void> | undefined {
  return language?.stop();
}
