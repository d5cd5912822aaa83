import { headOf } from '../../record/state';
import type { Config } from '../../model/config';
import { shorten } from '../report/markdown';
import type { Run } from '../run';
import { Conversation, isUser, loginOf } from './conversation';
import { refusalIn } from './hosted-review';
import type { Comment, Pull, Pulls } from './port';
import { waiting } from './stop';
import { withPurposeMark } from './text';

export type HostedReviewer = Config['forge']['hosted_reviewers'][number];

const changedAt = ({ at, editedAt }: Comment): number => Date.parse(editedAt || at);
const versionOf = (comment: Comment): string => `${comment.id} ${changedAt(comment)}`;

/** Asks each hosted reviewer to review a commit, since they pass over drafts. One that refused earlier is asked again. */
export class HostedReviewRequests {
  /** For each app that has been asked, the refusals that it had given before. */
  private readonly earlierRefusals = new Map<string, string[]>();

  constructor(
    private readonly pulls: Pulls,
    private readonly commit: string,
  ) {}

  /** Asks at the first call. Later calls stop the run if the app has refused since. */
  async request({ login, ask }: HostedReviewer, pull: Pull, conversation: Conversation): Promise<void> {
    const refusals = conversation.by(login).filter((comment) => refusalIn(comment, this.commit));
    const earlier = this.earlierRefusals.get(login);
    if (earlier) {
      const refusal = refusals.find((comment) => !earlier.includes(versionOf(comment)));
      if (!refusal) return;
      const words = shorten(refusalIn(refusal, this.commit) ?? '', 500);
      throw waiting(`${login} did not review ${this.commit.slice(0, 12)}. Resuming the run asks it again.\n${words}`);
    }

    const purpose = `asks ${loginOf(login)} ${this.commit}`;
    const asked = conversation.lastWrittenFor(purpose);
    if (ask === undefined) await this.pulls.requestReview(pull, loginOf(login));
    else if (!asked || refusals.some((refusal) => changedAt(refusal) >= Date.parse(asked.at)))
      await this.pulls.comment(pull, withPurposeMark(ask, purpose));
    this.earlierRefusals.set(login, refusals.map(versionOf));
  }
}

/** A pull request's author cannot be its reviewer, and the token is often that person's own. They are mentioned instead. */
export async function askPerson(run: Run, pulls: Pulls, pull: Pull, reviewer: string): Promise<void> {
  if (!isUser(pull.author, reviewer)) return pulls.requestReview(pull, loginOf(reviewer));
  const purpose = `ready ${headOf(run.state)}`;
  if ((await Conversation.read(pulls, pull, run.config.forge)).lastWrittenFor(purpose)) return;
  const text = `@${pull.author}, ${headOf(run.state).slice(0, 12)} is proved and ready for your review.`;
  await pulls.comment(pull, withPurposeMark(text, purpose));
}
