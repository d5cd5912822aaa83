import { positionOf, stagesOf } from '../workflows';
import type { Stage } from '../workflows/names';
import type { EventOf } from './events';
import type { RunState } from './state';

/** Goes back to a stage, if the run is past it. A review belongs to one commit, so it is always dropped. */
export function rewind(state: RunState, to: Stage): void {
  if (positionOf(state, to) < positionOf(state, state.stage)) state.stage = to;
  for (const stage of stagesOf(state).slice(positionOf(state, state.stage))) {
    const known = state.stages[stage];
    if (known) known.cleared = false;
  }
  state.judging = false;
  delete state.standing.review;
  delete state.retry.review;
}

/** Goes back to the scoper, and drops every role's answer. */
export function startOver(state: RunState): void {
  rewind(state, 'scope');
  state.standing = {};
  // In a revision, the implementer must still get the pull request's comments if it has had no turn yet.
  const commentsUnread = state.started.revision && !state.turns.some(({ role }) => role === 'implement');
  state.retry = commentsUnread ? { implement: state.retry.implement } : {};
  state.kept = [];
  state.frozen = undefined;
}

export function applySentBack(state: RunState, event: EventOf<'sent-back'>): void {
  // An agent that failed outright has yet to deal with what it was last sent back for.
  const unanswered = event.gate === 'runtime' ? (state.retry[event.to]?.findings ?? []) : [];
  state.sentBack.push(event);
  if (event.to === 'scope') startOver(state);
  else rewind(state, event.to);
  if (event.to === 'implement') freezeChecks(state);
  if (event.to === 'verify') closeDispute(state);
  delete state.standing[event.to];
  state.kept = state.kept.filter((role) => role !== event.to);
  state.retry[event.to] = { ...event, findings: [...unanswered, ...event.findings] };
}

/** Notes the checks that the implementer must pass, so that a later rewrite of them can be shown. */
function freezeChecks(state: RunState): void {
  if (state.standing.verify || state.kept.includes('verify')) state.frozen ??= state.work;
}

/** Once its dispute has gone to the verifier, the implementer's turn counts as ordinary work. */
function closeDispute({ standing }: RunState): void {
  if (standing.implement?.answer.kind === 'dispute')
    standing.implement = { ...standing.implement, answer: { kind: 'work' } };
}
