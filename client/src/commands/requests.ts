import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { commands, Range, Uri, window, workspace } from 'vscode';
import { chooseProject, isConfigured, projectOf } from '../projects';
import { literal } from '../views/text';
import { requestId } from '../views/request-id';
import type { Services } from './services';

const REQUESTS = '.lineclear/requests';

export async function newRequest({ runs }: Services): Promise<void> {
  const projects = await runs.findProjects();
  const project = await chooseProject(projects.some(isConfigured) ? projects.filter(isConfigured) : projects);
  if (project === undefined) return;
  const fileFor = (title: string): string => join(project, REQUESTS, `${requestId(title)}.md`);
  const title = await window.showInputBox({
    title: 'New Request',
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
}

async function chooseRequest(projects: readonly string[]): Promise<string | undefined> {
  const active = window.activeTextEditor?.document.uri.fsPath;
  const items = [];
  for (const project of projects) {
    for (const name of await readdir(join(project, REQUESTS)).catch(() => [])) {
      if (!/\.(md|markdown)$/i.test(name)) continue;
      const description = projects.length > 1 ? literal(basename(project)) : undefined;
      items.push({ label: literal(name.replace(/\.\w+$/, '')), description, file: join(project, REQUESTS, name) });
    }
  }
  items.sort((one, other) => Number(other.file === active) - Number(one.file === active));
  const choice = await window.showQuickPick([...items, { label: '$(add) New Request…', file: undefined }], {
    title: 'Run Request',
    placeHolder: 'The request to take to a pull request',
  });
  if (choice && choice.file === undefined) await commands.executeCommand('lineclear.newRequest');
  return choice?.file;
}

async function offerSetUp(): Promise<void> {
  const choice = await window.showInformationMessage('This project has no pipeline yet.', 'Set Up Pipeline');
  if (choice) await commands.executeCommand('lineclear.setUp');
}

/** An editor's title bar names its file. The sidebar's passes whichever row has the focus. */
export async function runRequest({ program, runs }: Services, from?: unknown): Promise<void> {
  const projects = (await runs.findProjects()).filter(isConfigured);
  if (projects.length === 0) return void offerSetUp();
  const file = from instanceof Uri ? from.fsPath : await chooseRequest(projects);
  if (file === undefined) return;
  const unsaved = workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === file);
  if (unsaved && !(await unsaved.save())) throw new Error(`Save ${basename(file)}, then run it.`);
  const args = ['run', file, '--detach', '--json'];
  await runs.reveal(await program.call('Starting the run', args, await projectOf(dirname(file))));
}
