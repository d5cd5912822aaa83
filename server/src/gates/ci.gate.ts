import { headOf } from '../record/state';
import type { Subject } from '../engine/gate';
import { failuresOf } from '../engine/hosted/failures';
import type { HostedForge } from '../engine/hosted/port';
import { needsImplementer, PullRequestReader, waitsOf, type PullRequestSnapshot } from '../engine/hosted/snapshot';
import { waiting, waitOnForge } from '../engine/hosted/stop';
import { requestOf, type Run } from '../engine/run';
import { findingOf } from '../record/hosted';
import type { Finding, Verdict } from '../record/verdict';
import { commandName } from '../system/command-names';

/** Judges the pull request as it is now. It writes nothing to the forge: the engine has pushed, and waited for CI. */
export default function ciGate(_subject: Subject, run: Run): Verdict | Promise<Verdict> {
  const { forge } = run.ports;
  if (!('pulls' in forge)) return { outcome: 'not-applicable', cause: 'no-ci' };
  return judgePullRequest(run, forge).catch(waitOnForge);
}

async function judgePullRequest(run: Run, forge: HostedForge): Promise<Verdict> {
  const snapshot = await (await PullRequestReader.open(run, forge)).read();
  if (needsImplementer(snapshot)) {
    const findings = [...(await failuresOf(run, snapshot.failed)), ...(await recordObjections(run, snapshot))];
    return { outcome: 'failed', mendedBy: 'implement', findings };
  }
  if (snapshot.pull.draft || waitsOf(snapshot).length > 0) throw waiting(whyNotReady(run, snapshot));
  return clearVerdict(run, snapshot, (await forge.pulls()).disclosures(headOf(run.state)));
}

/** Puts new objections into the run's record, so that each can be answered on its thread later. */
async function recordObjections(run: Run, { conversation, objections }: PullRequestSnapshot): Promise<Finding[]> {
  const { state, ports, journal } = run;
  const remarks = objections.flatMap((comment) => conversation?.remarkOf(comment, ports.store.repository.prefix) ?? []);
  const fresh = remarks.filter(({ id }) => !state.remarks.some(({ remark }) => remark.id === id));
  if (fresh.length > 0) await journal.log({ type: 'remarked', remarks: fresh });
  return remarks.map(findingOf);
}

function whyNotReady(run: Run, snapshot: PullRequestSnapshot): string {
  const mayNeedConfig = snapshot.notStarted.length + snapshot.awaitedReviewers.length > 0;
  return [
    `After ${run.config.budget.ci_seconds} s (\`budget.ci_seconds\`), the pull request is not ready.`,
    ...waitsOf(snapshot),
    ...(mayNeedConfig
      ? [`If you change \`forge\` in the config, go on with ${commandName('revise', requestOf(run))}.`]
      : []),
  ].join('\n');
}

function clearVerdict({ config, state }: Run, { checks }: PullRequestSnapshot, disclosures: string[]): Verdict {
  const { ci, hosted_reviewers: reviewers } = config.forge;
  if (!ci && reviewers.length === 0) return { outcome: 'not-applicable', cause: 'ci-off' };
  const namesOf = (wanted: string): string =>
    checks.flatMap((check) => (check.state === wanted ? check.name : [])).join(', ');
  const facts = [
    ci ? `CI passed (${namesOf('passed')})` : 'the config says that there is no CI',
    ...reviewers.map(({ login }) => `${login} reviewed it, with no finding left open`),
    `git finds no conflict with ${state.started.base.ref}`,
  ];
  const skipped = namesOf('skipped');
  return {
    outcome: 'clear',
    evidence: `At ${headOf(state).slice(0, 12)}: ${facts.join('; ')}.`,
    disclosures: [
      ...(skipped ? [`These checks were skipped, as \`forge.may_skip\` allows: ${skipped}.`] : []),
      ...disclosures,
    ],
  };
}
