import { setTimeout as sleep } from 'node:timers/promises';
import type { Verdict } from '../record/verdict';
import type { Subject } from '../engine/gate';
import { messageOf } from '../model/errors';
import { Halt, wait, waitOnForge } from '../engine/hosted/halt';
import { watch, type Sight } from '../engine/hosted/look';
import { offer } from '../engine/hosted/offer';
import type { HostedForge, Pulls } from '../engine/hosted/port';
import { Outage } from '../engine/outage';
import { requestOf, type Run } from '../engine/run';
import { commandName } from '../system/command-names';

/** In milliseconds. A short `budget.ci_seconds` shortens them all. */
function pace(limit: number): Record<'start' | 'settle' | 'outage' | 'longestPause', number> {
  return {
    /** How long CI gets to start on a draft, before it is taken to wait for a ready pull request. */
    start: Math.min(120_000, limit / 4),
    /** Checks are reported one by one, and marking a pull request ready starts more. Green must last this long. */
    settle: Math.min(10_000, limit / 60),
    outage: Math.min(30_000, limit / 20),
    longestPause: Math.min(30_000, limit / 60),
  };
}

export default function ciGate(_subject: Subject, run: Run): Verdict | Promise<Verdict> {
  const { forge } = run.ports;
  if (!('pulls' in forge)) return { outcome: 'not-applicable', cause: 'no-ci' };
  // Whatever goes wrong on the way to the forge says nothing about the work, so no agent is sent back for it.
  return pushAndWait(run, forge).catch((error: unknown) =>
    waitOnForge(error instanceof Halt ? error : new Outage(messageOf(error))),
  );
}

/** Pushes the commit, and waits until the forge agrees that it is fit for a person. Only then is it left ready. */
async function pushAndWait(run: Run, forge: HostedForge): Promise<Verdict> {
  const { number } = await offer(run, forge);
  const pulls = await forge.pulls();
  const verdict = await awaitGreen(run, pulls, watch(run, pulls, await forge.remote(), number)).catch(
    async (error: unknown) => {
      // It may have been marked ready only to wake CI. A forge that is gone must not hide why the gate stopped.
      await forge.backToDraft(number).catch(() => undefined);
      throw error;
    },
  );
  if (verdict.outcome === 'failed') await forge.backToDraft(number);
  return verdict;
}

async function awaitGreen(run: Run, pulls: Pulls, look: () => Promise<Sight>): Promise<Verdict> {
  const seconds = run.config.budget.ci_seconds;
  const [began, { start, settle, outage, longestPause }] = [Date.now(), pace(seconds * 1000)];
  let [seenAt, changedAt, last] = [began, began, ''];

  for (
    let pause = 250;
    ;
    await sleep((pause = Math.min(pause * 1.5, longestPause)), undefined, { signal: run.signal })
  ) {
    const sight = await look().catch((error: unknown) => {
      if (!(error instanceof Outage) || Date.now() - seenAt >= outage) throw error;
    });
    if (!sight) continue;
    const { pull, checks, findings, underWay, idle, unreviewed } = sight;
    if (findings.length > 0) return { outcome: 'failed', mendedBy: 'implement', findings };

    seenAt = Date.now();
    const waits = [...underWay, ...idle, ...unreviewed];
    const summary = JSON.stringify([pull.draft, waits, checks.length]);
    if (summary !== last) {
      [last, changedAt] = [summary, seenAt];
      run.journal.activity(waits.join(' ') || 'All is green. Seeing that it stays so.');
    }
    const isSettled = !run.config.forge.ci || seenAt - changedAt >= settle;
    if (waits.length === 0 && isSettled && !pull.draft) return cleared(run, sight);
    // What is green when time runs out still gets its moment to settle.
    if (seenAt - began >= seconds * 1000 + (waits.length === 0 ? 60_000 : 0)) {
      const anew =
        idle.length + unreviewed.length > 0
          ? [`If you change \`forge\` in the config, go on with ${commandName('revise', requestOf(run))}.`]
          : [];
      throw wait(
        [`After ${seconds} s (\`budget.ci_seconds\`), the pull request is not ready.`, ...waits, ...anew].join('\n'),
      );
    }

    const isSkipped = checks.some(({ state }) => state === 'skipped');
    // A reviewer is asked outright, so only CI is a reason to be ready early.
    const wontStart = idle.length > 0 && underWay.length === 0 && (isSkipped ? isSettled : seenAt - changedAt >= start);
    if (pull.draft && (waits.length === 0 ? isSettled : wontStart)) await pulls.setDraft(pull, false);
    if (waits.length === 0) pause = Math.min(pause, settle / 4);
  }
}

function cleared({ config, state }: Run, { checks }: Sight): Verdict {
  const { ci, hosted_reviewers: apps } = config.forge;
  if (!ci && apps.length === 0) return { outcome: 'not-applicable', cause: 'ci-off' };
  const named = (wanted: string): string =>
    checks.flatMap((check) => (check.state === wanted ? check.name : [])).join(', ');
  const facts = [
    ci ? `CI passed (${named('passed')})` : 'the config says that there is no CI',
    ...apps.map(({ login }) => `${login} reviewed it, with no finding left open`),
    `git finds no conflict with ${state.started.base.ref}`,
  ];
  return {
    outcome: 'clear',
    evidence: `At ${state.work.slice(0, 12)}: ${facts.join('; ')}.`,
    disclosures: named('skipped')
      ? [`These checks were skipped, as \`forge.may_skip\` allows: ${named('skipped')}.`]
      : [],
  };
}
