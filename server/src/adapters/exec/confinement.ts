import type { Boundary, Environment } from './boundary';
import type { Network } from './network';

/** A command, and all that a platform's sandbox needs to hold it. */
export interface Confinement {
  command: readonly string[];
  cwd: string;
  env: Environment;
  boundary: Boundary;
  /** A private folder with a short path, for this command's sockets and helper files. */
  box: string;
  /** The folder for its temporary files. */
  temp: string;
  network: Network;
  /** On Linux: whether it gets the machine's /proc, in which other processes' files and variables are still closed to it. */
  sharesProc?: boolean;
}
