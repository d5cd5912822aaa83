import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loginOf } from '../../../engine/hosted/conversation';
import { UserError } from '../../../system/errors';
import type { Api } from '../../hosting/api';
import { ignoreStatuses } from '../../hosting/errors';
import type { Protocol } from '../../hosting/protocol';
import { runnerTokenVariables } from '../actions-runner';
import type { Authored, IssuesClient, PlannedRun, Service } from '../service';
import { giteaPulls } from './pulls';

const protocol: Protocol = {
  title: 'Gitea',
  siteUrl: (configured, ofRemote) => configured ?? ofRemote,
  apiUrl: (site) => `${site}/api/v1`,
  tokenVariables: (site) => ['GITEA_TOKEN', ...runnerTokenVariables(site)],
  headers: {},
  firstPage: { limit: 50, page: 1 },
  redirectsWrites: false,
};

/** `original_author` wrote it on the site that it was migrated from. `user` is then whoever migrated it. */
type MaybeMigrated = Authored & { original_author?: string };

/** A deleted account has an id below 1. */
const accountOf = ({ user, original_author }: MaybeMigrated): Authored['user'] =>
  user && user.id > 0 && !original_author ? user : null;

function issues(api: Api): IssuesClient {
  let assignees: Promise<{ id: number }[] | undefined> | undefined;
  return {
    listQuery: { type: 'issues' },
    accountOf,
    authorKey: (authored: MaybeMigrated) => authored.original_author || accountOf(authored)?.id,
    // A comment does not say what its author may do, so a maintainer is anyone who can be assigned.
    async isByMaintainer(comment) {
      assignees ??= api.call<{ id: number }[]>('GET /repos/{owner}/{repo}/assignees').catch(ignoreStatuses(403, 404));
      return ((await assignees) ?? []).some(({ id }) => id === accountOf(comment)?.id);
    },
    hasExclusiveLabels: true,
    removesLabelsById: true,
  };
}

async function checkAccess(api: Api, { settings }: PlannedRun): Promise<void> {
  // A pull request's comments are under the scope `issue`, and all else under `repository`.
  await api.call('GET /repos/{owner}/{repo}/issues/comments', { limit: 1 });
  for (const { login, ask } of settings.hosted_reviewers) {
    if (ask === undefined && !(await giteaPulls(api).mayReview(loginOf(login))))
      throw new UserError(
        `${login} cannot be asked to review. Add it to the repository, or give it an \`ask\` in \`forge.hosted_reviewers\`.`,
      );
  }
}

/** Gitea reads .github/workflows only while there is no .gitea/workflows, so creating that would switch CI off. */
function workflowFolder(root: string): string {
  const [own, fallback] = ['.gitea/workflows', '.github/workflows'];
  return existsSync(join(root, fallback)) && !existsSync(join(root, own)) ? fallback : own;
}

export const gitea: Service = {
  protocol,
  pulls: giteaPulls,
  issues,
  checkAccess,
  tokenNeeds: 'It needs the scopes `write:repository` and `write:issue`.',
  boardSecret: 'GITEA_TOKEN',
  workflowFolder,
  // Version 4 takes Gitea for an old GitHub Enterprise Server, and refuses it.
  uploadAction: 'actions/upload-artifact@v3',
};
