import { spentUsd } from '../record/cost';
import type { EventOf, RunEvent } from '../record/events';
import { latestProof } from '../view/latest';
import { caveatOf } from '../view/proof';
import { declarationOf, positionOf, workflowOf } from '../workflows';
import type { GateName, StageDeclaration, StageGateName } from '../workflows/stages';
import type { RunRole } from '../workflows/names';
import type { RunState, Turn } from '../record/state';
import { describeFinding, type Asks, type Finding } from '../record/verdict';

export type Step =
  | { do: 'ask'; role: RunRole; attempt: number }
  | { do: 'approve'; files: string[] }
  | { do: 'commit' }
  | { do: 'push' }
  | { do: 'judge'; gate: StageGateName }
  | { do: 'publish' }
  | { do: 'log'; event: RunEvent };

const log = (event: RunEvent): Step => ({ do: 'log', event });
const stop = (fields: Omit<EventOf<'stopped'>, 'type'>): Step => log({ type: 'stopped', ...fields });

/** The next step of a run that is `running`. Pure: it knows only the log, and whether the forge is hosted. */
export function decide(state: RunState, isForgeHosted = false): Step {
  const { started } = state;
  const stage = declarationOf(state, state.stage);
  if (!stage) return stop({ status: 'clear', reason: clearReasonOf(state) });
  if (state.granted) return { do: 'approve', files: state.granted };
  if (stage.name === 'publish') return { do: 'publish' };
  if (started.until && !state.pastUntil && positionOf(state, stage.name) > positionOf(state, started.until)) {
    return stop({ status: 'clear', reason: 'The spec cleared its gates.' });
  }

  const role = stage.role === 'document' && !started.docs ? undefined : stage.role;
  const turn = role && state.standing[role];
  if (role && !turn && !state.kept.includes(role)) return ask(state, role);
  const next = turn && stepForAnswer(state, stage, turn);
  if (next) return next;

  if (!state.judging)
    return stage.commits ? { do: 'commit' } : log({ type: 'judging', stage: stage.name, work: state.work });
  if (turn?.answer.kind === 'escalate')
    return stepForGates(state, stage, stage.escalationRounds ?? []) ?? escalate(turn.answer);
  const step = stepForGates(state, stage, stage.rounds) ?? log({ type: 'cleared', stage: stage.name });
  const needsPush = step.do === 'judge' && step.gate === stage.pushesBefore && isForgeHosted;
  return needsPush && !state.isPushedForJudging ? { do: 'push' } : step;
}

/** Lines that no test holds do not block, but a proof with such lines is not simply clear. */
function clearReasonOf(state: RunState): string {
  const proof = latestProof(state);
  const caveat = proof && caveatOf(proof);
  return caveat ? `No gate blocks, but ${caveat}.` : (workflowOf(state).reportOnly?.clearReason ?? '');
}

function escalate({ reason, options }: { reason: string; options: string[] }): Step {
  return stop({ status: 'escalated', reason, options });
}

function ask(state: RunState, role: RunRole): Step {
  const { spent, allowed } = state.attempts[role];
  if (spentUsd(state.turns) >= state.usd) {
    return stop({
      status: 'blocked',
      gate: 'budget',
      reason: `The run has spent its budget of $${state.usd} (\`budget.usd\`).`,
    });
  }
  if (spent >= allowed)
    return stop({ status: 'blocked', gate: 'budget', reason: `The ${role} role has no attempts left (\`attempts\`).` });
  return { do: 'ask', role, attempt: spent + 1 };
}

