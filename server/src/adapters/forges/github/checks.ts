import type { Check } from '../../../engine/hosted/port';
import type { Api } from '../../hosting/api';
import { unless } from '../../hosting/errors';
import { summaryOf, type RawStatus } from '../common';

interface Job {
  id: number;
  name: string | null;
  status: string | null;
  conclusion: string | null;
  html_url: string | null;
}

interface CheckRun extends Job {
  check_suite: { id: number } | null;
  app: { slug?: string } | null;
  output: { title: string | null; summary: string | null; text: string | null };
}

interface WorkflowRun extends Job {
  workflow_id: number;
  event: string;
  check_suite_id?: number;
}

const STATES: Record<string, Check['state']> = {
  success: 'passed',
  pending: 'pending',
  skipped: 'skipped',
  neutral: 'skipped',
  cancelled: 'halted',
  stale: 'halted',
  action_required: 'halted',
};

const stateOf = ({ status, conclusion }: Job): Check['state'] =>
  status !== 'completed' || conclusion === null ? 'pending' : (STATES[conclusion] ?? 'failed');

/** Those of classic branch protection, and those of rulesets, which some plans lack. */
export async function requiredChecks(api: Api, branch: string): Promise<string[]> {
  type Branch = { protection?: { required_status_checks?: { enforcement_level?: string; contexts: string[] } } };
  type Rule = { parameters?: { required_status_checks?: { context: string }[] } };
  const { protection } = await api.call<Branch>('GET /repos/{owner}/{repo}/branches/{branch}', { branch });
  const classic = protection?.required_status_checks;
  const rules = await api
    .list<Rule>('GET /repos/{owner}/{repo}/rules/branches/{branch}', { branch })
    .catch(unless(403, 404));
  return [
    ...(classic?.enforcement_level === 'off' ? [] : (classic?.contexts ?? [])),
    ...(rules ?? [])
      .flatMap(({ parameters }) => parameters?.required_status_checks ?? [])
      .map(({ context }) => context),
  ];
}

/** GitHub reports CI in three places: check runs, commit statuses, and workflow runs that have no job yet. */
export async function checksOf(api: Api, ref: string, required: string[]): Promise<Check[]> {
  const workflows =
    (await api
      .list<WorkflowRun>('GET /repos/{owner}/{repo}/actions/runs', { head_sha: ref }, 'workflow_runs')
      .catch(unless(404))) ?? [];
  const jobs = await api.list<CheckRun>('GET /repos/{owner}/{repo}/commits/{ref}/check-runs', { ref }, 'check_runs');
  const route = 'GET /repos/{owner}/{repo}/commits/{ref}/status';
  const statuses = await api.list<RawStatus & { state: string }>(route, { ref }, 'statuses');

  // Marking a draft ready runs a workflow again on the same commit, and its skipped jobs stay listed.
  const isReplaced = ({ id, workflow_id, event }: WorkflowRun): boolean =>
    workflows.some((other) => other.workflow_id === workflow_id && other.event === event && other.id > id);
  const isIn = (workflow: WorkflowRun, job: CheckRun): boolean => job.check_suite?.id === workflow.check_suite_id;
  const current = jobs.filter((job) => !workflows.some((workflow) => isIn(workflow, job) && isReplaced(workflow)));
  const unaccounted = workflows.filter(
    (workflow) =>
      !isReplaced(workflow) && (stateOf(workflow) === 'pending' || !current.some((job) => isIn(workflow, job))),
  );

  const checks: Check[] = [
    ...current.map((job) => ({
      name: job.name ?? '',
      state: stateOf(job),
      summary: summaryOf(job.output.title, job.output.summary, job.output.text, job.html_url),
      // An Actions job has its check run's id.
      log: async () =>
        job.app?.slug === 'github-actions'
          ? api
              .text('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { job_id: job.id })
              .catch(unless(403, 404, 410))
          : undefined,
    })),
    ...unaccounted.map((run) => ({
      name: run.name ?? 'workflow',
      state: stateOf(run),
      summary: summaryOf(run.html_url),
    })),
    ...statuses.map(({ context, state, description, target_url }) => ({
      name: context,
      state: STATES[state] ?? 'failed',
      summary: summaryOf(description, target_url),
    })),
  ];
  const absent = required.filter((name) => !checks.some((check) => check.name === name));
  return [...checks, ...absent.map((name): Check => ({ name, state: 'absent' }))];
}
