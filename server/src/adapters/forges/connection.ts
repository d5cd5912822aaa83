import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import type { Repository } from '../../repo/location';
import { connect } from '../hosting';
import { readRemote } from '../hosting/address';
import type { Api } from '../hosting/api';
import { originOf } from '../hosting/origin';
import { openRemote, type OriginRemote } from './remote';
import type { PullsClient, Service } from './service';
import { SERVICES, type HostedKind } from './services';
import { git } from '../../repo/git';

export type HostedSettings = Config['forge'] & { kind: HostedKind };

/** A signed-in hosted forge. It holds no token that its user could read. */
export interface Connection {
  service: Service;
  api: Api;
  pulls: PullsClient;
  remote: OriginRemote;
  /** Where the token came from, for messages. */
  tokenSource: string;
}

export const isHosted = (settings: Config['forge']): settings is HostedSettings => settings.kind in SERVICES;

/** Signs in, and sends nothing. */
export async function openForge(
  settings: HostedSettings,
  { root }: Pick<Repository, 'root'>,
  signal?: AbortSignal,
): Promise<Connection> {
  const { repo } = readRemote(await originOf(root));
  const { api, openGit, tokenSource } = await connect(settings, root, { signal });
  if (repo !== undefined && repo.toLowerCase() !== `${api.owner}/${api.repo}`.toLowerCase()) {
    throw new UserError(
      `\`forge.repo\` is ${api.owner}/${api.repo}, but the remote \`origin\` is ${repo}. Pull requests from a fork are not supported: make them the same.`,
    );
  }
  const service = SERVICES[settings.kind];
  const client = service.pulls(api);
  // The conversation is read at each poll, which would otherwise cost a request for each of its authors.
  const writers = new Map<string, boolean>();
  const mayWrite = async (login: string): Promise<boolean> =>
    writers.set(login, writers.get(login) ?? (await client.mayWrite(login))).get(login) === true;
  return { service, api, pulls: { ...client, mayWrite }, remote: openRemote(await openGit()), tokenSource };
}

/** Whether the branch exists where a run would create it. */
export async function isBranchTaken(
  settings: Config['forge'],
  repository: Repository,
  branch: string,
): Promise<boolean> {
  if (!isHosted(settings))
    return (await git(['for-each-ref', `refs/heads/${branch}`], { cwd: repository.root })) !== '';
  const { remote } = await openForge(settings, repository);
  return (await remote.tips(branch))[0] !== undefined;
}
