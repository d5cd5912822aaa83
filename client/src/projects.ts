import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { choose } from './choose';
import { literal } from './views/text';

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
    ...(workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath),
    ...configs.map(({ fsPath }) => dirname(dirname(fsPath))).sort(),
  ];
  return [...new Set(await Promise.all(folders.filter(existsSync).map((folder) => realpath(folder))))];
}

export async function findProjects(): Promise<string[]> {
  return [...new Set(await Promise.all((await findFolders()).map(projectOf)))];
}

/** Asks only when there is a choice. Undefined when the person backs out. */
export async function chooseProject(projects: readonly string[]): Promise<string | undefined> {
  if (projects.length === 0) throw new Error("Open your project's folder first.");
  if (projects.length === 1) return projects[0];
  const active = window.activeTextEditor?.document.uri.fsPath ?? '';
  const isActive = (project: string): number => Number(active.startsWith(Uri.file(project).fsPath + sep));
  const items = projects
    .toSorted((one, other) => isActive(other) - isActive(one))
    .map((project) => ({ label: literal(basename(project)), description: literal(project), project }));
  return (await choose(items, { title: 'Which project?' }))?.project;
}

/** One that is set up is meant, if there is any. */
export const chooseSetUpProject = (projects: readonly string[]): Promise<string | undefined> =>
  chooseProject(projects.some(isConfigured) ? projects.filter(isConfigured) : projects);

/** The manifest only greys a command out. A key binding or a link could still call it. */
export function requireTrust(): void {
  if (!workspace.isTrusted) throw new Error('Trust this workspace first: this starts git or its own commands.');
}
