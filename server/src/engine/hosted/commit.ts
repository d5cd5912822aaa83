import { specPath } from '../../model/layout';
import { changesBetween } from '../../repo/changes';
import { isAncestor } from '../../repo/merge';
import type { CommitMessage } from '../ports';
import { branchFor, requestOf, type Run } from '../run';
import { waitOnForge } from './stop';
import { titleOf } from './text';

/** `lead` goes before the request's title. */
export function commitMessage(run: Run, lead = ''): CommitMessage {
  const subject = lead + titleOf(run.state.started.request.title);
  const body = `The spec is ${run.ports.store.repository.prefix}${specPath(requestOf(run))}.`;
  return { subject, body, scope: requestOf(run) };
}

/** The commit to prove: a fresh one on the base, or, once something has been pushed, one on top of that. */
export async function commitToProve(run: Run): Promise<string> {
  const { state, base } = run;
  const { store } = run.ports;
  const pushed = await lastPushed(run).catch(waitOnForge);
  if (pushed === undefined) return store.commit(state.work, commitMessage(run));

  const hasBase = await isAncestor(store.repository, base.commit, pushed);
  if (hasBase && (await changesBetween(store.repository, pushed, state.work)).length === 0) return pushed;
  const lead = hasBase ? 'Revise: ' : `Merge ${titleOf(state.started.base.ref)} into: `;
  return store.commit(state.work, commitMessage(run, lead), hasBase ? [pushed] : [pushed, base.commit]);
}

/** A push that was cut short may have arrived all the same. Only the remote knows. */
async function lastPushed(run: Run): Promise<string | undefined> {
  const { offered, pushed } = run.state;
  const { forge } = run.ports;
  if (!('remote' in forge) || (offered.at(-1) ?? pushed) === pushed) return pushed;
  const [tip] = await (await forge.remote()).tips(branchFor(requestOf(run)));
  return offered.find((commit) => commit === tip) ?? pushed;
}
