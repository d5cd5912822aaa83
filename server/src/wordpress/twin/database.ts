import type { Boundary } from '../../adapters/exec/boundary';
import type { Connection } from './inspect';

/** The database that commands get, and what brings it back to the same state for each. */
export interface Keeper {
  connection: Connection;
  /** What the sandbox must open for it. */
  access: Partial<Boundary>;
  /** Takes the state as it is now for the one to come back to. */
  mark(): Promise<void>;
  before(): Promise<void>;
  /** Gives the tables that a round changed for good. */
  after(): Promise<string[]>;
  close(): Promise<void>;
}
