import { readdir } from 'node:fs/promises';
import { dirname, join, posix, relative, sep } from 'node:path';
import { configSchema } from '../../model/config';
import { policyOf, type Registration } from '../../model/policy';
import { diskTree } from '../../repo/disk-tree';
import { defaultBranch, type Repository } from '../../repo/location';
import type { Tree } from '../../repo/tree';
import { discoverSite, type FoundSite } from '../sites';
import { ciJobs } from './ci/services';
import { detectCommands } from './commands';
import { findExportLists } from './entry';
import { learnFromHistory } from './history';
import { findMainLoader, isWordPress } from './php';
import { isSource, MANIFEST, projectFolder, sourceFolders } from '../../repo/source';
import { baseClassFiles } from './base-classes';
import { isIndex } from './naming';
import { seedPolicy } from './product-policy';
import { PHP_LINT } from './release';
import { registriesByStructure } from './structure';
import { listProjectFiles, type Commands } from './survey';
import { shellWord } from '../../system/shell-word';

const MAX_REGISTER = 4;
const MAX_PROTECTED = 8;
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
  site?: FoundSite;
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
  const place = posix.join(relative(repository.root, folder).replaceAll(sep, '/'), inner);
  const jobs = await ciJobs(
    await listProjectFiles(folder === repository.root ? tree : diskTree(repository.root, true)),
  );
  const [base, commands, history, structure, entries, main, wordpress] = await Promise.all([
    defaultBranch(repository),
    detectCommands(project, jobs, place),
    withRegistries ? learnFromHistory(join(folder, inner), project.files) : { register: [], edit: [] },
    withRegistries ? registriesByStructure(project) : [],
    findExportLists(project),
    findMainLoader(project),
    isWordPress(project),
  ]);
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
  const bases = baseClassFiles(texts).filter((path) => !main.includes(path.slice(inner.length)));
  const learnt = new Set(history.register.map(({ file }) => file));
  const listing = [...new Set([...structure, ...entries, ...main])].filter((file) => !learnt.has(file));
  const register = [...history.register, ...listing.map((file) => ({ file, replace: false }))]
    // A base class may name all its children. An entry module that holds one is still where they are listed.
    .filter(({ file }) => mayOpen(file) && (!bases.includes(inner + file) || isIndex(file) || entries.includes(file)))
    .filter(
      ({ file }, at, all) =>
        main.includes(file) || at < MAX_REGISTER - all.slice(at).filter((later) => main.includes(later.file)).length,
    );
  const opened = register.map(({ file }) => inner + file);
  const inside = (command: string): string => (inner ? `cd ${shellWord(inner.slice(0, -1))} && ${command}` : command);
  return {
    base,
    source: sourceFolders(project.files).map((path) => (inner && path === '.' ? inner.slice(0, -1) : inner + path)),
    register: register.map((entry) => ({ ...entry, file: inner + entry.file })),
    edit: [...new Set([...notes, ...history.edit])].filter(mayOpen).map((path) => inner + path),
    protect: bases.filter((path) => !opened.includes(path)).slice(0, MAX_PROTECTED),
    policy: seedPolicy(texts),
    setup: commands.setup && inside(commands.setup),
    static: [...(wordpress ? [PHP_LINT] : []), ...commands.static].map(inside),
    tests: commands.tests && inside(commands.tests),
    docs: docs && inner + docs,
    wordpress,
    site: wordpress ? await discoverSite(folder, inner) : undefined,
  };
}
