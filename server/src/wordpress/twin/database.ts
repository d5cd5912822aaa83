import type { Boundary } from '../../adapters/exec/boundary';
import type { DatabaseConnection } from './inspect';

/** The database that commands get: a copy, or in place the site's own. Each round finds it in the same state. */
export interface TwinDatabase {
  connection: DatabaseConnection;
  /** What the sandbox must open for it. */
  access: Partial<Boundary>;
  /** Makes the present state the one that each round starts from. */
  saveState(): Promise<void>;
  beforeRound(): Promise<void>;
  /** Gives the tables that the round changed and that cannot be put back. */
  afterRound(): Promise<string[]>;
  close(): Promise<void>;
}
