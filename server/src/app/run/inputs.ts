import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, extname, join, posix, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import type { Config } from '../../model/config';
import { locateWithRuns } from '../../adapters/moved-project';
import { requireGit } from '../../adapters/versions';
import type { Pinned } from '../../engine/pinned';
import { agentFilesIn } from '../../lint/project';
import { UserError } from '../../system/errors';
import { REQUESTS_FOLDER } from '../../model/layout';
import { refuseNewerMarkdown } from '../../model/newer';
import { parseRequest, REQUEST_EXTENSION, type Request } from '../../model/request';
import { diskTree } from '../../repo/disk-tree';
import { stderrOf, git, gitList, NULL_FILE, tryGit, relativeToProject } from '../../repo/git';
import { defaultBranch, resolveCommit, type Repository } from '../../repo/location';
import { readExactText } from '../../repo/tree';
import { readBytes, readTextFile } from '../../system/read-text';
import { isInstalled } from '../../system/programs';
import { counted } from '../../view/prose';
import { loadConfig } from '../../lint/settings';

// What a run reads from the user's side. Each fault here is a UserError that names its cause.

export async function openRepository(folder: string): Promise<{ project: string; repository: Repository }> {
  if (!isInstalled('git')) throw new UserError('git is not on PATH. Install it, and try again.');
  if (!existsSync(folder))
    throw new UserError(`The project was in ${folder}, which is gone. If you moved it, do this in its new place.`);
  const [{ project, repository }] = await Promise.all([locateWithRuns(folder), requireGit()]);
  if (!repository) throw new UserError(await whyNoRepository(project));
  if (!(await tryGit(['rev-list', '-1', '--all'], { cwd: repository.root }))) {
    throw new UserError(`The git repository at ${repository.root} has no commits. Commit your project first.`);
  }
  return { project, repository };
}

export interface OpenedProject {
  project: string;
  repository: Repository;
  config: Config;
}

export async function openConfiguredProject(folder = process.cwd()): Promise<OpenedProject> {
  const opened = await openRepository(folder);
  return { ...opened, config: (await loadConfig(opened.project)).config };
}

/** Git also refuses a repository that another user owns, or whose config it cannot read. */
async function whyNoRepository(folder: string): Promise<string> {
  const said = await git(['rev-parse', '--show-toplevel'], { cwd: folder }).then(() => '', stderrOf);
  return said === '' || said.includes('not a git repository')
    ? `${folder} is not in a git repository. Run this in your project, or \`git init\` it first.`
    : `Git cannot open the repository at ${folder}:\n${said}`;
}

/** A branch wins over a tag of the same name, and a clone may know it only as the remote's. */
export async function resolveBase(
  repository: Repository,
  given: string | undefined,
): Promise<{ ref: string; commit: string }> {
  const ref = given ?? (await defaultBranch(repository));
  if (ref === undefined) throw new UserError('No base branch can be found. Name it as `base` in the config.');
  for (const name of [`refs/heads/${ref}`, ref, `refs/remotes/origin/${ref}`]) {
    const commit = await resolveCommit(repository, name);
    if (commit) return { ref, commit };
  }
  throw new UserError(`The base branch "${ref}" does not exist in this repository. Fetch it, or correct \`base\`.`);
}

export async function readRequest(given: string, cwd: string, project: string): Promise<Request> {
  const onBoard = join(project, REQUESTS_FOLDER, given);
  for (const file of [
    ...(extname(given) ? [resolve(cwd, given)] : []),
    `${onBoard}.md`,
    onBoard,
    resolve(cwd, given),
  ]) {
    if (!(await stat(file).catch(() => undefined))?.isFile()) continue;
    return parseRequest(basename(file).replace(REQUEST_EXTENSION, ''), readTextFile(file) ?? '');
  }
  throw new UserError(`There is no request "${given}": it is no file, and is not in ${REQUESTS_FOLDER}/.`);
}

/** The agent files that name a pipeline, even if git ignores them: many projects ignore `.claude/`. */
export async function readAgentFiles(project: string): Promise<Pinned['agents']> {
  const list = (): Promise<string[]> =>
    glob('.{claude,opencode,github}/{agent,skill}{,s}/**/*.md', { cwd: project, dot: true });
  const files = await agentFilesIn({ list, read: (path) => Promise.resolve(readBytes(join(project, path), path)) });
  refuseNewerMarkdown(files);
  // Only these are used, so only these must decode. One in UTF-16 with no byte order mark has NULs in each word.
  const used = files.filter(({ text }) => /pipeline/i.test(text.replaceAll('\0', '')));
  for (const { path } of used) readTextFile(join(project, path), path);
  return used.sort((one, other) => one.path.localeCompare(other.path));
}

export async function readInstructions(
  { root, prefix }: Repository,
  tree = diskTree(root, true),
): Promise<Pinned['instructions']> {
  const listed = (await tree.list()).filter((path) => /(^|\/)(CLAUDE|AGENTS)\.md$/i.test(path));
  const perhapsIgnored = ['', prefix].flatMap((folder) =>
    ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => folder + name),
  );
  const instructions: Pinned['instructions'] = [];
  for (const path of new Set([...perhapsIgnored.filter((name) => existsSync(join(root, name))), ...listed])) {
    const text = await readExactText(tree, path);
    const own = { path: relativeToProject(prefix, path), text: text ?? '' };
    // One of the two is often a link to the other.
    const isDuplicate = instructions.some(
      (other) => other.text === text && posix.dirname(other.path) === posix.dirname(own.path),
    );
    if (text && !isDuplicate) instructions.push(own);
  }
  return instructions;
}

/** What the user has that the run will not see. */
export async function excludedWorkNotices(
  { root }: Repository,
  base: { ref: string; commit: string },
): Promise<string[]> {
  // Git LFS installs its hooks whenever git asks it about a file.
  const status = await gitList(['-c', `core.hooksPath=${NULL_FILE}`, 'status', '--porcelain', '-z', '--no-renames'], {
    cwd: root,
  });
  const paths = status.map((entry) => entry.slice(3)).filter((path) => !/(^|\/)\.(lineclear|claude)\//.test(path));
  const ahead = Number((await tryGit(['rev-list', '--count', `${base.commit}..HEAD`], { cwd: root })) ?? 0);
  const named = paths.slice(0, 3).join(', ') + (paths.length > 3 ? ` and ${paths.length - 3} more` : '');
  return [
    ...(paths.length > 0 ? [`The run does not include your uncommitted work (${named}), and will not touch it.`] : []),
    ...(ahead > 0
      ? [`The run starts from ${base.ref}, without the ${counted(ahead, 'further commit')} that you have checked out.`]
      : []),
  ];
}
