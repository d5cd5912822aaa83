import { headOf } from '../../record/state';
import { messageOf } from '../../system/errors';
import type { EventOf } from '../../record/events';
import { commandName } from '../../system/command-names';
import { isDiskFull } from '../disk';
import { branchFor, requestOf, type Run } from '../run';
import type { Pull } from './port';

/** Stops a run for something on the forge that no agent can mend. */
export class ForgeStop extends Error {
  constructor(readonly stop: Omit<EventOf<'stopped'>, 'type'>) {
    super(stop.reason);
  }
}

export const waiting = (reason: string): ForgeStop => new ForgeStop({ status: 'waiting', gate: 'ci', reason });
export const blocked = (reason: string): ForgeStop => new ForgeStop({ status: 'blocked', gate: 'ci', reason });

/** For `.catch()`. A failed call to the forge says nothing about the work, so the run waits and no attempt is spent. */
export function waitOnForge(error: unknown): never {
  throw error instanceof ForgeStop || isDiskFull(error) ? (error as Error) : waiting(messageOf(error));
}

export function requireOpen({ state, url }: Pull): void {
  if (state === 'merged') throw blocked(`A person has merged ${url}. Nothing more is pushed to it.`);
  if (state === 'closed') throw blocked(`A person has closed ${url}. To go on, reopen it and resume the run.`);
}

/** The branch's head is `tip`, which is not the commit that was proved and reviewed. */
export function branchMoved(run: Run, tip: string | undefined): ForgeStop {
  const [branch, ours] = [branchFor(requestOf(run)), headOf(run.state).slice(0, 12)];
  if (tip === undefined) return blocked(`The branch ${branch} was deleted. Resuming the run pushes ${ours} again.`);
  return blocked(
    `Someone pushed ${tip.slice(0, 12)} to ${branch}. The proof and the review are of ${ours}, and do not cover it. ` +
      `${commandName('revise', requestOf(run))} keeps their commits and proves everything again.`,
  );
}
