import { messageOf } from '../system/errors';
import { headOf } from '../record/state';
import { failed, type Verdict } from '../record/verdict';
import { buildsRequest, declarationOf } from '../workflows';
import type { StageGateName } from '../workflows/stages';
import { authorOf } from './author';
import { isDiskFull } from './disk';
import { forbiddenChangesVerdict } from './forbidden-changes';
import type { Subject } from './gate';
import { ForgeStop } from './hosted/stop';
import { SetupFailed } from './ports';
import { workForBranch } from './report/proof-files';
import { subjectOf, type Run } from './run';
import { SetupOutage } from './setup-outage';
import { SiteUnavailable } from './site';
import { subjectFor } from './subject';

/** One gate's verdict on the work as it stands. A gate that cannot give one has failed. */
export async function runGate(run: Run, gate: StageGateName): Promise<Verdict> {
  const stage = declarationOf(run.state, run.state.stage);
  const turn = stage?.role && run.state.standing[stage.role];
  const refused = turn && stage.mayChange?.enforcedBy === gate ? forbiddenChangesVerdict(turn) : undefined;
  let verdict: Verdict;
  try {
    verdict = refused ?? (await run.gates[gate](await subjectForGate(run, gate), run, turn));
  } catch (error) {
    if (stopsRun(run, gate, error)) throw error;
    verdict = failed([
      { message: messageOf(error), ...(error instanceof SetupFailed && { capture: error.capture.name }) },
    ]);
  }
  if (verdict.outcome === 'clear' && run.ports.site) {
    return { ...verdict, disclosures: [...(verdict.disclosures ?? []), ...run.ports.site.disclose()] };
  }
  if (verdict.outcome !== 'failed' || stage?.mendedBy !== 'author') return verdict;
  return { ...verdict, mendedBy: verdict.mendedBy ?? (await authorOf(run, gate, verdict.findings)) };
}

/** The project's own commands see the files that the branch will hold, as its CI does. */
async function subjectForGate(run: Run, gate: StageGateName): Promise<Subject> {
  const subject = await subjectOf(run);
  if (gate !== 'static' && gate !== 'tests') return subject;
  const { head, changes } = await subjectFor(
    run,
    buildsRequest(run.state) ? await workForBranch(run) : headOf(run.state),
  );
  return { ...subject, head, changes };
}

/** Errors that say nothing about the work. They stop the run with no verdict, and no attempt is spent. */
function stopsRun(run: Run, gate: StageGateName, error: unknown): boolean {
  if (error instanceof SiteUnavailable && gate !== 'preflight') return true;
  return run.signal.aborted || isDiskFull(error) || error instanceof SetupOutage || error instanceof ForgeStop;
}
