import { declarationOf, positionOf, stagesOf } from '../workflows';
import { RUN_ROLES, STAGES, type Stage } from '../workflows/names';
import type { LoggedEvent } from './events';
import { applyResumed } from './resumed';
import { startOfRevision } from './revision';
import { applySentBack } from './sent-back';
import type { RunState } from './state';

/** Computes a run's state from its events. */
export function fold(events: readonly LoggedEvent[]): RunState {
  const [first, ...rest] = events;
  if (first?.type !== 'started') throw new Error('The record has no first event.');
  const attempts = Object.fromEntries(RUN_ROLES.map((role) => [role, { spent: 0, allowed: first.attempts }]));
  const state: RunState = {
    started: first,
    startedAt: first.at,
    updatedAt: first.at,
    length: 1,
    process: first.process,
    status: 'running',
    stage: stagesOf({ started: first })[0] ?? 'preflight',
    stages: {},
    judging: false,
    work: first.work,
    ...(first.head !== undefined && { forBranch: { work: first.work, head: first.head } }),
    turns: [],
    standing: {},
    attempts: attempts as RunState['attempts'],
    usd: first.usd,
    sentBack: [],
    retry: {},
    decisions: [],
    waived: [],
    byHand: [],
    pastUntil: false,
    offered: [],
    remarks: [],
    kept: [],
    ...(first.revision && startOfRevision(first.revision, first.work)),
  };
  for (const event of rest) apply(state, event);
  return state;
}

/** Folds one more event into the state, in place. */
export function apply(state: RunState, event: LoggedEvent): void {
  state.length++;
  state.updatedAt = event.at;
  switch (event.type) {
    case 'started':
    case 'asking':
      break;
    case 'attached':
      state.process = event.process;
      break;
    case 'answered':
      state.turns.push(event);
      state.standing[event.role] = event;
      state.work = event.work;
      if (event.answer.kind !== 'outage') state.attempts[event.role].spent = event.attempt;
      break;
    case 'judging':
      state.judging = true;
      state.isPushedForJudging = false;
      if (event.head !== undefined) state.forBranch = { work: event.work, head: event.head };
      state.work = event.work;
      state.stages[event.stage] = { cleared: false, gates: [] };
      break;
    case 'judged':
      state.stages[event.stage]?.gates.push({ gate: event.gate, verdict: event.verdict });
      break;
    case 'approved':
      Object.assign(state, { approved: event.files, granted: undefined, work: event.work, judging: false });
      break;
    case 'cleared':
      state.stages[event.stage] = { cleared: true, gates: state.stages[event.stage]?.gates ?? [] };
      if (event.stage === 'scope') Object.assign(state, { kind: event.kind, reproduced: undefined });
      if (declarationOf(state, event.stage)?.reproduces) {
        state.reproduced = state.work;
        state.frozen ??= state.work;
      }
      state.stage = stageAfter(state, event.stage);
      state.judging = false;
      break;
    case 'sent-back':
      applySentBack(state, event);
      break;
    case 'pushing':
      state.offered.push(event.commit);
      break;
    case 'pushed':
      Object.assign(state, { branch: event.branch, pushed: event.commit, pull: event.pull, isPushedForJudging: true });
      break;
    case 'remarked':
      state.remarks.push(...event.remarks.map((remark) => ({ remark, work: state.work })));
      break;
    case 'published':
      state.asked = event.asked;
      state.stages.publish = { cleared: true, gates: [] };
      state.status = 'pr_opened';
      state.branch = event.branch;
      break;
    case 'stopped':
      state.status = event.status;
      state.stop = event;
      break;
    case 'resumed':
      applyResumed(state, event);
  }
}

/** A workflow that ends early stands at the first stage that it leaves out, which `--json` prints. */
function stageAfter(state: RunState, stage: Stage): Stage {
  return stagesOf(state)[positionOf(state, stage) + 1] ?? STAGES[STAGES.indexOf(stage) + 1] ?? stage;
}
