import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { filesUnder, projectFolderOf, readSource } from '../../lint/discover';
import type { LintFinding } from '../../lint/findings';
import { isMarkdown, kindOf } from '../../lint/kind';
import { openProject, type Project } from '../../lint/project';
import type { CheckedStatement } from '../../lint/rule';
import { describeStatements } from '../../lint/statements';
import { UserError } from '../../system/errors';
import { isWithin } from '../../system/paths';
import { REPORTS } from '../lint-report';
import { decodeSource } from '../../system/read-text';

export interface LintOptions {
  base?: string;
  strict?: boolean;
  format: keyof typeof REPORTS;
}

export async function lint(paths: string[], { base, format, strict }: LintOptions): Promise<void> {
  const here = realpathSync.native(process.cwd());
  const projects = new Map<string, Promise<Project>>();
  const projectAt = (folder: string): Promise<Project> => {
    // With no config and no repository, the code that a file speaks of is taken to be where the command was given.
    const home = projectFolderOf(folder, here) ?? (isWithin(folder, here) ? here : folder);
    const project = projects.get(home) ?? openProject(home, { base, trusted: true });
    projects.set(home, project);
    return project;
  };
  const found = new Map<string, LintFinding>();
  const keep = ({ location }: Project, findings: LintFinding[]): void => {
    for (const finding of findings) {
      const file = (location.repository?.prefix ?? '') + finding.file;
      found.set(JSON.stringify([location.project, finding]), { ...finding, file });
    }
  };

  const summaries: string[] = [];
  async function lintNamed(project: Project, named: string[]): Promise<void> {
    const statements = new Map<string, CheckedStatement[]>();
    keep(project, await project.lintNamed(named, statements));
    for (const [path, own] of statements)
      summaries.push(`${project.location.repository?.prefix ?? ''}${path}: ${describeStatements(own)}`);
  }

  async function lintFolder(folder: string): Promise<void> {
    const project = await projectAt(folder);
    const inside = pathIn(project, folder);
    const under = inside && `${inside}/`;
    keep(project, await project.lintAll(under));
    for (const inner of (await project.survey()).inner)
      if (inner.startsWith(under)) await lintFolder(join(project.location.project, inner));
    if (under) await lintNamed(project, plansIn(project, inside));
  }

  const targets = paths.map(targetOf);
  if (targets.length === 0) await lintFolder(projectFolderOf(here) ?? here);
  for (const { path, isFolder } of targets) {
    if (isFolder) await lintFolder(path);
    else {
      // A plan kept outside any project, as an agent's often is, speaks of the project at hand.
      const project = await projectAt(projectFolderOf(dirname(path), here) ?? here);
      await lintNamed(project, [pathIn(project, path)]);
    }
  }
  const findings = [...found.values()];
  process.stdout.write(REPORTS[format](findings, summaries));
  process.exitCode = findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'))
    ? 1
    : 0;
}

function targetOf(given: string): { path: string; isFolder: boolean } {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`There is no file or folder ${given}.`);
  if (stats.isDirectory()) return { path: realpathSync.native(given), isFolder: true };
  const path = join(realpathSync.native(dirname(resolve(given))), basename(given));
  if (!stats.isFile() || !(isMarkdown(path) || kindOf(path.replaceAll(sep, '/'), '')))
    throw new UserError(`${given} is not Markdown, a Lineclear config or a check, so no rule applies to it.`);
  return { path, isFolder: false };
}

/** A folder of Markdown that has no agent file is a folder of plans. */
function plansIn({ location }: Project, folder: string): string[] {
  const pages = filesUnder(location.project, folder).filter(isMarkdown);
  const isAgent = (path: string): boolean =>
    kindOf(path, decodeSource(readSource(join(location.project, path)) ?? Buffer.alloc(0)))?.includes('agent') ?? false;
  return folder.startsWith('.lineclear') || pages.some(isAgent) ? [] : pages;
}

function pathIn({ location }: Project, path: string): string {
  return relative(location.project, path).replaceAll(sep, '/');
}
