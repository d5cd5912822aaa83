import { specPath } from '../../model/layout';
import { changesBetween } from '../../repo/changes';
import { isAncestor } from '../../repo/merge';
import { branchFor, requestOf, type Run } from '../run';
import { waitOnForge } from './stop';
import { titleOf } from './text';

/** The commit to prove: a fresh one on the base, or, once something has been pushed, one on top of that. */
export async function commitToProve(run: Run): Promise<string> {
  const { state, base } = run;
  const { store } = run.ports;
  const title = titleOf(state.started.request.title);
  const spec = `The spec is ${store.repository.prefix}${specPath(requestOf(run))}.`;
  const pushed = await lastPushed(run).catch(waitOnForge);
  if (pushed === undefined) return store.amend(state.work, new Map(), `${title}\n\n${spec}`);

  const hasBase = await isAncestor(store.repository, base.commit, pushed);
  if (hasBase && (await changesBetween(store.repository, pushed, state.work)).length === 0) return pushed;
  const subject = hasBase ? `Revise: ${title}` : `Merge ${titleOf(state.started.base.ref)} into: ${title}`;
  return store.amend(state.work, new Map(), `${subject}\n\n${spec}`, hasBase ? [pushed] : [pushed, base.commit]);
}

/** A push that was cut short may have arrived all the same. Only the remote knows. */
async function lastPushed(run: Run): Promise<string | undefined> {
  const { offered, pushed } = run.state;
  const { forge } = run.ports;
  if (!('remote' in forge) || (offered.at(-1) ?? pushed) === pushed) return pushed;
  const [tip] = await (await forge.remote()).tips(branchFor(requestOf(run)));
  return offered.find((commit) => commit === tip) ?? pushed;
}
