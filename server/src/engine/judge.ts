import { messageOf } from '../model/errors';
import { checksFolder, draftPath, specPath } from '../model/layout';
import type { GateName } from '../workflows/stages';
import { RUN_ROLES, type RunRole } from '../workflows/names';
import { describeFinding, failed, type Verdict } from '../record/verdict';
import { isDiskFull } from './disk';
import { JUDGES } from '../gates';
import { ciGate } from '../gates/ci.gate';
import { trespassVerdict } from './forbidden-changes';
import { waitOnForge } from './hosted/halt';
import { requestOf, subjectOf, type Run } from './run';
import { SetupOutage } from './setup-outage';
import { SiteUnavailable } from './site';

/** One gate's verdict on the work as it stands. A gate that cannot give one has failed. */
export async function judge(run: Run, gate: GateName): Promise<Verdict> {
  // A forge that is down has not judged the work, and no attempt is spent on it.
  if (gate === 'ci' && 'pulls' in run.ports.forge) return ciGate(run, run.ports.forge).catch(waitOnForge);
  const role = RUN_ROLES.find((name) => name === run.state.stage);
  const turn = role && run.state.standing[role];
  let verdict: Verdict;
  try {
    verdict = (turn && trespassVerdict(turn, gate)) ?? (await JUDGES[gate](run, await subjectOf(run), turn));
  } catch (error) {
    if (run.signal.aborted || isDiskFull(error) || error instanceof SetupOutage) throw error;
    if (error instanceof SiteUnavailable && gate !== 'preflight') throw error;
    verdict = failed([{ message: messageOf(error) }]);
  }
  if (verdict.outcome === 'clear' && run.ports.site) {
    verdict = { ...verdict, disclosures: [...(verdict.disclosures ?? []), ...run.ports.site.disclose()] };
  }
  if (verdict.outcome !== 'failed' || run.state.stage !== 'prove') return verdict;
  return {
    ...verdict,
    mendedBy: verdict.mendedBy ?? authorOf(run, gate, verdict.findings.map(describeFinding).join('\n')),
  };
}

/** The code cleared its own stage, so a failure at `prove` that names a later role's file is that role's. */
function authorOf(run: Run, gate: GateName, findings: string): RunRole {
  const draft = draftPath(run.config, requestOf(run));
  if (gate === 'delivery' || (draft !== undefined && findings.includes(draft))) return 'document';
  if (gate === 'evidence' || gate === 'real-path' || findings.includes(checksFolder(requestOf(run)))) return 'verify';
  return ['spec', 'receipts', 'citations'].includes(gate) || findings.includes(specPath(requestOf(run)))
    ? 'scope'
    : 'implement';
}