/** Where an answer goes when it is not work to be judged. */
function stepForAnswer(state: RunState, stage: StageDeclaration, { role, answer }: Turn): Step | undefined {
  switch (answer.kind) {
    case 'work':
    case 'review':
      return undefined;
    case 'escalate':
      return stage.escalationRounds ? undefined : escalate(answer);
    case 'blocked':
      return stop({ status: 'blocked', gate: role === 'verify' ? 'evidence' : 'runtime', reason: answer.reason });
    case 'outage':
      return stop({ status: 'waiting', gate: 'runtime', reason: answer.reason });
    case 'over-budget':
      return stop({ status: 'blocked', gate: 'budget', reason: answer.reason });
    case 'unusable':
      return sendBack(state, role, 'runtime', [{ message: answer.reason }]);
    case 'unbuilt':
      return sendBack(state, role, 'static', [{ message: answer.reason }]);
    case 'dispute':
      return sendBack(state, 'verify', 'evidence', [{ message: `The implementer disputes a check: ${answer.reason}` }]);
    case 'rescope': {
      const message = `The implementer found the spec wrong: ${answer.reason}`;
      const again = state.sentBack.some((back) => back.stage === stage.name && back.to === 'scope');
      if (again)
        return stop({ status: 'blocked', gate: 'spec', reason: `${message}\nA run goes back to scope only once.` });
      return sendBack(state, 'scope', 'spec', [{ message }]);
    }
  }
}

/** The next gate to run, or where a failure goes. Undefined once all are clear. */
function stepForGates(state: RunState, stage: StageDeclaration, rounds: StageDeclaration['rounds']): Step | undefined {
  const verdicts = state.stages[stage.name]?.gates ?? [];
  const unclear = verdicts.flatMap(({ gate, verdict }) => (verdict.outcome === 'failed' ? { gate, ...verdict } : []));
  const failures = unclear.filter(({ asks }) => !asks);
  const [first] = failures;
  for (const round of rounds) {
    const gate = round.find((name) => !verdicts.some((given) => given.gate === name));
    if (gate) return { do: 'judge', gate };
    if (!first || !round.some((name) => name === first.gate)) continue;

    const mender = menderOf(state, stage, first);
    if (mender === 'person') {
      const reason = listFindings(failures.flatMap(({ findings }) => findings));
      return stop({ status: 'blocked', gate: first.gate, reason });
    }
    const theirs = failures.filter((failure) => menderOf(state, stage, failure) === mender);
    return sendBack(
      state,
      mender,
      first.gate,
      theirs.flatMap(({ findings }) => findings),
    );
  }
  const [asking] = unclear;
  return asking?.asks && stepForEdit(state, asking, asking.asks);
}

/** A person is asked only once every other gate of the stage is clear. */
function stepForEdit({ started, approved }: RunState, { gate, findings }: Failure, asks: Asks): Step {
  const files = findings.map(describeFinding).join('\n');
  if (approved && asks.files.length === 0) return stop({ status: 'blocked', gate, reason: files });
  if (started.allowEdits) return { do: 'approve', files: asks.files };
  const opening = approved ? 'The edit needs more than was approved.' : 'The work must change existing code.';
  return stop({ status: 'escalated', gate, reason: `${opening}\n${files}`, options: asks.options, asks });
}

type Failure = { gate: GateName; findings: Finding[]; mendedBy?: RunRole };

function menderOf(state: RunState, stage: StageDeclaration, { gate, findings, mendedBy }: Failure): RunRole | 'person' {
  if (stage.mendedBy === 'person') return 'person';
  // An agent would mend a person's commit on the pull request by undoing it. Only a person can admit it, or take it back.
  const changedByPeople = (stage.name !== 'scope' && state.started.revision?.theirs) || [];
  if (gate === 'additive' && findings.some(({ file = '' }) => changedByPeople.includes(file))) return 'person';
  return mendedBy ?? (stage.mendedBy === 'author' ? 'implement' : stage.mendedBy);
}

function sendBack(state: RunState, to: RunRole, gate: GateName, findings: Finding[]): Step {
  const { spent, allowed } = state.attempts[to];
  if (spent >= allowed) return stop({ status: 'blocked', gate, reason: listFindings(findings) });
  return log({ type: 'sent-back', stage: state.stage, to, gate, findings });
}

function listFindings(findings: Finding[]): string {
  const shown = findings.slice(0, 10).map(describeFinding);
  return [...shown, ...(findings.length > shown.length ? [`…and ${findings.length - shown.length} more.`] : [])].join(
    '\n',
  );
}
