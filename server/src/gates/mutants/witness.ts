import type { Capture, Job, Overlay } from '../../engine/ports';
import type { Reach } from '../reach/reach';

/** How one go of a command ended. */
export interface Ending {
  passed: boolean;
  /** The tests that failed, where all are named. */
  failures: string[];
}

/** The project's tests, or one check: what may notice a fault. It passes on the head. */
export interface Witness {
  /** With `bails`, it stops at the first failure. With `files`, it runs only those; undefined where it cannot. */
  job(bails: boolean, files?: readonly string[]): Job | undefined;
  read(capture: Capture): Promise<Ending>;
  /** What must lie over the checkout. */
  staging: Overlay;
  /** Commands that make what it runs from the source. */
  builds: string[];
  /** Whether it may run what `setup` makes of the source. */
  needsSetup: boolean;
  reach: Reach;
  /** How long it takes whole, with its builds. */
  seconds: number;
  /** The test files of the change, which are the likeliest to notice. */
  likeliest: string[];
}
