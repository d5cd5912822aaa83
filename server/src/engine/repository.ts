import { UserError } from '../system/errors';
import { policyOf } from '../model/policy';
import type { EventOf } from '../record/events';
import { resolveCommit } from '../repo/location';
import { isAncestor } from '../repo/merge';
import { commandName } from '../system/command-names';
import { buildsRequest } from '../workflows';
import { commitMessage } from './hosted/commit';
import { waitOnForge } from './hosted/stop';
import { requestOf, type Run } from './run';

/** Stops a run for something in the user's repository or git settings, which no agent can mend. */
export class RepositoryStop extends Error {
  readonly stop: Omit<EventOf<'stopped'>, 'type'>;

  constructor(reason: string, status: 'blocked' | 'waiting' = 'blocked') {
    super(reason);
    this.stop = { status, gate: 'preflight', reason };
  }
}

/** For `.catch()`. The hook and the key worked in preflight, so a key has been locked since, or a hook changed. */
export function waitOnCommit(error: unknown): never {
  throw error instanceof UserError ? new RepositoryStop(error.message, 'waiting') : (error as Error);
}

/** Comes first whenever a run starts or is resumed, since the repository may have changed while it waited. */
export async function requireRepository(run: Run): Promise<void> {
  const { store } = run.ports;
  await requireBase(run);
  if (store.unfetched !== undefined) throw new RepositoryStop(store.unfetched);
  if (!buildsRequest(run.state)) return;
  const obstacles = await store.filterObstacles(policyOf(run.config, run.state.approved));
  const uncommittable =
    run.state.stage === 'preflight' ? await store.commitObstacle(await commitMessage(run)) : undefined;
  if (uncommittable !== undefined) obstacles.push(uncommittable);
  if (obstacles.length > 0) throw new RepositoryStop(obstacles.join('\n'));
}

/** A branch on a commit that a person has dropped from the base branch would bring that commit back. */
export async function requireBase(run: Run): Promise<void> {
  const { repository } = run.ports.store;
  const { ref, commit } = run.state.started.base;
  const began = `The run started from ${commit.slice(0, 12)}`;
  const anew = `Build the request on today's ${ref} with ${commandName('run', requestOf(run))}`;
  if (!(await resolveCommit(repository, commit)))
    throw new RepositoryStop(`${began} on ${ref}, and that base commit is no longer in the repository. ${anew}.`);
  const tip = buildsRequest(run.state) ? await tipOfBase(run) : undefined;
  if (tip === undefined || tip === commit || (await isAncestor(repository, commit, tip))) return;
  throw new RepositoryStop(
    `${began}, which is no longer on the base branch ${ref}: it was dropped or rewritten, and the run's branch would bring it back. ` +
      `${anew}, or put the commit back and resume.`,
  );
}

/** Where the work will be merged. In preflight, a hosted forge compares its branch with the base itself. */
async function tipOfBase({ ports: { forge, store }, state }: Run): Promise<string | undefined> {
  const { ref } = state.started.base;
  if (!('remote' in forge)) return store.tipOf(ref);
  if (state.stage === 'preflight') return undefined;
  try {
    const remote = await forge.remote();
    const [tip] = await remote.tips(ref);
    if (tip !== undefined && !(await resolveCommit(store.repository, tip))) await remote.fetch(ref);
    return tip;
  } catch (error) {
    return waitOnForge(error);
  }
}
