import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { commands, Range, Uri, window } from 'vscode';
import { chooseSetUpProject, isConfigured } from '../projects';
import { requestId } from '../views/request-id';
import { escapeForEditor } from '../views/text';
import type { Services } from './services';

const REQUESTS = '.lineclear/requests';

export async function newRequest({ runs }: Services): Promise<void> {
  const project = await chooseSetUpProject(await runs.findProjects());
  if (project === undefined) return;
  const fileFor = (title: string): string => join(project, REQUESTS, `${requestId(title)}.md`);
  const title = await window.showInputBox({
    title: escapeForEditor(runs.withProject('New Request', project)),
    prompt: 'A short title. It names the request and its branch.',
    placeHolder: 'Hide expired documents',
    ignoreFocusOut: true,
    validateInput: (typed) => {
      if (requestId(typed) === '') return 'Give a title with a letter or a digit in it.';
      return existsSync(fileFor(typed)) ? `There is a request ${requestId(typed)} already.` : undefined;
    },
  });
  if (title === undefined) return;
  await mkdir(dirname(fileFor(title)), { recursive: true });
  await writeFile(fileFor(title), `# ${title.trim()}\n\n`, { flag: 'wx' });
  await window.showTextDocument(Uri.file(fileFor(title)), { selection: new Range(2, 0, 2, 0) });
  if (isConfigured(project)) return;
  const message = escapeForEditor(`${basename(project)} must be set up before this request can be run.`);
  if (await window.showInformationMessage(message, 'Set Up Pipeline')) await commands.executeCommand('lineclear.setUp');
}
