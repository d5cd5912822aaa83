import { UserError } from '../system/errors';
import { git } from '../repo/git';

/** What the tests run against. Each agent's is in its own file, as `tested`. */
export const TESTED = { git: '2.39', Gitea: '1.25' };

/** Below 0 when `version` is the older. It goes as deep as `other` does, so 2.39.5 is 2.39. NaN when it has no number. */
export function compareVersions(version: string, other: string): number {
  const [found, wanted = []] = [version, other].map((text) => /\d+(?:\.\d+)*/.exec(text)?.[0].split('.').map(Number));
  if (!found) return NaN;
  return wanted.map((part, index) => (found[index] ?? 0) - part).find((difference) => difference !== 0) ?? 0;
}

/** A version, and how it stands to the tested one if they differ. */
export function describeVersion(version: string, tested: string): string {
  const order = compareVersions(version, tested);
  if (order === 0) return version;
  return `${version} (${order < 0 ? 'older than' : order > 0 ? 'newer than' : 'not'} the tested ${tested})`;
}

let installedGit: Promise<string> | undefined;

export const gitVersion = (): Promise<string> =>
  (installedGit ??= git(['--version'], { cwd: '.' }).then((said) => said.replace(/^git version (\S+).*/s, '$1')));

/** Before 2.32 git ignores GIT_CONFIG_GLOBAL, and the user's own settings would change what the gates see. */
export async function requireGit(least = '2.32', what = 'Lineclear'): Promise<void> {
  const version = await gitVersion();
  if (compareVersions(version, least) < 0)
    throw new UserError(`${what} needs git ${least} or later, and this is ${version}. Update it.`);
}
