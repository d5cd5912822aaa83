import { RUN_ROLES, type RunRole } from '../workflows/names';
import type { EventOf } from './events';
import { rewind, startOver } from './sent-back';
import type { RunState, Turn } from './state';

type Resumed = EventOf<'resumed'>;
type Stopped = EventOf<'stopped'>;

/** Folds a `resumed` event into the state: decides which work still counts, and where the run goes on. */
export function applyResumed(state: RunState, event: Resumed): void {
  const { stop } = state;
  const { process, work, usd } = event;
  Object.assign(state, { process, work, usd, status: 'running', stop: undefined });
  state.pastUntil ||= stop?.status === 'clear';
  state.waived.push(...event.waive);
  state.byHand.push(...event.byHand);
  // What the forge said before the stop may no longer hold.
  state.isPushedForJudging = false;
  if (state.stage === 'publish' && state.pull) Object.assign(state, { stage: 'review', judging: false });

  state.granted = event.approve ?? state.granted;

  // A spec that waits for an approval is whole, so its scoper has nothing more to do.
  const isForScoper = event.answer !== undefined || (stop?.status === 'escalated' && !stop.asks);
  if (isForScoper) takeDecisionToScoper(state, event, stop);
  // A run whose process died has no stop. It repeats only the step that was under way.
  else if (stop) judgeAgain(state, event, stop);
}

/** A person's decision starts the run again at scope, with fresh attempts for every role. */
function takeDecisionToScoper(state: RunState, { answer, waive }: Resumed, stop: Stopped | undefined): void {
  const options = (stop?.options ?? []).map((option, index) => `${index + 1}. ${option}`);
  state.decisions.push({
    question: [stop?.reason ?? '', ...options].join('\n'),
    answer: answer ?? `Waived: ${waive.join(', ')}.`,
  });
  startOver(state);
  for (const attempts of Object.values(state.attempts)) attempts.allowed = attempts.spent + state.started.attempts;
}

/** Work that exists is judged again, and not paid for again. A role that left none is asked once more. */
function judgeAgain(state: RunState, { byHand }: Resumed, stop: Stopped): void {
  const turns = RUN_ROLES.map((role) => [role, turnToKeep(state, role, byHand)] as const);
  if (byHand.length > 0) rewind(state, 'scope');
  state.judging = false;
  for (const [role, turn] of turns) {
    if (turn) {
      state.standing[role] = turn;
      continue;
    }
    delete state.standing[role];
    const attempts = state.attempts[role];
    if (stop.status === 'blocked') attempts.allowed = Math.max(attempts.allowed, attempts.spent + 1);
  }
}

/** The role's turn that counts after the resume, or undefined if the role must be asked again. */
function turnToKeep(state: RunState, role: RunRole, byHand: string[]): Turn | undefined {
  const turn = state.standing[role];
  if (role === 'review') {
    const isValid = byHand.length === 0 && turn?.answer.kind === 'review' && turn.trespass.length === 0;
    return isValid ? turn : undefined;
  }
  if (!wasDoneByHand(role, byHand, state.started.request.id))
    return turn?.answer.kind === 'work' ? asWork(turn) : undefined;
  // The budget may have run out between sending a role back and asking it.
  const wasSentBack = role === state.stage && state.retry[role] !== undefined;
  const last = turn ?? (wasSentBack ? state.turns.findLast((each) => each.role === role) : undefined);
  return last && asWork(last);
}

/** The files that the role was not allowed to change have been dropped, so they no longer count against it. */
const asWork = (turn: Turn): Turn => ({ ...turn, answer: { kind: 'work' }, trespass: [] });

/** Whether a person has done this role's work, which asking it again would overwrite. */
function wasDoneByHand(role: RunRole, byHand: string[], request: string): boolean {
  const pages = byHand.filter((path) => `/${path}`.endsWith(`/${request}.md`));
  if (role === 'scope') return pages.some((path) => path.startsWith('.lineclear/specs/'));
  if (role === 'document') return pages.some((path) => !/^\.lineclear\/(specs|requests)\//.test(path));
  return byHand.length > 0;
}
