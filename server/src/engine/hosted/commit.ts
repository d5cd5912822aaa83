import { specPath } from '../../model/layout';
import { changesBetween } from '../../repo/changes';
import { isAncestor } from '../../repo/merge';
import type { CommitMessage } from '../ports';
import { isProofKeptOff, workForBranch } from '../report/proof-files';
import { titleOfWork } from '../report/title';
import { branchFor, requestOf, type Run } from '../run';
import { waitOnForge } from './stop';
import { titleOf } from './text';

export async function commitMessage(run: Run, suffix = ''): Promise<CommitMessage> {
  const [subject, request] = [titleOf(await titleOfWork(run, suffix)), requestOf(run)];
  const body = isProofKeptOff(run) ? '' : `The spec is ${run.ports.store.repository.prefix}${specPath(request)}.`;
  return { subject, body, scope: request, lastResort: titleOf(run.state.started.request.title) };
}

/** The work to prove, and the commit for the branch if that is another. */
export async function commitToProve(run: Run): Promise<{ work: string; head?: string }> {
  const head = await commitForBranch(run, await workForBranch(run));
  return isProofKeptOff(run) ? { work: run.state.work, head } : { work: head };
}

/** A fresh commit on the base, or, once something has been pushed, one on top of that. */
async function commitForBranch(run: Run, work: string): Promise<string> {
  const { state, base } = run;
  const { store } = run.ports;
  const pushed = await lastPushed(run).catch(waitOnForge);
  if (pushed === undefined) return store.commit(work, await commitMessage(run));

  if (await isAncestor(store.repository, base.commit, pushed)) {
    if ((await changesBetween(store.repository, pushed, work)).length === 0) return pushed;
    return store.commit(work, await commitMessage(run, ' (revised)'), [pushed]);
  }
  const subject = titleOf(`Merge branch '${state.started.base.ref}' into ${branchFor(requestOf(run))}`);
  return store.commit(work, { ...(await commitMessage(run)), subject }, [pushed, base.commit]);
}

/** A push that was cut short may have arrived all the same. Only the remote knows. */
async function lastPushed(run: Run): Promise<string | undefined> {
  const { offered, pushed } = run.state;
  const { forge } = run.ports;
  if (!('remote' in forge) || (offered.at(-1) ?? pushed) === pushed) return pushed;
  const [tip] = await (await forge.remote()).tips(branchFor(requestOf(run)));
  return offered.find((commit) => commit === tip) ?? pushed;
}
