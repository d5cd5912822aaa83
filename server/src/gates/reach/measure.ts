import type { Subject } from '../../engine/gate';
import { SetupFailed, type Capture, type Checkout, type Job, type Overlay } from '../../engine/ports';
import type { Lines } from './changed-lines';
import { probesFor, readLog, startLog, type Hits, type Probes } from './probes';
import { reachOf, type Reach } from './reach';

export interface Measured {
  capture: Capture;
  reach: Reach;
  /** The command runs what `setup` builds from these lines, so a change to them counts only after another `setup`. */
  needsSetup: boolean;
}

/** One go of a command with probes in. */
interface ProbedRun {
  capture: Capture;
  hits: Hits;
  /** Why probes that did not fire prove nothing. */
  doubt?: string;
}

interface Options {
  /** How the job ends without probes. */
  exit?: number;
  /** Whether the first go has told the caller enough. Unless given: no line seems not to run. */
  isEnough?: (reach: Reach) => boolean;
}

/** A job, or a way to make it for a checkout that holds the overlay. */
type AnyJob = Job | ((checkout: Checkout) => Job);

/**
 * Which of these lines a job runs, in the head's checkout. The probes stay until the next reset. Where a line seems not
 * to run and `setup` may have built a copy of it, the job runs once more, on what `setup` makes of the probes.
 */
export async function measureReach(
  subject: Subject,
  checkout: Checkout,
  lines: Lines,
  job: AnyJob,
  overlay: Overlay = new Map(),
  { exit = 0, isEnough }: Options = {},
): Promise<Measured> {
  const probes = await probesFor(subject, lines, checkout);
  const first = await runProbed(subject, checkout, probes, job, overlay, exit);
  const fromFirst = (doubt?: string): Measured => ({
    capture: first.capture,
    reach: reachOf(probes, first.hits, checkout.folder, doubt),
    needsSetup: false,
  });
  const { reach } = fromFirst(first.doubt);
  const isDone =
    isEnough?.(reach) ?? [...lines].every(([file, all]) => all.every((at) => reach.of(file, at) !== 'not-run'));
  if (isDone || first.doubt !== undefined || subject.config.setup === undefined) return fromFirst(first.doubt);
  const commit = await subject.store.amend(subject.head.commit, probes.overlay, 'The probed variant');
  if (await subject.checkouts.shareSetup(subject.head.commit, commit)) return fromFirst();

  const built = await openBuilt(subject, commit);
  if (!built) return fromFirst('`setup` fails with probes in the code');
  const { hits, doubt } = await runProbed(subject, built, probes, job, overlay, exit);
  if (doubt !== undefined) return fromFirst(doubt);
  return {
    capture: first.capture,
    reach: reachOf(probes, hits, built.folder),
    needsSetup: hits.size > first.hits.size,
  };
}

/** Undefined when `setup` fails on this commit. */
async function openBuilt({ checkouts }: Subject, commit: string): Promise<Checkout | undefined> {
  try {
    return await checkouts.open('variant', commit);
  } catch (error) {
    if (error instanceof SetupFailed) return undefined;
    throw error;
  }
}

async function runProbed(
  { config }: Subject,
  checkout: Checkout,
  probes: Probes,
  given: AnyJob,
  overlay: Overlay,
  exit: number,
): Promise<ProbedRun> {
  await checkout.reset(new Map([...probes.overlay, ...overlay]));
  const env = await startLog(probes, checkout);
  const build =
    config.build === undefined
      ? undefined
      : await checkout.run({ command: config.build, label: 'build-probes', purpose: 'test', env });
  const job = typeof given === 'function' ? given(checkout) : given;
  const capture = await checkout.run({ ...job, env: { ...job.env, ...env } });
  const hits = await readLog(probes, checkout);
  if (!hits) return { capture, hits: new Map(), doubt: "the command removed the probes' log" };
  if (build && build.exit !== 0) return { capture, hits, doubt: '`build` fails with probes in the code' };
  if (capture.timedOut) return { capture, hits, doubt: 'the command ran out of time' };
  // Where the command fails anyway, its exit code does not show that the probes did no harm.
  if (capture.exit !== exit || (exit !== 0 && hits.size === 0))
    return { capture, hits, doubt: 'the command fails with probes in the code' };
  return { capture, hits };
}
