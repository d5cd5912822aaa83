import type { Gate } from '../engine/gate';
import type { Run } from '../engine/run';
import { treeOf } from '../engine/subject';
import { declarationOf } from '../workflows';
import { evidenceGate } from './checks/evidence';
import { reproductionGate } from './reproduction';
import { weakeningOf } from './weakening';
import { namedTestsEvidence } from './tests/named/evidence';
import { withChecks } from './tests/named/items';
import { reuseClearVerdict } from './reuse-verdict';
import { withSpec } from './with-spec';

export default withSpec((subject, run, turn) =>
  declarationOf(run.state, run.state.stage)?.reproduces
    ? reproductionGate(subject)
    : reuseClearVerdict('evidence', gateFor(run))(subject, run, turn),
);

function gateFor({ state, ports }: Run): Gate {
  return async (subject) => {
    const findings = state.reproduced ? await weakeningOf(subject, treeOf(ports, state.reproduced)) : [];
    if (findings.length > 0) return { outcome: 'failed', findings, mendedBy: 'implement' };
    return withChecks(subject, await namedTestsEvidence(subject), () => evidenceGate(subject));
  };
}
