import type { Checkout, Job, Overlay } from '../../engine/ports';
import { measureReach } from '../reach/measure';
import type { LineReach, Reach } from '../reach/reach';
import { hangsAfter, OutOfTime, timed } from './clock';
import { prebuiltBy } from './prebuilt';
import type { Ground, Witness } from './witness';

/** A witness that passes on the head, and the changed lines that it runs. */
export interface Measure {
  witness: Witness;
  reach: Reach;
  /** Set where only these test files were measured. They run every changed line, with nothing built. */
  files?: string[];
  /** What those files need of the head's build, though they run the changed lines from the source. */
  prebuilt?: Overlay;
  /** Whether it may run what `setup` makes of the source. */
  needsSetup: boolean;
  /** How long the measured go took. */
  seconds: number;
  /** Set where that go was the warm runner's. */
  isWarm?: boolean;
}

const statesOf = (reach: Reach, file: string, numbers: readonly number[]): LineReach[] =>
  numbers.map((line) => reach.of(file, line));
const hasRun = (state: LineReach): boolean => state === 'called' || state === 'loaded';

/** Tests that hang only in the warm runner must leave time for the real command. */
export const warmLimit = ({ clock, suiteSeconds = clock.limit / 8 }: Ground): number => hangsAfter(suiteSeconds);

/** Which lines these test files run, with the real command. Undefined unless they pass. */
async function reachOfFiles(
  ground: Ground,
  witness: Witness,
  files: string[],
  prebuilt?: Overlay,
): Promise<Reach | undefined> {
  const { subject, checkout, lines, clock, warm } = ground;
  await warm?.stop();
  const job = { ...witness.job(checkout, { files }), label: 'reach-likeliest', seconds: clock.left() };
  const { capture, reach } = await measureReach(subject, checkout, lines, job, prebuilt, { isEnough: () => true });
  return (await witness.read(capture)).passed ? reach : undefined;
}

/** Undefined unless the likeliest test files pass by themselves, and run every changed line. */
export async function measureLikeliest(
  ground: Ground,
  witness: Witness,
  prebuilt?: Overlay,
  mayBeWarm = true,
): Promise<Measure | undefined> {
  const files = witness.likeliest;
  if (!witness.takes(files) || ground.subject.config.build !== undefined) return undefined;
  const { warm } = ground;
  const isWarm = Boolean(mayBeWarm && warm?.isUsable);
  const [reach, seconds] = await timed(async () =>
    isWarm ? warm?.measure(files, warmLimit(ground), prebuilt) : reachOfFiles(ground, witness, files, prebuilt),
  );
  if (!reach) {
    const made = !prebuilt && mayBeWarm && (await prebuiltBy(ground, witness));
    if (made) return measureLikeliest(ground, witness, made);
    return isWarm ? measureLikeliest(ground, witness, prebuilt, false) : undefined;
  }
  // They pass only with the real command.
  if (!isWarm) await warm?.abandon();
  const runsAll = [...ground.lines].every(([file, numbers]) => {
    const states = statesOf(reach, file, numbers);
    return states.some(hasRun) && states.every((state) => hasRun(state) || state === 'no-code');
  });
  if (prebuilt === undefined && (runsAll || witness.builds.length === 0)) ground.passesAlone = witness;
  if (!runsAll) return undefined;
  return {
    witness,
    reach: { ...reach, testsOf: () => undefined, unmeasured: [] },
    files: files.filter((file) => !isWarm || !warm?.brokenByProbes.has(file)),
    prebuilt,
    needsSetup: false,
    seconds,
    isWarm,
  };
}

/** Undefined when it passes neither with probes, nor in two goes without them. */
export async function measureWhole(ground: Ground, witness: Witness): Promise<Measure | undefined> {
  const { subject, checkout, lines, clock, warm } = ground;
  const { builds, staging } = witness;
  const job = (where: Checkout): Job => {
    const plain = witness.job(where);
    const command = builds.length > 0 ? [...builds, plain.command].join(' && ') : plain.command;
    return { ...plain, command, label: plain.label.replace('mutant', 'reach'), seconds: clock.left() };
  };
  // A file of which a line has run is not hidden behind a build.
  const isEnough = (reach: Reach): boolean =>
    [...lines].every(([file, numbers]) => {
      const states = statesOf(reach, file, numbers);
      return states.some(hasRun) || !states.includes('not-run');
    });
  if (warm && witness.warmCall && witness.isOneCommand && builds.length === 0) {
    const [reach, seconds] = await timed(() => warm.measure(undefined, warmLimit(ground)));
    // A line may also seem not to run because it was loaded before the probes, or an earlier go has left its result.
    const isKnown =
      reach?.unmeasured.length === 0 &&
      [...lines].every(([file, all]) => !statesOf(reach, file, all).includes('not-run'));
    if (isKnown) return { witness, reach, needsSetup: false, seconds, isWarm: true };
  }
  await warm?.stop();
  const onHead = await witness.onHead?.();
  const [first, seconds] = await timed(() =>
    measureReach(subject, checkout, lines, job, staging, { exit: onHead?.exit, isEnough }),
  );
  let { capture } = first;
  for (let goes = 0; !(await witness.read(capture)).passed; goes++) {
    if (capture.timedOut) throw new OutOfTime();
    if (goes === 2) return undefined;
    await checkout.reset(staging);
    capture = await checkout.run(job(checkout));
  }
  const { reach } = first;
  const isUnknown = [...lines].some(([file, numbers]) => statesOf(reach, file, numbers).includes('unknown'));
  return { witness, reach, needsSetup: first.needsSetup || (isUnknown && subject.config.setup !== undefined), seconds };
}
