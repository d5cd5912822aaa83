import { subjectOf, type Run } from '../../engine/run';
import { listRuns } from '../../record/runs';
import { buildsRequest } from '../../workflows';

/**
 * Gives the proof of an edit its approval: the one that this machine logged when the request was built on the same base,
 * or with `allowEdits`, one for the files that its spec lists. The spec's own stamp counts for nothing.
 */
export async function logEarlierApproval(run: Run, allowEdits = false): Promise<void> {
  const spec = (await subjectOf(run)).request?.spec;
  if (!spec?.isEdit) return;
  const { started, work } = run.state;
  const built = (await listRuns(started.project)).find(
    ({ state }) =>
      state?.approved &&
      buildsRequest(state) &&
      state.status !== 'declined' &&
      state.started.request.id === started.request.id &&
      state.started.base.commit === spec.base,
  );
  const files = allowEdits ? [...spec.files.edit, ...spec.files.register] : built?.state?.approved;
  if (files) await run.journal.log({ type: 'approved', files, work });
}
