// How a reviewing app says that it has reviewed a commit, or that it will not.
import type { Comment } from './port';

/** Codex's comment when it finds nothing: "**Reviewed commit:** `0123456789`". */
const REVIEWED_COMMIT = /reviewed commit\W+([0-9a-f]{7,})/i;
/** Starts the one comment that Codex edits as its reviews go on. */
const SUMMARY_MARK = '<!-- codex-pull-request-review-summary -->';
/** A row of that comment: "| 📝 **Code Review** | ✅ **Completed** | `0123456` | Manual request |". */
const SUMMARY_ROW = /^\|([^|\n]*)\|([^|\n]*)\|\s*`([0-9a-f]{7,})`\s*\|/gm;

/** How the apps' replies begin when they will not review. */
const REFUSALS = [
  'You have reached your Codex usage limits',
  'Codex usage limits have been reached',
  'To use Codex here',
  'This workspace is deactivated',
  'Codex Review: Something went wrong',
  'Copilot was unable to review',
  'Copilot encountered an error',
];

/** The rows of Codex's summary that are about this commit. */
function summaryRows({ kind, body }: Comment, commit: string): { isCodeReview: boolean; status: string }[] {
  if (kind !== 'comment' || !body.trimStart().startsWith(SUMMARY_MARK)) return [];
  return [...body.matchAll(SUMMARY_ROW)].flatMap(([, review = '', status = '', hash = '']) =>
    commit.startsWith(hash) ? { isCodeReview: review.includes('Code Review'), status } : [],
  );
}

/** The app's own words, if this says that it will not review the commit. */
export function refusalIn(comment: Comment, commit: string): string | undefined {
  if (summaryRows(comment, commit).some(({ isCodeReview, status }) => isCodeReview && status.includes('Failed')))
    return 'Its summary shows the code review as failed.';
  const text = comment.body.trim();
  return comment.kind !== 'line' && REFUSALS.some((start) => text.startsWith(start)) ? text : undefined;
}

/** `comments` are all by one app. */
export function hasReviewed(comments: Comment[], commit: string): boolean {
  const rows = comments.flatMap((comment) => summaryRows(comment, commit));
  // Its security review has a row of its own, and may bring findings after the code review has ended.
  if (rows.some(({ status }) => status.includes('Running'))) return false;
  if (rows.some(({ isCodeReview, status }) => isCodeReview && status.includes('Completed'))) return true;
  return comments.some((comment) => {
    if (comment.kind === 'line' || refusalIn(comment, commit)) return false;
    if (comment.kind === 'review') return comment.commit === commit;
    const hash = REVIEWED_COMMIT.exec(comment.body)?.[1];
    return hash !== undefined && commit.startsWith(hash);
  });
}
