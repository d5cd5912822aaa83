import { UserError } from '../../model/errors';
import type { EventOf } from '../../record/events';
import { branchFor, requestOf, type Run } from '../run';
import type { Pull } from './port';
import { commandName } from '../../system/command-names';

/** Stops a run for something that no agent can mend. */
export class Halt extends Error {
  constructor(readonly stop: Omit<EventOf<'stopped'>, 'type'>) {
    super(stop.reason);
  }
}

export const wait = (reason: string): Halt => new Halt({ status: 'waiting', gate: 'ci', reason });
export const block = (reason: string): Halt => new Halt({ status: 'blocked', gate: 'ci', reason });

/** Whatever the forge cannot or will not do, a person can put right, and the run then goes on. */
export function waitOnForge(error: unknown): never {
  throw error instanceof UserError ? wait(error.message) : (error as Error);
}

export function refuseClosed({ state, url }: Pull): void {
  if (state === 'merged') throw block(`A person has merged ${url}. Nothing more is pushed to it.`);
  if (state === 'closed') throw block(`A person has closed ${url}. To go on, reopen it and resume the run.`);
}

/** A review belongs to one commit, so any other head closes the gate. */
export function moved(run: Run, tip: string | undefined): Halt {
  const [branch, ours] = [branchFor(requestOf(run)), run.state.work.slice(0, 12)];
  if (tip === undefined) return block(`The branch ${branch} was deleted. Resuming the run pushes ${ours} again.`);
  return block(
    `Someone pushed ${tip.slice(0, 12)} to ${branch}. The proof and the review are of ${ours}, and do not cover it. ` +
      `${commandName('revise', requestOf(run))} keeps their commits and proves everything again.`,
  );
}
