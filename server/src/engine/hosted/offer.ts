import { RECORD_FILES } from '../../record/files';
import { inline } from '../report/markdown';
import { pullRequestText } from '../report/pull-request';
import { branchFor, requestOf, type Run } from '../run';
import { Conversation, isUser, loginOf } from './conversation';
import { moved, refuseClosed } from './halt';
import { outcomesOf } from './outcomes';
import type { HostedForge, Pull, Pulls } from './port';
import { bodyOf, defuse, marked, titleOf } from './text';

/** Writes the report into the record, and gives it as a forge takes it. */
export async function saveReport(run: Run): Promise<string> {
  await run.journal.save(RECORD_FILES.pullRequest, await pullRequestText(run));
  // The one live reference is the board's own link. No word before it closes the issue.
  const url = run.pinned.request?.url;
  const link = url === undefined ? '' : `Asked for in <${new URL(url).href}>.\n\n`;
  return link + bodyOf(await run.journal.read(RECORD_FILES.pullRequest));
}

/** Pushes the proved and reviewed commit to a draft pull request. Safe to repeat, wherever a crash cut it short. */
export async function offer(run: Run, forge: HostedForge): Promise<Pull> {
  const { state, journal } = run;
  const [pulls, remote, branch] = [await forge.pulls(), await forge.remote(), branchFor(requestOf(run))];
  const isOffered = state.offered.length > 0;
  let pull = state.pull ? await pulls.read(state.pull.number) : isOffered ? await pulls.find(branch) : undefined;
  if (pull) refuseClosed(pull);

  const [tip] = await remote.tips(branch);
  if (tip !== state.work) {
    if (pull && !pull.draft) await pulls.setDraft(pull, true);
    if (tip !== undefined && tip !== state.pushed && !state.offered.includes(tip)) throw moved(run, tip);
    await journal.log({ type: 'pushing', commit: state.work });
    await remote.push(branch, state.work);
  }

  const body = await saveReport(run);
  if (pull) await pulls.describe(pull, body);
  const title = titleOf(state.started.request.title);
  pull ??= await pulls.openDraft({ branch, base: state.started.base.ref, title, body });
  await journal.log({ type: 'pushed', branch, commit: state.work, pull: { number: pull.number, url: pull.url } });
  if (state.remarks.length > 0 || run.config.forge.hosted_reviewers.length > 0) await converse(run, pulls, pull);
  return pull;
}

/** Says on each thread what became of it. */
async function converse(run: Run, pulls: Pulls, pull: Pull): Promise<void> {
  const open = (await Conversation.read(pulls, pull, run.config.forge)).open();
  for (const { remark, result } of await outcomesOf(run)) {
    const comment = open.find(({ id }) => id === remark.id);
    if (!comment || result === undefined) continue;
    const quote = comment.reply ? '' : `> ${inline(remark.message.slice(0, 200))}\n\n`;
    const text = marked(defuse(quote + inline(result)), `answers ${remark.id}`);
    await (comment.reply ? comment.reply(text) : pulls.comment(pull, text));
  }
}

/** Hosted reviewers pass over drafts, so each is asked, once for each commit. */
export async function askApp(
  { login, ask }: Run['config']['forge']['hosted_reviewers'][number],
  { pulls, pull, conversation }: { pulls: Pulls; pull: Pull; conversation: Conversation },
): Promise<void> {
  const purpose = `asks ${loginOf(login)} ${pull.head}`;
  if (ask === undefined) await pulls.requestReview(pull, loginOf(login));
  else if (!conversation.has(purpose)) await pulls.comment(pull, marked(ask, purpose));
}

/** Neither service lets a pull request's author be its reviewer, and the token is often that person's own. */
export async function askPerson(run: Run, pulls: Pulls, pull: Pull, reviewer: string): Promise<void> {
  if (!isUser(pull.author, reviewer)) return pulls.requestReview(pull, loginOf(reviewer));
  const purpose = `ready ${run.state.work}`;
  if ((await Conversation.read(pulls, pull, run.config.forge)).has(purpose)) return;
  const text = `@${pull.author}, ${run.state.work.slice(0, 12)} is proved and ready for your review.`;
  await pulls.comment(pull, marked(text, purpose));
}
