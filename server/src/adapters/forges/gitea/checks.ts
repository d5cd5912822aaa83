import picomatch from 'picomatch';
import type { CiCheck } from '../../../engine/hosted/port';
import type { Api } from '../../hosting/api';
import { ignoreStatuses } from '../../hosting/errors';
import * as common from '../common';

/** The end of an Actions job's address: `/actions/runs/7/jobs/0`. */
const JOB_PATH = /\/actions\/runs\/(\d+)\/jobs\/(\d+)$/;

function stateOf({ status, description }: common.RawStatus & { status: string }): CiCheck['state'] {
  // Gitea Actions has no state for a cancelled job, and before 1.25 reported a skipped one as a success.
  if (status === 'skipped' || description === 'Has been skipped') return 'skipped';
  if (description === 'Has been cancelled') return 'halted';
  return status === 'success' ? 'passed' : status === 'pending' ? 'pending' : 'failed';
}

/** The log of the Actions job that a status points to. Gitea lists runs only to the repository's owner. */
async function logOf(api: Api, commit: string, target: string | null): Promise<string | undefined> {
  const [, number, index] = JOB_PATH.exec(target ?? '') ?? [];
  if (number === undefined) return undefined;
  type Item = { id: number; html_url: string };
  const runs = await api.list<Item>('GET /repos/{owner}/{repo}/actions/runs', { head_sha: commit }, 'workflow_runs');
  const run = runs.find(({ html_url }) => html_url.endsWith(`/runs/${number}`));
  if (!run) return undefined;
  const jobs = await api.list<Item>('GET /repos/{owner}/{repo}/actions/runs/{run}/jobs', { run: run.id }, 'jobs');
  const job = jobs.find(({ html_url }) => html_url.endsWith(`/jobs/${index}`));
  return job && api.text('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { job_id: job.id });
}

export async function checksOf(api: Api, commit: string, base: string): Promise<CiCheck[]> {
  type Status = common.RawStatus & { id: number; status: string };
  // The combined status gives no total, so its last page cannot be recognised. This list gives one.
  // Its default order is by time in seconds, where ties may fall differently on each page. `highestindex` is stable.
  const query = { ref: commit, sort: 'highestindex' };
  const all = await api.list<Status>('GET /repos/{owner}/{repo}/commits/{ref}/statuses', query);
  const latest = new Map(all.sort((one, other) => one.id - other.id).map((status) => [status.context, status]));
  const rules = await api.call<{ enable_status_check: boolean; status_check_contexts: string[] | null }>(
    'GET /repos/{owner}/{repo}/branches/{branch}',
    { branch: base },
  );
  const isReported = (pattern: string): boolean =>
    latest.has(pattern) ||
    [...latest.keys()].some((name) => picomatch.isMatch(name, pattern.replace(/[()]/g, '\\$&'), { bash: true }));
  const absent = (rules.enable_status_check ? (rules.status_check_contexts ?? []) : []).filter(
    (name) => !isReported(name),
  );
  return [
    ...[...latest.values()].map((status) => ({
      name: status.context,
      state: stateOf(status),
      summary: common.summaryOf(status.description, status.target_url),
      log: () => logOf(api, commit, status.target_url).catch(ignoreStatuses(403, 404)),
    })),
    ...absent.map((name): CiCheck => ({ name, state: 'absent' })),
  ];
}
