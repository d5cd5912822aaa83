import { readDirective } from '../answers/directive';
import { readReview } from '../answers/review';
import { NO_ANSWER, type ReadTurn } from './stage';

export const readReviewTurn: ReadTurn = (_run, text) => {
  if (text === '') return { answer: NO_ANSWER };
  const review = readReview(text);
  // A reviewer that says beside its verdict that it could not review has approved nothing.
  const beside = review.kind === 'review' ? text.replace(/\{\s*"[^]*\}/, '\n') : text;
  const asksForChanges = review.kind === 'review' && review.review.verdict === 'changes';
  const directive = asksForChanges ? undefined : readDirective(beside, ['escalate', 'blocked']);
  return { answer: directive ?? review };
};
