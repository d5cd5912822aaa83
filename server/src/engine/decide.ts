import { spentUsd } from '../record/cost';
import type { EventOf, RunEvent } from '../record/events';
import { roundsOf, type GateName } from '../workflows/stages';
import { RUN_ROLES, type RunRole } from '../workflows/names';
import type { RunState, Turn } from '../record/state';
import { describeFinding, type Finding } from '../record/verdict';

export type Step =
  | { do: 'ask'; role: RunRole; attempt: number }
  | { do: 'commit' }
  | { do: 'judge'; gate: GateName }
  | { do: 'publish' }
  | { do: 'log'; event: RunEvent };

const ESCALATION_ROUNDS: GateName[][] = [['read-only'], ['receipts', 'citations']];

const log = (event: RunEvent): Step => ({ do: 'log', event });
const stop = (fields: Omit<EventOf<'stopped'>, 'type'>): Step => log({ type: 'stopped', ...fields });

/** The next step of a run that is `running`. Pure: all that it knows is in the log. */
export function decide(state: RunState): Step {
  const { stage, started } = state;
  if (started.job === 'prove' && stage !== 'prove')
    return stop({ status: 'clear', reason: 'Every gate that applies is clear.' });
  if (stage === 'publish') return { do: 'publish' };
  if (stage === 'implement' && started.until === 'scope' && !state.pastUntil) {
    return stop({ status: 'clear', reason: 'The spec cleared its gates.' });
  }

  const role = RUN_ROLES.find((name) => name === stage && (name !== 'document' || started.docs));
  const turn = role && state.standing[role];
  if (role && !turn && !state.kept.includes(role)) return ask(state, role);
  const diverted = turn && divert(state, turn);
  if (diverted) return diverted;

  if (!state.judging) {
    return stage === 'prove' && started.job === 'run'
      ? { do: 'commit' }
      : log({ type: 'judging', stage, work: state.work });
  }
  const escalation = turn?.answer.kind === 'escalate' ? turn.answer : undefined;
  const pending = judge(state, escalation ? ESCALATION_ROUNDS : roundsOf(stage), role);
  if (pending) return pending;
  if (escalation) return stop({ status: 'escalated', reason: escalation.reason, options: escalation.options });
  return log({ type: 'cleared', stage });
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
function divert(state: RunState, { role, answer }: Turn): Step | undefined {
  switch (answer.kind) {
    case 'work':
    case 'review':
      return undefined;
    case 'escalate':
      // The scoper's escalation makes claims about the code, so it is judged before a person reads it.
      return role === 'scope'
        ? undefined
        : stop({ status: 'escalated', reason: answer.reason, options: answer.options });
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
      const again = state.sentBack.some(({ stage, to }) => stage === 'implement' && to === 'scope');
      if (again)
        return stop({ status: 'blocked', gate: 'spec', reason: `${message}\nA run goes back to scope only once.` });
      return sendBack(state, 'scope', 'spec', [{ message }]);
    }
  }
}

/** The next gate, or where a failure goes; nothing once all are clear. */
function judge(state: RunState, rounds: GateName[][], role: RunRole | undefined): Step | undefined {
  const verdicts = state.stages[state.stage]?.gates ?? [];
  const failures = verdicts.flatMap(({ gate, verdict }) => (verdict.outcome === 'failed' ? { gate, ...verdict } : []));
  const [first] = failures;
  for (const round of rounds) {
    const gate = round.find((name) => !verdicts.some((given) => given.gate === name));
    if (gate) return { do: 'judge', gate };
    if (!first || !round.includes(first.gate)) continue;

    const mender = (failure: typeof first): RunRole => failure.mendedBy ?? role ?? 'implement';
    // An agent would mend a person's commit by undoing it. Only a person can admit it, or take it back.
    const theirs = (state.stage !== 'scope' && state.started.revision?.theirs) || [];
    const isTheirs = first.gate === 'additive' && first.findings.some(({ file = '' }) => theirs.includes(file));
    if (state.stage === 'preflight' || state.started.job === 'prove' || isTheirs) {
      return stop({ status: 'blocked', gate: first.gate, reason: list(failures.flatMap(({ findings }) => findings)) });
    }
    const findings = failures
      .filter((failure) => mender(failure) === mender(first))
      .flatMap((failure) => failure.findings);
    return sendBack(state, mender(first), first.gate, findings);
  }
  return undefined;
}

function sendBack(state: RunState, to: RunRole, gate: GateName, findings: Finding[]): Step {
  const { spent, allowed } = state.attempts[to];
  if (spent >= allowed) return stop({ status: 'blocked', gate, reason: list(findings) });
  return log({ type: 'sent-back', stage: state.stage, to, gate, findings });
}

function list(findings: Finding[]): string {
  const shown = findings.slice(0, 10).map(describeFinding);
  return [...shown, ...(findings.length > shown.length ? [`…and ${findings.length - shown.length} more.`] : [])].join(
    '\n',
  );
}
