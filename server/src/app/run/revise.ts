import { isHosted, openForge } from '../../adapters/forges/connection';
import { reserveRunNumber, createRecord, readPinned } from '../../adapters/records';
import { reviseOnBoard } from '../board/runs';
import { notesToCarryOver } from '../../engine/report/agent-notes';
import { proofInPullRequest, proofInRecord, type ProofFile } from '../../engine/report/proof-files';
import { refuseInsideStage } from './find';
import { commitWithProof } from './kept-proof';
import { pinRun } from './pin';
import { secretsOf } from '../session';
import { Conversation } from '../../engine/hosted/conversation';
import type { Pull } from '../../engine/hosted/port';
import { branchFor } from '../../engine/run';
import { UserError } from '../../system/errors';
import { specPath } from '../../model/layout';
import { listRuns, type ReadableRun } from '../../record/runs';
import { headOf } from '../../record/state';
import { changesBetween } from '../../repo/changes';
import { commitTree } from '../../repo/commit-tree';
import { isAncestor, trialMerge } from '../../repo/merge';
import { openConfiguredProject } from './inputs';

/** More would not fit a prompt. */
const MOST_REMARKS = 50;

/** Starts a new run from an open pull request, which holds all that is needed: the spec, the checks and the code. */
export async function recordRevision(
  name: string,
): Promise<{ record: string } | { unchanged: ReadableRun; notices: string[] }> {
  refuseInsideStage('`revise`');
  const { project, repository, config } = await openConfiguredProject();
  if (!isHosted(config.forge))
    throw new UserError('`revise` takes up an open pull request, and the `local` forge has none. Set `forge.kind`.');
  const runs = (await listRuns(project)).filter((run): run is ReadableRun => run.state?.pull !== undefined);
  const id = runs.find(({ run }) => run === name)?.state.started.request.id ?? name.replace(/^#(?=\d+$)/, '');
  await reserveRunNumber(project, id);

  const { pulls, remote } = await openForge(config.forge, repository);
  const branch = branchFor(id);
  const pull = await pulls.find(branch);
  const [tip, baseTip] = pull ? await remote.tips(branch, pull.base) : [];
  if (!pull || !tip || !baseTip) throw new UserError(`No open pull request comes from the branch ${branch}.`);
  for (const wanted of [branch, pull.base]) await remote.fetch(wanted);
  const own = runs.filter(({ state }) => state.pull?.number === pull.number);
  const hasSpec = (await commitTree(repository, tip).read(specPath(id))) !== undefined;
  const proof = hasSpec ? [] : await proofOffBranch(id, pull, own);

  const secrets = await secretsOf(project, config);
  const conversation = await Conversation.read(pulls, pull, config.forge);
  const open = conversation.open();
  const remarks = open
    .slice(0, MOST_REMARKS)
    .map((comment) => conversation.remarkOf(comment, repository.prefix))
    .map((remark) => ({ ...remark, message: secrets.redact(remark.message) }));
  const { strangers } = conversation;
  const notices = strangers.length > 0 ? [`Comments by ${strangers.join(', ')} are left out: no write access.`] : [];
  if (open.length > remarks.length)
    notices.push(`The first ${MOST_REMARKS} of ${open.length} comments are taken up. Revise again for the rest.`);

  const [earlier] = own;
  const hasBase = await isAncestor(repository, baseTip, tip);
  const onBoard = await reviseOnBoard(project, config, id);
  // Only a run can bring a request to `pr_opened`, so a request that the board still waits for always gets one.
  const isSettled = hasBase && remarks.length === 0 && !onBoard?.claim;
  if (earlier?.state.status === 'pr_opened' && headOf(earlier.state) === tip && isSettled) {
    return { unchanged: earlier, notices };
  }
  const proved = own.flatMap(({ state }) => state.offered.at(-1) ?? []).at(0);
  if (tip !== proved && !pull.draft) await pulls.setDraft(pull, true);

  const { tree, conflicts } = await trialMerge(repository, tip, baseTip);
  const since = proved !== undefined && (await isAncestor(repository, proved, tip)) ? proved : baseTip;
  const revision = {
    pull: { number: pull.number, url: pull.url },
    tip,
    theirs: (await changesBetween(repository, since, tip)).map(({ path }) => path),
    conflicts,
    remarks,
    decisions: earlier?.state.decisions ?? [],
    waived: earlier?.state.waived ?? [],
    approved: earlier?.state.approved,
  };
  const before = earlier && { ...earlier, pinned: await readPinned(earlier.record) };
  const asked = before ? before.pinned.request : await onBoard?.read();
  const request = asked ?? { id, title: pull.title, body: '' };
  const base = { ref: pull.base, commit: baseTip };
  const { start, pinned } = await pinRun({ project, repository, config, base, request });
  const notes = before && (await notesToCarryOver(before));
  const work = hasBase && hasSpec ? tip : await commitWithProof(repository, { tree, parent: baseTip, proof });
  notices.unshift(`Revising ${pull.url}.`);
  const claim = await onBoard?.claim?.();
  return { record: await createRecord(id, { ...start, work, revision, notices }, { ...pinned, claim, notes }) };
}

/** The record has every file. The pull request has the latest, where another machine has revised it since. */
async function proofOffBranch(id: string, pull: Pull, [earlier]: ReadableRun[]): Promise<ProofFile[]> {
  const [shown, kept] = [proofInPullRequest(id, pull.body), earlier ? await proofInRecord(earlier.record) : []];
  const isLatest = earlier?.state.pushed !== undefined && pull.body.includes(earlier.state.pushed.slice(0, 12));
  const proof = (isLatest ? [kept, shown] : [shown, kept]).find((files) =>
    files.some(({ path }) => path === specPath(id)),
  );
  if (proof) return proof;
  throw new UserError(
    `Neither ${branchFor(id)}, its pull request nor a run's record has ${specPath(id)}, so there is nothing to prove it by. Put the spec back.`,
  );
}
