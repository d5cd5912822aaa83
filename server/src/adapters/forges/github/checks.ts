// GitHub reports CI in three places: check runs, commit statuses, and workflow runs that have no job yet.
import type { CiCheck } from '../../../engine/hosted/port';
import type { Api } from '../../hosting/api';
import { ignoreStatuses } from '../../hosting/errors';
import { summaryOf, type RawStatus } from '../common';

interface Progress {
  id: number;
  name: string | null;
  status: string | null;
  conclusion: string | null;
  html_url: string | null;
}

interface CheckRun extends Progress {
  check_suite: { id?: number } | null;
  app: { slug?: string } | null;
  output?: { title: string | null; summary: string | null; text: string | null };
}

interface WorkflowRun extends Progress {
  workflow_id: number;
  event: string;
  check_suite_id?: number;
}

/** What the token can read of one commit's CI. */
export interface CiReport {
  workflows: WorkflowRun[];
  jobs: CheckRun[];
  statuses: (RawStatus & { state: string })[];
  /** False for a fine-grained token on a private repository. `jobs` then holds only those of Actions. */
  readsCheckRuns: boolean;
}

const ACTIONS = 'github-actions';

const STATES: Record<string, CiCheck['state']> = {
  success: 'passed',
  pending: 'pending',
  skipped: 'skipped',
  neutral: 'skipped',
  cancelled: 'halted',
  stale: 'halted',
  action_required: 'halted',
};

const stateNamed = (name: string): CiCheck['state'] => STATES[name] ?? 'failed';
const stateOf = ({ status, conclusion }: Progress): CiCheck['state'] =>
  status !== 'completed' || conclusion === null ? 'pending' : stateNamed(conclusion);

export const isActionsJob = ({ app }: CheckRun): boolean => app?.slug === ACTIONS;

/** An Actions job has the id, name and conclusion of its check run. */
async function actionsJobs(api: Api, workflows: WorkflowRun[]): Promise<CheckRun[]> {
  const jobs: CheckRun[] = [];
  for (const { id, check_suite_id } of workflows) {
    const route = 'GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs';
    const found = await api.list<Progress>(route, { run_id: id }, 'jobs');
    jobs.push(...found.map((job) => ({ ...job, check_suite: { id: check_suite_id }, app: { slug: ACTIONS } })));
  }
  return jobs;
}

export async function readCi(api: Api, ref: string): Promise<CiReport> {
  const workflows =
    (await api
      .list<WorkflowRun>('GET /repos/{owner}/{repo}/actions/runs', { head_sha: ref }, 'workflow_runs')
      .catch(ignoreStatuses(404))) ?? [];
  // A fine-grained token cannot be given the Checks permission.
  const checkRuns = await api
    .list<CheckRun>('GET /repos/{owner}/{repo}/commits/{ref}/check-runs', { ref }, 'check_runs')
    .catch(ignoreStatuses(403));
  return {
    workflows,
    jobs: checkRuns ?? (await actionsJobs(api, workflows)),
    statuses: await api.list('GET /repos/{owner}/{repo}/commits/{ref}/status', { ref }, 'statuses'),
    readsCheckRuns: checkRuns !== undefined,
  };
}

export function checksIn(api: Api, { workflows, jobs, statuses }: CiReport): CiCheck[] {
  // Marking a draft ready runs a workflow again on the same commit, and its skipped jobs stay listed.
  const isReplaced = ({ id, workflow_id, event }: WorkflowRun): boolean =>
    workflows.some((other) => other.workflow_id === workflow_id && other.event === event && other.id > id);
  const isIn = (workflow: WorkflowRun, job: CheckRun): boolean => job.check_suite?.id === workflow.check_suite_id;
  const current = jobs.filter((job) => !workflows.some((workflow) => isIn(workflow, job) && isReplaced(workflow)));
  const notShownByJobs = workflows.filter(
    (workflow) =>
      !isReplaced(workflow) && (stateOf(workflow) === 'pending' || !current.some((job) => isIn(workflow, job))),
  );
  const logOf = (job_id: number): Promise<string | undefined> =>
    api.text('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { job_id }).catch(ignoreStatuses(403, 404, 410));

  return [
    ...current.map((job) => ({
      name: job.name ?? '',
      state: stateOf(job),
      summary: summaryOf(job.output?.title, job.output?.summary, job.output?.text, job.html_url),
      log: isActionsJob(job) ? () => logOf(job.id) : undefined,
    })),
    ...notShownByJobs.map((run) => ({
      name: run.name ?? 'workflow',
      state: stateOf(run),
      summary: summaryOf(run.html_url),
    })),
    ...statuses.map(({ context, state, description, target_url }) => ({
      name: context,
      state: stateNamed(state),
      summary: summaryOf(description, target_url),
    })),
  ];
}

/**
 * Other apps' check runs, for a token that cannot list them. It can still read the one state that sums up all checks.
 * Undefined when that tells nothing: it was refused, or a check that the token does read would explain it.
 */
export async function otherAppsChecks(api: Api, commit: string, report: CiReport): Promise<CiCheck[] | undefined> {
  const known = [...report.workflows, ...report.jobs].map(stateOf);
  known.push(...report.statuses.map(({ state }) => stateNamed(state)));
  if (known.includes('pending')) return [];
  type Rollup = { repository: { object: { statusCheckRollup: { state: string } | null } | null } | null };
  const variables = { owner: api.owner, repo: api.repo, commit };
  const reply = await api.graphql<Rollup>('checksState', variables).catch(ignoreStatuses(200, 403));
  if (!reply) return undefined;
  const state = reply.repository?.object?.statusCheckRollup?.state;
  const name = 'a check of an app other than Actions';
  if (state === 'PENDING') return [{ name, state: 'pending' }];
  if (state !== 'FAILURE' && state !== 'ERROR') return [];
  if (known.includes('failed') || known.includes('halted')) return undefined;
  const summary =
    'A fine-grained token cannot read which. Look on the pull request, or use a classic token with `repo`.';
  return [{ name, state: 'failed-unreadable', summary }];
}
