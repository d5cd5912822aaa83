import { locationOf } from '../../repo/location';
import { UserError } from '../../system/errors';
import { withCancel } from '../run/signals';
import { keepBaseline } from './baseline';
import { openConversation, readConversation, writeConversation } from './conversation';
import { describeForAgent, lineForPerson } from './findings';
import type { Job, Reply } from './job';

/** The other side of `startJob`. Each job loads only its own code. */
export async function doJob(job: Job, abandoned: AbortSignal): Promise<Reply> {
  if (job.do === 'check-plans') return (await import('./plans')).checkPlans(job);
  if (job.do === 'report-plan') return (await import('./plans')).reportPlan(job);

  const { repository } = await locationOf(job.place.project);
  if (repository?.root !== job.place.root) throw new UserError(`Git cannot open the repository at ${job.place.root}.`);
  openConversation(job.folder);
  if (job.do === 'keep-baseline') {
    const baseline = await keepBaseline(repository, job.folder);
    writeConversation(job.folder, { ...readConversation(job.folder), baseline });
    return {};
  }
  const untilEnded = <Result>(use: (signal: AbortSignal) => Promise<Result>): Promise<Result> =>
    withCancel((signal) => use(AbortSignal.any([signal, abandoned])));
  if (job.do === 'judge-stop')
    return untilEnded(async (signal) => (await import('./stop')).judgeStop(job, repository, signal, abandoned));

  const { proveWork, withWork } = await import('./proof');
  const start = { repository, commit: job.disk.head ?? 'HEAD' };
  const { findings, summary } = await untilEnded((signal) =>
    withWork(job, repository, start, (work) => proveWork(work, signal)),
  );
  if (findings.length > 0) return { forAgent: describeForAgent(findings), forPerson: lineForPerson(summary) };
  return { forPerson: lineForPerson([...summary, 'No secret is added.']) };
}
