import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_FILE } from '../../model/layout';
import { stateFolder } from '../../record/home';
import { keyOf } from './key';

/** The person's leave to start a project's commands. It is kept on their machine, where no repository can bring it along. */
export interface Allowance {
  sandbox: boolean;
}

/** Where an agent works. */
export interface Place {
  root: string;
  project: string;
  allowance?: Allowance;
}

const allowanceFile = (project: string): string => join(stateFolder(), 'allowed', `${keyOf(project)}.json`);

/** `project` is a real path. */
export function allowProject(project: string, allowance: Allowance): void {
  mkdirSync(dirname(allowanceFile(project)), { recursive: true });
  writeFileSync(allowanceFile(project), JSON.stringify({ project, ...allowance }));
}

export function allowanceOf(project: string): Allowance | undefined {
  const file = allowanceFile(project);
  if (!existsSync(file)) return undefined;
  const kept = JSON.parse(readFileSync(file, 'utf8')) as Partial<Allowance> & { project?: string };
  return kept.project === project ? { sandbox: kept.sandbox !== false } : undefined;
}

/** Undefined outside a repository. It starts no git. */
export function placeOf(cwd: string): Place | undefined {
  let configured: string | undefined;
  for (let folder = realpathSync.native(cwd); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE))) configured ??= folder;
    const git = join(folder, '.git');
    if (existsSync(join(git, 'HEAD')) || statSync(git, { throwIfNoEntry: false })?.isFile()) {
      const project = configured ?? folder;
      return { root: folder, project, allowance: allowanceOf(project) };
    }
    if (folder === dirname(folder)) return undefined;
  }
}
