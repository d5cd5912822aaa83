import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { window, workspace, type Uri } from 'vscode';
import { choose } from './choose';
import { projectName } from './views/project-name';
import { joinWithDots, escapeForEditor } from './views/text';

export const CONFIG = '.lineclear/config.yml';

export const isConfigured = (project: string): boolean => existsSync(join(project, CONFIG));

/** Where the command line would look from this folder: the nearest config, else the repository's root. */
export async function projectOf(folder: string): Promise<string> {
  const start = await realpath(folder);
  for (let project = start; ; project = dirname(project)) {
    if (isConfigured(project) || existsSync(join(project, '.git'))) return project;
    if (project === dirname(project)) return start;
  }
}

/** The workspace's folders, and those further down that are set up, by real path. */
export async function findFolders(): Promise<string[]> {
  const configs = await workspace.findFiles(`**/${CONFIG}`, '**/{node_modules,vendor}/**', 200);
  const folders = [
    ...(workspace.workspaceFolders ?? []).flatMap(({ uri }) => (uri.scheme === 'file' ? uri.fsPath : [])),
    ...configs.map(({ fsPath }) => dirname(dirname(fsPath))).sort(),
  ];
  return [...new Set(await Promise.all(folders.filter(existsSync).map((folder) => realpath(folder))))];
}

export async function findProjects(): Promise<string[]> {
  return [...new Set(await Promise.all((await findFolders()).map(projectOf)))];
}

/** Of these folders, the deepest that holds the file which is being edited. */
async function activeAmong(projects: readonly string[]): Promise<string | undefined> {
  const uri = window.activeTextEditor?.document.uri;
  if (uri?.scheme !== 'file') return undefined;
  const file = await realpath(uri.fsPath).catch(() => uri.fsPath);
  return projects
    .filter((project) => file.startsWith(project + sep))
    .sort((one, other) => other.length - one.length)[0];
}

/** Asks only when there is a choice, with the open file's project first. Undefined when the person backs out. */
export async function chooseProject(projects: readonly string[]): Promise<string | undefined> {
  if (projects.length === 0) throw new Error("Open your project's folder first.");
  if (projects.length === 1) return projects[0];
  const active = await activeAmong(projects);
  const items = projects
    .toSorted((one, other) => Number(other === active) - Number(one === active))
    .map((project) => ({
      label: escapeForEditor(projectName(project, projects)),
      description: joinWithDots(project === active && 'has the open file', !isConfigured(project) && 'not set up'),
      detail: escapeForEditor(project),
      project,
    }));
  return (await choose(items, { title: 'Which project?' }))?.project;
}

/** Offers those that are set up, if any is, and the open file's, so that a command never goes to another project unasked. */
export async function chooseSetUpProject(projects: readonly string[]): Promise<string | undefined> {
  if (!projects.some(isConfigured)) return chooseProject(projects);
  const active = await activeAmong(projects);
  return chooseProject(projects.filter((project) => project === active || isConfigured(project)));
}

/** In a remote window a dialog also offers the person's own machine, whose files the command line cannot reach. */
export function pathOfChosen(uri: Uri): string {
  if (uri.scheme === 'file') return uri.fsPath;
  throw new Error(`${basename(uri.path)} is not on the machine that holds this workspace. Choose one that is.`);
}

/** The manifest only greys a command out. A key binding or a link could still call it. */
export function requireTrust(): void {
  if (!workspace.isTrusted) throw new Error('Trust this workspace first: this starts git or its own commands.');
}
