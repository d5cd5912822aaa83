import type { Subject } from '../../engine/gate';
import type { Capture, Checkout, Job, Overlay } from '../../engine/ports';
import type { Lines } from '../reach/changed-lines';
import type { TestAttempt } from '../tests/run-tests';
import type { Clock } from './clock';
import type { Ending } from './trust';
import type { Warm } from './warm';
import type { WarmCall } from './warm/runner';

/** Where the change is tried. */
export interface Ground {
  /** The suite, once its likeliest test files have passed by themselves, with no need of a build. */
  passesAlone?: Witness;
  subject: Subject;
  checkout: Checkout;
  lines: Lines;
  clock: Clock;
  /** The suite's go on the head, where there is a suite. It may still be under way. */
  onHead: () => Promise<TestAttempt | undefined>;
  /** How long that go took, where it had ended before the faults began. */
  suiteSeconds?: number;
  /** Set where the faults began before that. It rejects if that go could not be made. */
  suiteEnds?: Promise<unknown>;
  /** It has the checkout, until it is stopped. */
  warm?: Warm;
}

/** The project's tests, or one check: what may notice a fault. */
export interface Witness {
  /** With `bails`, it stops at the first failure. `files` are test files that it `takes`. `isPlain` adds no flag. */
  job(checkout: Checkout, how?: { bails?: boolean; files?: readonly string[]; isPlain?: boolean }): Job;
  /** Whether it can run these test files alone. */
  takes(files: readonly string[]): boolean;
  /** Whether it is one call of a runner, so that running a test file alone leaves out nothing of that file. */
  isOneCommand?: boolean;
  /** Whether probes can tell which of its test files runs them. With `shared`, a file may use what another made. */
  tellsFiles?: 'apart' | 'shared';
  warmCall?: WarmCall;
  read(capture: Capture): Promise<Ending>;
  /** What must lie over the checkout. */
  staging: Overlay;
  /** Commands of its own that make what it runs from the source. */
  builds: string[];
  /** The test files that are the likeliest to notice a fault. */
  likeliest: string[];
  /** In a monorepo, the test files of a file's own package, and those of them that are named for it. */
  testsBeside?(path: string): { all: string[]; named: string[] };
  /** Makes what a package's tests need of other packages, where the witness whole does so by itself. */
  prebuild?: string;
  /** How it ends on the head, and in how many seconds, where that is known. */
  onHead?: () => Promise<{ exit?: number; seconds?: number } | undefined>;
}
