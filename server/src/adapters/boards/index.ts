import { join, relative, sep } from 'node:path';
import type { Config } from '../../model/config';
import { isHosted } from '../forges/connection';
import { SERVICES, type HostedKind } from '../forges/services';
import { connect } from '../hosting';
import { readRemote } from '../hosting/address';
import type { Api } from '../hosting/api';
import { ignoreStatuses } from '../hosting/errors';
import { originOf } from '../hosting/origin';
import { boardFolder, type BoardBackend } from './backend';
import { issueSource } from './issues';
import { withPrivateText } from './private-text';
import { refLedger } from './ref-ledger';

/** A board of a forge's issues. Sends nothing. `root` is the user's repository. */
export async function issueBoard(
  kind: HostedKind,
  project: string,
  root: string,
  config: Config,
): Promise<BoardBackend> {
  const { board } = config;
  const forge = isHosted(config.forge) ? config.forge : undefined;
  const defaults = forge?.kind === kind ? forge : undefined;
  const settings = { kind, url: board.url ?? defaults?.url, repo: board.repo ?? defaults?.repo };
  const ofIssues = await connect(settings, root, { forge });
  // The ledger is on `origin`, which is the forge's, wherever the issues are.
  const ofOrigin = forge ? await connect(forge, root) : ofIssues;

  async function isLedgerExposed(): Promise<boolean> {
    const { api } = ofIssues;
    const origin = readRemote(await originOf(root));
    if (origin.repo === undefined) return false;
    const isSameSite = (forge ? ofOrigin.api.url : (board.url && origin.url) || api.url) === api.url;
    if (isSameSite && origin.repo.toLowerCase() === `${api.owner}/${api.repo}`.toLowerCase()) return false;
    if ((await isPrivate(api)) === false) return false;
    if (forge) return !(await isPrivate(ofOrigin.api));
    // With the `local` forge, only the board's own site can be asked about `origin`.
    return !isSameSite || !(await isPrivate((await connect({ ...settings, repo: origin.repo }, root)).api));
  }

  const shared = refLedger(root, await ofOrigin.openGit(), relative(root, project).replaceAll(sep, '/'));
  const folder = boardFolder(project);
  return {
    source: issueSource(ofIssues.api, SERVICES[kind].issues(ofIssues.api), board.label, join(folder, 'votes.json')),
    ledger: withPrivateText(shared, join(folder, 'private-text'), isLedgerExposed),
  };
}

/** Undefined when the token may not know. */
async function isPrivate(api: Api): Promise<boolean | undefined> {
  return (await api.call<{ private: boolean }>('GET /repos/{owner}/{repo}').catch(ignoreStatuses(403, 404)))?.private;
}
