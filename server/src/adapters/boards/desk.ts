import type { Details, Standing } from '../../model/board';
import { UserError } from '../../model/errors';
import { standingOf, tryMove } from './moves';
import type { Audience, Ledger, Parts } from './parts';

/** What only a person may do with a board. Neither the engine nor `work` is ever handed one. */
export class Desk {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async move(id: string, move: 'pick' | 'requeue' | 'resume' | 'done', details?: Details): Promise<Standing> {
    const moved = await tryMove(this.#parts, id, await standingOf(this.#parts, id), move, details);
    if (!moved) throw new UserError(`Somebody else has just moved "${id}". \`lineclear requests\` shows where it is.`);
    return moved;
  }

  audience(id: string): Promise<Audience> {
    return this.#parts.source.audience(id);
  }

  get ledger(): Ledger {
    return this.#parts.ledger;
  }
}
