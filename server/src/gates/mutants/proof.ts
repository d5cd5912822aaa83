import type { Subject } from '../../engine/gate';
import type { Checkouts } from '../../engine/ports';
import type { Proof } from '../../record/verdict';
import { hasSuite } from '../tests';
import type { Companion } from '../tests/side-by-side';
import { mutate, type Early, type Tried } from '.';
import { Clock, timed } from './clock';
import { onBaseCold, onBaseWarm, type OnBase } from './on-base';
import type { Witness } from './witness';

/** Faults that are being tried. */
interface Started {
  /** Settles once the suite has been measured, or will not be. */
  measured: Promise<{ passesAlone?: Witness; onBase?: OnBase }>;
  tried: Promise<Tried>;
}

/** Those that were started beside the suite, by the commit that they are for. */
const startedEarly = new WeakMap<Checkouts, { commit: string; started: Started; stop(): Promise<number> }>();

function start(subject: Subject, early?: Early): Started {
  let settle: (known: Awaited<Started['measured']>) => void = () => undefined;
  const measured: Started['measured'] = new Promise((resolve) => (settle = resolve));
  const tried = mutate(subject, early, async (ground) =>
    settle({ passesAlone: ground.passesAlone, onBase: await onBaseWarm(ground) }),
  );
  void Promise.allSettled([tried]).then(() => settle({}));
  return { measured, tried };
}

/**
 * Tries the faults while the gate `tests` is still at work, for `proofOf` to take up. Undefined where that would take
 * another `setup`, or the suite's result.
 */
export function earlyProof(subject: Subject): Companion | undefined {
  const { checkouts, config, head, request } = subject;
  const isFree = !request && config.setup === undefined && config.known_failures.length === 0;
  if (!isFree || !hasSuite(subject) || config.budget.mutants_seconds === 0) return undefined;
  let isStopped = false;
  let clock: Clock | undefined;
  let ended: Promise<[unknown, number]> | undefined;
  async function stop(): Promise<number> {
    isStopped = true;
    startedEarly.delete(checkouts);
    clock?.expire();
    const [, seconds = 0] = (await ended) ?? [];
    return seconds - (clock?.paused ?? 0);
  }
  return {
    start(onHead) {
      if (isStopped) return;
      clock = new Clock(config.budget.mutants_seconds);
      const started = start(subject, { clock, onHead });
      ended = timed(() => Promise.allSettled([started.tried]));
      startedEarly.set(checkouts, { commit: head.commit, started, stop });
    },
    stop,
  };
}

async function takeUpOrStart(subject: Subject): Promise<Started> {
  const early = startedEarly.get(subject.checkouts);
  startedEarly.delete(subject.checkouts);
  // With no config, tests may have been set aside since.
  if (early?.commit === subject.head.commit && subject.config.known_failures.length === 0) return early.started;
  await early?.stop();
  return start(subject);
}

/** What the faults show, with what the change's tests do on the base's source. */
export async function proofOf(subject: Subject): Promise<{ proof: Proof; noticed: number; hasCode: boolean }> {
  const { measured, tried } = await takeUpOrStart(subject);
  const { passesAlone, onBase } = await measured;
  // The base has a checkout of its own.
  if (!subject.checkouts.canRunAtOnce()) await tried;
  const onBaseAnyhow = Promise.resolve(onBase ?? onBaseCold(subject, passesAlone));
  await Promise.allSettled([tried, onBaseAnyhow]);
  const [{ unproved, notJudged, noticed, hasCode }, before] = await Promise.all([tried, onBaseAnyhow]);
  const proof = {
    unproved,
    failsBefore: before.failsBefore,
    notJudged: [...before.notJudged, ...notJudged],
    isUntested: hasCode && !subject.request && noticed + before.failsBefore.length === 0,
  };
  return { proof, noticed, hasCode };
}
