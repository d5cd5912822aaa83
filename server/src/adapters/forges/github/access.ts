import { UserError } from '../../../system/errors';
import type { Api } from '../../hosting/api';
import { workflowRunId } from '../actions-runner';
import type { RawPull } from '../common';
import type { PlannedRun } from '../service';
import { checksIn, isActionsJob, readCi } from './checks';
import { requiredChecks, rulesetAgainstCreating } from './rules';

/** The id of the Actions app on github.com. */
const ACTIONS_APP = 15368;
/** A rule's `app_id` when any app may report the check. */
const ANY_APP = -1;

export async function checkAccess(api: Api, { settings, base, newBranch }: PlannedRun): Promise<void> {
  await checkScopes(api);
  // Drafts and resolved threads are only in GraphQL.
  await api.graphql('sampleThread', { owner: api.owner, repo: api.repo });
  const ruleset = newBranch && (await rulesetAgainstCreating(api, newBranch));
  if (ruleset)
    throw new UserError(
      `The ruleset "${ruleset}" forbids creating ${newBranch}. Exclude \`lineclear/**\` from it, or let this account bypass it.`,
    );
  if (!settings.ci) return;

  const { jobs, statuses, readsCheckRuns } = await readCi(api, base.commit);
  if (statuses.length === 0 && jobs.every(isActionsJob) && (await isRunnersOwnToken(api)))
    throw new UserError(
      "GitHub starts no workflow for a pull request that a runner's own token opens, so CI would never report. Put a personal or an app's token in LINECLEAR_FORGE_TOKEN.",
    );
  if (!readsCheckRuns) await checkRequiredAreReadable(api, base.ref);
}

async function isRunnersOwnToken(api: Api): Promise<boolean> {
  if (workflowRunId() === undefined) return false;
  const { viewer } = await api.graphql<{ viewer: { login: string } }>('viewer', {});
  return viewer.login === 'github-actions[bot]';
}

/** Only a classic or OAuth token reports its scopes. */
async function checkScopes(api: Api): Promise<void> {
  const { reply, headers } = await api.callWithHeaders<{ private: boolean }>('GET /repos/{owner}/{repo}');
  const scopes = headers.get('x-oauth-scopes')?.split(/, */);
  if (scopes && !scopes.includes('repo') && (reply.private || !scopes.includes('public_repo')))
    throw new UserError('The token lacks the scope `repo`, so it cannot open a pull request. Add that scope to it.');
}

/** The last merged pull request had every required check. One that the token cannot find there, it never will. */
async function checkRequiredAreReadable(api: Api, base: string): Promise<void> {
  const ofOtherApps = (await requiredChecks(api, base)).filter(
    ({ app }) => app && ![ACTIONS_APP, ANY_APP].includes(app),
  );
  if (ofOtherApps.length === 0) return;
  const closed = await api.call<RawPull[]>('GET /repos/{owner}/{repo}/pulls', { state: 'closed', base });
  const merged = closed.find(({ merged_at }) => merged_at);
  if (!merged) return;
  const readable = checksIn(api, await readCi(api, merged.head.sha)).map(({ name }) => name);
  const unreadable = ofOtherApps.find(({ name }) => !readable.includes(name));
  if (unreadable)
    throw new UserError(
      `${base} requires the check "${unreadable.name}", and a fine-grained token cannot read the checks of apps other than Actions. Use a classic token with \`repo\`, or \`gh auth login\`.`,
    );
}
