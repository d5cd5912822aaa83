// What preflight and `doctor` try on a hosted forge, so that no run is paid for and then refused. Nothing here writes.
import { loginOf } from '../../engine/hosted/conversation';
import { UserError } from '../../system/errors';
import { resolveCommit, type Repository } from '../../repo/location';
import { isAncestor } from '../../repo/merge';
import { Refused, ignoreStatuses } from '../hosting/errors';
import { requireGit } from '../versions';
import type { Connection, HostedSettings } from './connection';
import type { PlannedRun } from './service';

/** `doctor` has no request, so it tries a branch such as a run would push. */
const SAMPLE_BRANCH = 'lineclear/doctor';

const nameOf = ({ api }: Connection): string => `${api.owner}/${api.repo} on ${api.protocol.title}`;

/** Throws what would keep a run from ending in a pull request, and otherwise says what was found. */
export async function inspectForge(
  connection: Connection,
  settings: HostedSettings,
  repository: Repository,
  base: PlannedRun['base'],
  { branch = SAMPLE_BRANCH, revising = false } = {},
): Promise<string> {
  const { api, pulls, service, tokenSource } = connection;
  const tryReading = <Result>(what: string, reading: Promise<Result>): Promise<Result> =>
    reading.catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      const problem = `The token from ${tokenSource} cannot read ${what} ${nameOf(connection)}.`;
      throw new UserError(`${problem} ${service.tokenNeeds}\n${error.message}`);
    });

  await requireGit('2.38', 'Finding conflicts');
  await tryReading('the repository', checkRepository(connection));
  await tryReading('the collaborators of', checkReviewer(connection, settings.reviewer));
  const tip = await checkBase(connection, repository, base);
  await checkPush(connection, tip);
  // Git has just shown the base, so a 404 only means that the forge has yet to index a recent push.
  await tryReading('the pull requests of', pulls.find(branch).catch(ignoreStatuses(404)));
  await tryReading('who may write to', pulls.mayWrite(api.owner));
  const checks = settings.ci
    ? await tryReading('the CI results of', pulls.checks(tip, base.ref).catch(ignoreStatuses(404)))
    : undefined;
  const run = { settings, base: { ref: base.ref, commit: tip }, newBranch: revising ? undefined : branch };
  await tryReading('all that a run needs of', service.checkAccess(api, run));

  return [
    `${nameOf(connection)}, with the token from ${tokenSource}`,
    settings.reviewer === undefined ? 'nobody is asked to review (`forge.reviewer`)' : `${settings.reviewer} reviews`,
    // CI may run on pull requests alone, so this is no failure.
    ...(checks?.length === 0 ? [`${base.ref} has no check (with no CI at all, set \`forge.ci: false\`)`] : []),
  ].join('; ');
}

async function checkRepository(connection: Connection): Promise<void> {
  const { api, service, tokenSource } = connection;
  const name = nameOf(connection);
  type Found = { archived: boolean; has_pull_requests?: boolean; permissions?: { push: boolean; pull: boolean } };
  const found = await api.call<Found>('GET /repos/{owner}/{repo}').catch(ignoreStatuses(404));
  if (!found)
    throw new UserError(`There is no ${name} that the token from ${tokenSource} can see. ${service.tokenNeeds}`);
  if (found.archived || found.has_pull_requests === false)
    throw new UserError(`${name} takes no pull requests. Unarchive it, or switch them on in its settings.`);
  // These are the account's rights, which its token may lack. For an app's token they are all false.
  if (found.permissions?.pull && !found.permissions.push)
    throw new UserError(`The token from ${tokenSource} may not push to ${name}. Give its account write access.`);
}

async function checkReviewer(connection: Connection, reviewer: string | undefined): Promise<void> {
  if (reviewer === undefined) return;
  const [login = '', team] = loginOf(reviewer).split('/');
  // A request names a team without its organisation, so only the owner's teams can be asked.
  const mayBeAsked =
    team === undefined
      ? await connection.pulls.mayReview(login)
      : login.toLowerCase() === connection.api.owner.toLowerCase();
  if (!mayBeAsked)
    throw new UserError(
      `${reviewer} cannot be asked to review in ${nameOf(connection)}. Add them to it, or correct \`forge.reviewer\`.`,
    );
}

/** Gives the base branch's head on the forge. */
async function checkBase(connection: Connection, repository: Repository, base: PlannedRun['base']): Promise<string> {
  const [{ remote }, name] = [connection, nameOf(connection)];
  const [tip] = await remote.tips(base.ref);
  if (tip === undefined) throw new UserError(`${name} has no branch ${base.ref}. Push it, or correct \`base\`.`);
  if (!(await resolveCommit(repository, tip))) await remote.fetch(base.ref);
  if (!(await isAncestor(repository, base.commit, tip))) {
    throw new UserError(
      `Your ${base.ref} has commits that ${name} lacks, and a pull request would publish them unproved. Push them first.`,
    );
  }
  return tip;
}

async function checkPush(connection: Connection, commit: string): Promise<void> {
  const { remote, service, tokenSource } = connection;
  await remote.dryRunPush(commit).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `Git may not push to ${nameOf(connection)}. Over SSH, your key needs write access. Over HTTP, git uses the token from ${tokenSource}. ${service.tokenNeeds}\n${error.message}`,
    );
  });
}
