import type { MoveDetails, RequestStatus } from '../../model/board';
import { UserError } from '../../system/errors';
import { requestStatusOf, tryMove } from './moves';
import type { Audience, Ledger, BoardBackend } from './backend';
import { commandName } from '../../system/command-names';

/** What only a person may do with a board. The engine and `work` never get an instance. */
export class HumanBoardActions {
  readonly #backend: BoardBackend;

  constructor(backend: BoardBackend) {
    this.#backend = backend;
  }

  async move(
    id: string,
    move: 'pick' | 'requeue' | 'resume' | 'discard' | 'done' | 'decline',
    details?: MoveDetails,
  ): Promise<RequestStatus> {
    const moved = await tryMove(this.#backend, id, await requestStatusOf(this.#backend, id), move, details);
    if (!moved)
      throw new UserError(`Somebody else has just moved "${id}". ${commandName('requests')} shows where it is.`);
    return moved;
  }

  audience(id: string): Promise<Audience> {
    return this.#backend.source.audience(id);
  }

  get ledger(): Ledger {
    return this.#backend.ledger;
  }
}
