import { needOf } from '../../../server/src/view/need';
import type { RunState } from '../../../server/src/record/state';
import type { Finding } from '../../../server/src/record/verdict';

export interface LineComment extends Finding {
  author: string;
  label: string;
}

/** What the reviewer, or the gate that blocked the run, said of the work as it stands. */
export function lineCommentsOf(state: RunState): LineComment[] {
  const turn = state.standing.review;
  const reviewed = (turn?.answer.kind === 'review' ? turn.answer.review.findings : []).map((finding) => ({
    ...finding,
    author: `Review by ${turn?.agent.vendor}`,
    label: finding.severity,
  }));
  const gate = state.stop?.gate;
  const blocking = gate === 'review' ? [] : (needOf(state)?.findings ?? []);
  return [...reviewed, ...blocking.map((finding) => ({ ...finding, author: `The ${gate} gate`, label: 'blocking' }))];
}
