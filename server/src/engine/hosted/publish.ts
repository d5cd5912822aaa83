import { branchFor, requestOf, type Run } from '../run';
import { loginOf } from './conversation';
import { moved, refuseClosed } from './halt';
import { askPerson, saveReport } from './offer';
import type { HostedForge } from './port';

/** The `ci` gate has just cleared, and left the pull request ready. Only now is a person's time asked for. */
export async function publishPull(run: Run, forge: HostedForge): Promise<void> {
  const [pulls, remote, branch] = [await forge.pulls(), await forge.remote(), branchFor(requestOf(run))];
  if (!run.state.pull) throw new Error('The run has opened no pull request.');
  const pull = await pulls.read(run.state.pull.number);
  refuseClosed(pull);
  await pulls.describe(pull, await saveReport(run));
  const [tip] = await remote.tips(branch);
  if (tip !== run.state.work) {
    await pulls.setDraft(pull, true);
    throw moved(run, tip);
  }
  const { reviewer } = run.config.forge;
  if (reviewer !== undefined) await askPerson(run, pulls, pull, reviewer);
  await run.journal.log({ type: 'published', branch, asked: reviewer && loginOf(reviewer) });
}
