import { headOf } from '../../record/state';
import { branchFor, requestOf, type Run } from '../run';
import { loginOf } from './conversation';
import type { HostedForge } from './port';
import { saveReport } from './push';
import { askPerson } from './review-requests';
import { branchMoved, requireOpen } from './stop';

/** The `ci` gate has cleared, and the pull request is ready. Only now is a person asked to review it. */
export async function publishPull(run: Run, forge: HostedForge): Promise<void> {
  const [pulls, remote, branch] = [await forge.pulls(), await forge.remote(), branchFor(requestOf(run))];
  if (!run.state.pull) throw new Error('The run has opened no pull request.');
  const pull = await pulls.read(run.state.pull.number);
  requireOpen(pull);
  await pulls.describe(pull, await saveReport(run));
  const [tip] = await remote.tips(branch);
  if (tip !== headOf(run.state)) throw branchMoved(run, tip);
  const { reviewer } = run.config.forge;
  if (reviewer !== undefined) await askPerson(run, pulls, pull, reviewer);
  forge.stopDraftGuard();
  await run.journal.log({ type: 'published', branch, asked: reviewer && loginOf(reviewer) });
}
