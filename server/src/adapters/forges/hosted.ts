import { loginOf } from '../../engine/hosted/conversation';
import type { HostedForge, Remote } from '../../engine/hosted/port';
import type { Config } from '../../model/config';
import { UserError } from '../../model/errors';
import { resolveCommit, type Repository } from '../../repo/location';
import { isAncestor } from '../../repo/merge';
import type { GitStore } from '../git/store';
import { connect, type Hosting } from '../hosting';
import { readRemote, SERVICE_NAMES, type Service as Kind } from '../hosting/address';
import { createApi } from '../hosting/api';
import { unless } from '../hosting/errors';
import { requireGit } from '../versions';
import type { Service } from './common';
import { gitea } from './gitea/pulls';
import { github } from './github/pulls';
import { copyToUser } from './local';
import { originOf } from '../hosting/origin';
import { openRemote } from './remote';
import { commandName } from '../../system/command-names';

type Settings = Config['forge'] & { kind: Kind };

export interface Connection extends Hosting {
  pulls: Service;
  remote: Remote;
}

/** `cancel` kills a run that has not ended in 10 s. */
const GRACE_MS = 7000;

const CLIENTS: Record<Kind, typeof gitea> = { github, gitea };

export const isHosted = (settings: Config['forge']): settings is Settings => settings.kind in SERVICE_NAMES;

export async function openForge(settings: Settings, { root }: Repository, signal?: AbortSignal): Promise<Connection> {
  const { repo } = readRemote(await originOf(root));
  const hosting = await connect(settings, root, { signal });
  const { api } = hosting;
  if (repo !== undefined && repo.replace(/\.git$/, '').toLowerCase() !== `${api.owner}/${api.repo}`.toLowerCase()) {
    throw new UserError(
      `\`forge.repo\` is ${api.owner}/${api.repo}, but the remote \`origin\` is ${repo}. Pull requests from a fork are not supported: make them the same.`,
    );
  }
  const service = CLIENTS[settings.kind](api);
  // The conversation is read at each look, and would spend a request on each of its authors every time.
  const writers = new Map<string, boolean>();
  const mayWrite = async (login: string): Promise<boolean> =>
    writers.set(login, writers.get(login) ?? (await service.mayWrite(login))).get(login) === true;
  const pulls = { ...service, mayWrite };
  return { ...hosting, pulls, remote: await openRemote(root, hosting, signal) };
}

/** Throws what would keep a run from ending in a pull request, and otherwise says what was found. Changes nothing. */
export async function inspectForge(
  { api, signIn, pulls, remote }: Connection,
  { reviewer }: Settings,
  repository: Repository,
  base: { ref: string; commit: string },
): Promise<string> {
  await requireGit('2.38', 'Finding conflicts');

  const name = `${api.owner}/${api.repo} on ${SERVICE_NAMES[api.kind]}`;
  type Found = { archived: boolean; has_pull_requests?: boolean; permissions?: { push: boolean; pull: boolean } };
  const found = await api.call<Found>('GET /repos/{owner}/{repo}').catch(unless(404));
  if (!found) throw new UserError(`There is no ${name} that the token from ${signIn.source} can see.`);
  if (found.archived || found.has_pull_requests === false) throw new UserError(`${name} takes no pull requests.`);
  // For an app's token GitHub gives every permission as false, even the one that it has just used.
  if (found.permissions?.pull && !found.permissions.push)
    throw new UserError(`The token from ${signIn.source} may not push to ${name}. Give its account write access.`);
  const [login = '', team] = loginOf(reviewer ?? '').split('/');
  // A team is asked by its name alone, and Gitea passes over one in silence where the owner has no teams.
  const mayBeAsked = async (): Promise<boolean> =>
    team === undefined ? pulls.mayReview(login) : login.toLowerCase() === api.owner.toLowerCase();
  if (reviewer !== undefined && !(await mayBeAsked()))
    throw new UserError(
      `${reviewer} cannot be asked to review in ${name}. Add them to it, or correct \`forge.reviewer\`.`,
    );

  const [tip] = await remote.tips(base.ref);
  if (tip === undefined) throw new UserError(`${name} has no branch ${base.ref}. Push it, or correct \`base\`.`);
  if (!(await resolveCommit(repository, tip))) await remote.fetch(base.ref);
  if (!(await isAncestor(repository, base.commit, tip))) {
    throw new UserError(
      `Your ${base.ref} has commits that ${name} lacks, and a pull request would publish them unproved. Push them first.`,
    );
  }
  const whom = reviewer === undefined ? 'nobody is asked to review (`forge.reviewer`)' : `${reviewer} reviews`;
  return `${name}, with the token from ${signIn.source}; ${whom}`;
}

export function hostedForge(settings: Settings, store: GitStore, signal: AbortSignal): HostedForge {
  let opened: Promise<Connection> | undefined;
  const open = (): Promise<Connection> => (opened ??= openForge(settings, store.origin, signal));
  return {
    async obstacle(branch, base, revising) {
      try {
        const connection = await open();
        await inspectForge(connection, settings, store.origin, base);
        if (revising || (await connection.remote.tips(branch))[0] === undefined) return undefined;
        return `The branch ${branch} exists on the remote \`origin\`. ${commandName('revise')} takes up its pull request; to start afresh, delete the branch.`;
      } catch (error) {
        if (error instanceof UserError) return error.message;
        throw error;
      }
    },
    pulls: async () => (await open()).pulls,
    async backToDraft(number) {
      const { api, signIn } = await open();
      // A cancel may come while this is under way, so it never ends the calls. It leaves them a little time.
      const grace = new AbortController();
      const limit = (): void => void setTimeout(() => grace.abort(), GRACE_MS).unref();
      if (signal.aborted) limit();
      else signal.addEventListener('abort', limit, { once: true });
      const pulls = CLIENTS[settings.kind](createApi(api, signIn, grace.signal));
      const pull = await pulls.read(number);
      if (pull.state === 'open' && !pull.draft) await pulls.setDraft(pull, true);
    },
    async remote() {
      const { remote } = await open();
      return { ...remote, push: (branch, commit) => copyToUser(store, commit).then(() => remote.push(branch, commit)) };
    },
  };
}
