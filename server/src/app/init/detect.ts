import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { configSchema } from '../../model/config';
import { policyOf, type Registration } from '../../model/policy';
import { diskTree } from '../../repo/disk-tree';
import { defaultBranch, type Repository } from '../../repo/location';
import type { Tree } from '../../repo/tree';
import { discoverSite } from '../sites';
import { detectCommands } from './commands';
import { findExportLists } from './entry';
import { learnFromHistory } from './history';
import { isWordPress } from './php';
import { isSource, MANIFEST, projectFolder, sourceFolders } from '../../repo/source';
import { baseClassFiles } from './base-classes';
import { seedPolicy } from './product-policy';
import { PHP_LINT } from './release';
import { registriesByStructure } from './structure';
import { listProjectFiles, type Commands } from './survey';
import { shellWord } from '../../system/shell-word';

const MAX_REGISTER = 4;
const MAX_READ = 3000;

/** What a project's own files say that its config should be. Paths are relative to the project. */
export interface Detected extends Commands {
  base?: string;
  source: string[];
  register: Registration[];
  edit: string[];
  protect: string[];
  /** A folder, or a WordPress site's address. */
  docs?: string;
  /** The text of a first product policy. */
  policy: string;
  wordpress: boolean;
  site?: { path: string; url?: string };
}

interface DetectOptions {
  /** The files to read, if not those on disk. */
  tree?: Tree;
  /** The sub-folder that holds the code, ending with a slash, if it is known. */
  within?: string;
  /** False leaves out the slow part: which files a feature may touch, and which it may not. */
  withRegistries?: boolean;
}

/** Where a new config belongs: the nearest folder with a manifest or a plugin's header, else the repository's root. */
export async function nearestProject(start: string, root: string): Promise<string> {
  for (let folder = start; folder !== root && folder !== dirname(folder); folder = dirname(folder)) {
    if ((await readdir(folder)).some((name) => MANIFEST.test(name))) return folder;
    if (await isWordPress(await listProjectFiles(diskTree(folder, true)))) return folder;
  }
  return root;
}

/** Reads files, history and the address of a plugin's site, and runs none of the project's commands. */
export async function detect(
  folder: string,
  repository: Repository,
  { tree = diskTree(folder, true), within, withRegistries = true }: DetectOptions = {},
): Promise<Detected> {
  const inner = within || projectFolder(await tree.list());
  const project = await listProjectFiles(tree, inner);
  const [base, commands, history, structure, entries, wordpress] = await Promise.all([
    defaultBranch(repository),
    detectCommands(project),
    withRegistries ? learnFromHistory(join(folder, inner), project.files) : { register: [], edit: [] },
    withRegistries ? registriesByStructure(project) : [],
    findExportLists(project),
    isWordPress(project),
  ]);
  const learnt = new Set(history.register.map(({ file }) => file));
  const register = [
    ...history.register,
    ...[...new Set([...structure, ...entries])]
      .filter((file) => !learnt.has(file))
      .map((file) => ({ file, replace: false })),
  ];
  const notes = project.files.filter((path) => /^(readme|changelog|changes|history)(\.(md|txt|rst))?$/i.test(path));
  const docs = ['docs', 'doc'].find((name) =>
    project.files.some((path) => path.startsWith(`${name}/`) && /\.mdx?$/.test(path)),
  );
  const policy = policyOf(configSchema.parse({ version: 1, tests: 'none' }));
  const mayOpen = (path: string): boolean => policy.refusal(path, 'new') === undefined;
  const texts = new Map<string, string>();
  for (const path of [
    ...notes.filter((name) => /readme/i.test(name)),
    ...project.files.filter(isSource).slice(0, withRegistries ? MAX_READ : 0),
  ])
    texts.set(inner + path, await project.text(path));
  const opened = register.map(({ file }) => inner + file);
  const inside = (command: string): string => (inner ? `cd ${shellWord(inner.slice(0, -1))} && ${command}` : command);
  return {
    base,
    source: sourceFolders(project.files).map((path) => (inner && path === '.' ? inner.slice(0, -1) : inner + path)),
    register: register
      .filter(({ file }) => mayOpen(file))
      .slice(0, MAX_REGISTER)
      .map((entry) => ({ ...entry, file: inner + entry.file })),
    edit: [...new Set([...notes, ...history.edit])].filter(mayOpen).map((path) => inner + path),
    protect: baseClassFiles(texts).filter((path) => !opened.includes(path)),
    policy: seedPolicy(texts),
    setup: commands.setup && inside(commands.setup),
    static: [...(wordpress ? [PHP_LINT] : []), ...commands.static].map(inside),
    tests: commands.tests && inside(commands.tests),
    docs: docs && inner + docs,
    wordpress,
    site: wordpress ? await discoverSite(folder) : undefined,
  };
}
