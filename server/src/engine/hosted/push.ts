import { headOf } from '../../record/state';
import { RECORD_FILES } from '../../record/files';
import { inline } from '../report/markdown';
import { pullRequestText } from '../report/pull-request';
import { saveProof } from '../report/proof-files';
import { titleOfWork } from '../report/title';
import { branchFor, requestOf, type Run } from '../run';
import { Conversation } from './conversation';
import { outcomesOf } from '../report/comment-outcomes';
import type { HostedForge, Pull, Pulls } from './port';
import { branchMoved, requireOpen } from './stop';
import { bodyOf, disableForgeTriggers, withPurposeMark, titleOf } from './text';
import { waitForCi } from './wait-for-ci';

/** Writes the report into the record, and gives it as the pull request's text. */
export async function saveReport(run: Run): Promise<string> {
  await run.journal.save(RECORD_FILES.pullRequest, await pullRequestText(run));
  // This link is the one reference that is not defused. "Asked for in" is no keyword that closes an issue.
  const url = run.pinned.request?.url;
  const link = url === undefined ? '' : `Asked for in <${new URL(url).href}>.\n\n`;
  return link + bodyOf(await run.journal.read(RECORD_FILES.pullRequest));
}

/** The engine's step before the `ci` gate. */
export async function pushAndWait(run: Run): Promise<void> {
  const { forge } = run.ports;
  if (!('pulls' in forge)) throw new Error('The run has no hosted forge.');
  await pushToDraft(run, forge);
  await waitForCi(run, forge);
}

/** After a failed gate or a stop. The pull request may have been marked ready only so that CI would start. */
export async function returnToDraft({ state, ports: { forge } }: Run): Promise<void> {
  if (state.isPushedForJudging && state.pull && 'pulls' in forge) await forge.backToDraft(state.pull.number);
}

/** Pushes the proved and reviewed commit to a draft pull request. Safe to repeat, wherever a crash cut it short. */
async function pushToDraft(run: Run, forge: HostedForge): Promise<void> {
  const { state, journal } = run;
  const [pulls, remote, branch] = [await forge.pulls(), await forge.remote(), branchFor(requestOf(run))];
  const hasBegunPush = state.offered.length > 0;
  let pull = state.pull ? await pulls.read(state.pull.number) : hasBegunPush ? await pulls.find(branch) : undefined;
  if (pull) requireOpen(pull);

  await saveProof(run);
  const [tip] = await remote.tips(branch);
  if (tip !== headOf(state)) {
    if (pull && !pull.draft) await pulls.setDraft(pull, true);
    if (tip !== undefined && tip !== state.pushed && !state.offered.includes(tip)) throw branchMoved(run, tip);
    await journal.log({ type: 'pushing', commit: headOf(state) });
    await remote.push(branch, headOf(state));
  }

  const body = await saveReport(run);
  if (pull) await pulls.describe(pull, body);
  const title = titleOf(await titleOfWork(run));
  pull ??= await pulls.openDraft({ branch, base: state.started.base.ref, title, body });
  await journal.log({ type: 'pushed', branch, commit: headOf(state), pull: { number: pull.number, url: pull.url } });
  if (state.remarks.length > 0) await answerRemarks(run, pulls, pull);
}

/** Replies to each open comment that has been fixed or answered. */
async function answerRemarks(run: Run, pulls: Pulls, pull: Pull): Promise<void> {
  const open = (await Conversation.read(pulls, pull, run.config.forge)).open();
  for (const { remark, result } of await outcomesOf(run)) {
    const comment = open.find(({ id }) => id === remark.id);
    if (!comment || result === undefined) continue;
    const quote = comment.reply ? '' : `> ${inline(remark.message.slice(0, 200))}\n\n`;
    const text = withPurposeMark(disableForgeTriggers(quote + inline(result)), `answers ${remark.id}`);
    await (comment.reply ? comment.reply(text) : pulls.comment(pull, text));
  }
}
