import { commands, window, workspace, type ExtensionContext } from 'vscode';
import { newRequest, runRequest } from './commands/requests';
import { cancelRun, resumeRun, runDemo } from './commands/runs';
import type { Services } from './commands/services';
import { setUp } from './commands/set-up';
import { LanguageServer } from './language';
import { Program } from './program';
import { RunsView } from './runs-view';
import { literal, oneLine } from './views/text';

let language: LanguageServer | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel('Lineclear', { log: true });
  const program = new Program(context.asAbsolutePath('dist/lineclear.js'), log);
  const runs = new RunsView(log);
  const server = (language = new LanguageServer(program, log));

  async function report(error: Error): Promise<void> {
    log.error(error.message);
    if (await window.showErrorMessage(literal(oneLine(error.message, 600)), 'Show Log')) log.show();
  }

  function register<From>(name: string, action: (services: Services, from?: From) => unknown, needsTrust = true): void {
    const command = commands.registerCommand(`lineclear.${name}`, async (from?: From) => {
      try {
        // The manifest only greys a command out. A key binding or a link could still call it.
        if (needsTrust && !workspace.isTrusted)
          throw new Error('Trust this workspace first: a run starts its commands.');
        await action({ program, runs }, from);
      } catch (error) {
        void report(error as Error);
      }
    });
    context.subscriptions.push(command);
  }

  register('runDemo', runDemo);
  register('setUp', setUp);
  register('runRequest', runRequest);
  register('cancelRun', cancelRun);
  register('resumeRun', resumeRun);
  register('newRequest', newRequest, false);
  register('checkClaims', () => server.checkClaims(), false);
  register('showLog', () => log.show(), false);
  context.subscriptions.push(log, runs, ...server.subscriptions);

  await Promise.all([runs.start(), server.start().catch((error: Error) => log.error(error))]);
}

export function deactivate(): Promise<void> | undefined {
  return language?.stop();
}
