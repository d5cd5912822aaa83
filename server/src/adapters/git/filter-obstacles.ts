import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../system/errors';
import type { Policy } from '../../model/policy';
import { changesBetween } from '../../repo/changes';
import { filtersOf, readSmudged } from '../../repo/filters';
import { stderrOf, git, relativeToProject } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { filteredFiles, isEssential, type FilteredFile, type Filters } from './filters';
import { ISOLATED_GIT_ENV } from './settings';

/** Why files of the base could not be read, or new ones be stored. A missing filter does no harm if all its files are protected. */
export async function filterObstacles(
  { root, prefix }: Repository,
  { named, missing }: Filters,
  base: string,
  policy: Policy,
): Promise<string[]> {
  const files = named.length > 0 ? await filteredFiles(root, base) : [];
  const obstacles: (string | undefined)[] = [];
  for (const filter of named) {
    const own = files.filter((file) => file.filter === filter);
    const open = own.find(({ path }) => !policy.refusal(relativeToProject(prefix, path), 'new'));
    if (!missing.includes(filter)) obstacles.push(await tryFilter(root, filter, own[0]));
    else if (open)
      obstacles.push(
        `${open.path} needs ${describeMissing(filter)}. If no run needs such files, list them under \`additive.protect\`.`,
      );
    else if (own.length === 0) obstacles.push(`Your git attributes ask for ${describeMissing(filter)}.`);
  }
  return obstacles.filter((obstacle) => obstacle !== undefined);
}

/** Git would store such a file as it is, and a file that should be encrypted would be published in the clear. */
export async function refuseUnfiltered(
  { root }: Repository,
  { missing }: Filters,
  from: string,
  to: string,
): Promise<void> {
  if (missing.length === 0) return;
  const changes = await changesBetween({ root, prefix: '' }, from, to);
  const written = changes.flatMap(({ path, after }) => (after ? path : []));
  for (const [path, filter] of await filtersOf(root, written))
    if (missing.includes(filter))
      throw new UserError(`The change writes ${path}, which needs ${describeMissing(filter)}.`);
}

function describeMissing(filter: string): string {
  if (filter === 'lfs') return 'Git LFS, which is not set up here. Install git-lfs, and run `git lfs install`';
  if (filter.startsWith('git-crypt')) return 'git-crypt, and this clone is locked. Run `git-crypt unlock`';
  return `the git filter "${filter}", which is not set up here. Set \`filter.${filter}.clean\` and \`filter.${filter}.smudge\``;
}

/** Tries a filter on one of its files. With none, an essential one is tried on a line of text. Gives why it fails. */
async function tryFilter(store: string, filter: string, file?: FilteredFile): Promise<string | undefined> {
  if (!file && !isEssential(filter)) return undefined;
  try {
    const input = file ? await readSmudged(store, file.path, file.object) : 'A trial.\n';
    const path = file?.path ?? (await trialPath(store, filter));
    await git(['hash-object', '--stdin', `--path=${path}`], {
      cwd: store,
      env: { ...ISOLATED_GIT_ENV, GIT_DIR: store },
      input,
    });
    return undefined;
  } catch (error) {
    const name = filter === 'lfs' ? 'Git LFS' : `The git filter "${filter}"`;
    return `${name} fails${file ? ` on ${file.path}` : ''}. Make \`git add\` and \`git checkout\` work for such files. It said:\n${stderrOf(error)}`;
  }
}

async function trialPath(store: string, filter: string): Promise<string> {
  const path = '.git/lineclear-trial';
  await appendFile(join(store, 'info/attributes'), `/${path} filter=${filter}\n`);
  return path;
}
