import { messageOf } from '../system/errors';
import { parseSpec } from '../model/spec';
import type { EventOf } from '../record/events';
import { RECORD_FILES } from '../record/files';
import { headOf } from '../record/state';
import { ask } from './ask';
import { decide, type Step } from './decide';
import { isDiskFull, reserveSpace, throwIfFull } from './disk';
import { commitToProve } from './hosted/commit';
import { publishPull } from './hosted/publish';
import { pushAndWait, returnToDraft } from './hosted/push';
import { ForgeStop, waitOnForge } from './hosted/stop';
import { runGate } from './run-gate';
import { diffOfWork } from './report/facts';
import { saveProof } from './report/proof-files';
import { pullRequestText } from './report/pull-request';
import { RepositoryStop, requireBase, requireRepository, waitOnCommit } from './repository';
import { branchFor, requestOf, specOf, subjectOf, type Run } from './run';
import { SetupOutage } from './setup-outage';
import { SiteUnavailable } from './site';
import { approve } from './stamp';
import { buildsRequest } from '../workflows';

/** Takes a run from wherever its log ends to its next stop. */
export async function drive(run: Run): Promise<void> {
  const { state, journal, signal } = run;
  const release = await reserveSpace(run.record);
  try {
    await requireRepository(run);
    while (state.status === 'running') {
      signal.throwIfAborted();
      await perform(run, decide(state, 'pulls' in run.ports.forge));
    }
  } catch (error) {
    await release();
    // A forge that is down must not hide why the run stopped.
    await returnToDraft(run).catch(() => undefined);
    await journal.log({ type: 'stopped', ...stopFor(run, error) });
  } finally {
    await release();
  }
}

function stopFor({ signal, state, record }: Run, error: unknown): Omit<EventOf<'stopped'>, 'type'> {
  if (signal.aborted) return { status: 'cancelled', reason: 'A person cancelled the run.' };
  if (error instanceof SiteUnavailable || error instanceof SetupOutage) {
    return { status: buildsRequest(state) ? 'waiting' : 'blocked', gate: 'preflight', reason: error.message };
  }
  if (error instanceof ForgeStop || error instanceof RepositoryStop) return error.stop;
  if (isDiskFull(error))
    return { status: 'waiting', reason: `The disk that holds ${record} is full. Free some space.` };
  return { status: 'blocked', gate: state.stage === 'preflight' ? 'preflight' : 'runtime', reason: messageOf(error) };
}

async function perform(run: Run, step: Step): Promise<void> {
  const { journal, state, ports } = run;
  switch (step.do) {
    case 'ask':
      await ask(run, step.role, step.attempt);
      return saveWork(run);
    case 'approve':
      await approve(run, step.files);
      return saveWork(run);
    case 'commit':
      await requireBase(run);
      return journal.log({ type: 'judging', stage: 'prove', ...(await commitToProve(run).catch(waitOnCommit)) });
    case 'push':
      return pushAndWait(run).catch(waitOnForge);
    case 'judge': {
      const verdict = await runGate(run, step.gate);
      run.signal.throwIfAborted();
      if (verdict.outcome === 'failed') {
        await throwIfFull(run.record);
        await returnToDraft(run).catch(waitOnForge);
      }
      return journal.log({ type: 'judged', stage: state.stage, gate: step.gate, verdict });
    }
    case 'publish': {
      const branch = branchFor(requestOf(run));
      await saveWork(run);
      if ('pulls' in ports.forge) return publishPull(run, ports.forge).catch(waitOnForge);
      await requireBase(run);
      await saveProof(run);
      await journal.save(RECORD_FILES.pullRequest, await pullRequestText(run));
      await ports.forge.publish(branch, headOf(state));
      return journal.log({ type: 'published', branch });
    }
    case 'log':
      if (step.event.type === 'cleared' && step.event.stage === 'scope') {
        const isFix = (await subjectOf(run)).request?.spec.isFix;
        return journal.log({ ...step.event, kind: isFix ? 'fix' : undefined });
      }
      return journal.log(step.event.type === 'stopped' ? await beforeStop(run, step.event) : step.event);
  }
}

/** Copies of the spec, its items and the diff, for people to read. */
async function saveWork(run: Run): Promise<void> {
  const spec = await specOf(run);
  if (spec) {
    await run.journal.save(RECORD_FILES.spec, spec.text);
    const items = parseSpec(run.ports.secrets.redact(spec.text)).spec?.acceptance ?? [];
    await run.journal.save(RECORD_FILES.acceptance, JSON.stringify(items, ['number', 'text', 'kind'], 2));
  }
  if (run.state.work !== run.base.commit) await run.journal.save(RECORD_FILES.diff, `${await diffOfWork(run)}\n`);
}

/** Work that a person could mend is left in the checkout for them. */
async function beforeStop(run: Run, stop: EventOf<'stopped'>): Promise<EventOf<'stopped'>> {
  const { state, base, ports } = run;
  await saveWork(run);
  if (!buildsRequest(state)) {
    if (state.stages.prove?.cleared) await run.journal.save(RECORD_FILES.pullRequest, await pullRequestText(run));
    return stop;
  }
  if (state.stage === 'preflight' || (stop.status !== 'blocked' && stop.status !== 'clear')) return stop;
  await ports.agentClone.prepare(state.work, base.commit);
  await ports.agentClone.handOver();
  return { ...stop, checkout: ports.agentClone.place.folder };
}
