import { readDirective } from '../answers/directive';
import { readReview } from '../answers/review';
import { NO_ANSWER, type Take } from './stage';

export const takeReview: Take = (_run, text, trespass) => {
  if (text === '') return { answer: NO_ANSWER, trespass };
  const review = readReview(text);
  const directive = review.kind === 'review' ? undefined : readDirective(text, ['escalate', 'blocked']);
  return { answer: directive ?? review, trespass };
};
