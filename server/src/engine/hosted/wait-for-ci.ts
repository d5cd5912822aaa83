import { setTimeout as sleep } from 'node:timers/promises';
import { headOf } from '../../record/state';
import { Outage } from '../outage';
import type { Run } from '../run';
import type { HostedForge } from './port';
import { HostedReviewRequests } from './review-requests';
import { needsImplementer, PullRequestReader, waitsOf, type PullRequestSnapshot } from './snapshot';

/** A pull request that is green when time runs out gets this long to stay so. */
const OVERTIME_MS = 60_000;

type Timing = Record<'start' | 'steady' | 'outage' | 'longestPause', number>;

/** In milliseconds. A short `budget.ci_seconds` shortens them all. */
function timingFor(limit: number): Timing {
  return {
    /** How long CI gets to start on a draft, before it is taken to need a ready pull request. */
    start: Math.min(120_000, limit / 4),
    /** Checks and findings are reported one by one, and marking it ready starts more. Green must last this long. */
    steady: Math.min(10_000, limit / 60),
    outage: Math.min(30_000, limit / 20),
    longestPause: Math.min(30_000, limit / 60),
  };
}

/** Whether CI seems to skip drafts. Hosted reviewers are asked by comment, so they are no reason to be ready early. */
function ciSkipsDrafts(
  { checks, running, notStarted }: PullRequestSnapshot,
  unchangedFor: number,
  timing: Timing,
): boolean {
  if (notStarted.length === 0 || running.length > 0) return false;
  return unchangedFor >= (checks.some(({ state }) => state === 'skipped') ? timing.steady : timing.start);
}

/**
 * Asks the hosted reviewers, and waits until there is something to judge: a failure, a ready pull request that stays
 * green, or the end of `budget.ci_seconds`. It gives no verdict. The `ci` gate reads the pull request for itself.
 */
export async function waitForCi(run: Run, forge: HostedForge): Promise<void> {
  const { config, journal, signal } = run;
  const [pulls, reader] = [await forge.pulls(), await PullRequestReader.open(run, forge)];
  const reviewRequests = new HostedReviewRequests(pulls, headOf(run.state));
  const limit = config.budget.ci_seconds * 1000;
  const timing = timingFor(limit);
  const expectsReports = config.forge.ci || config.forge.hosted_reviewers.length > 0;
  const began = Date.now();
  let [readAt, changedAt, lastSummary] = [began, began, ''];

  for (let pause = 250; ; await sleep(pause, undefined, { signal })) {
    pause = Math.min(pause * 1.5, timing.longestPause);
    const snapshot = await reader.read().catch((error: unknown) => {
      if (!(error instanceof Outage) || Date.now() - readAt >= timing.outage) throw error;
    });
    if (!snapshot) continue;
    if (needsImplementer(snapshot)) return;
    const { pull, checks, conversation, awaitedReviewers } = snapshot;
    if (!pull.draft) await forge.startDraftGuard(pull.number);
    if (conversation)
      for (const reviewer of awaitedReviewers) await reviewRequests.request(reviewer, pull, conversation);

    readAt = Date.now();
    const waits = waitsOf(snapshot);
    const summary = JSON.stringify([pull.draft, waits, checks.length]);
    if (summary !== lastSummary) {
      [lastSummary, changedAt] = [summary, readAt];
      journal.activity(waits.join(' ') || 'All is green. Seeing that it stays so.');
    }
    const isGreen = waits.length === 0;
    const staysGreen = isGreen && (!expectsReports || readAt - changedAt >= timing.steady);
    if ((staysGreen && !pull.draft) || readAt - began >= limit + (isGreen ? OVERTIME_MS : 0)) return;

    if (pull.draft && (staysGreen || ciSkipsDrafts(snapshot, readAt - changedAt, timing))) {
      await forge.startDraftGuard(pull.number);
      await pulls.setDraft(pull, false);
    }
    if (isGreen) pause = Math.min(pause, timing.steady / 3);
  }
}
