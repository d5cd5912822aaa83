import type { CheckRun, Finding } from '../../record/verdict';
import type { Subject } from '../../engine/gate';
import type { Capture, Checkout, Job, Overlay } from '../../engine/ports';
import { interpreterFor } from './interpreters';
import { checkOutcomeOf, type CheckOutcome } from './outcome';
import { stagingOf } from './staging';
import type { Check, Suite } from '../../engine/check-suite';
import { rememberHeadCapture } from './bypasses';
import type { Exercise, NewLines } from '../../engine/site';
import { readText } from '../../repo/tree';
import { lineDiff } from '../line-diff';
import type { Lines } from '../reach/changed-lines';
import { measureReach } from '../reach/measure';
import type { Reach } from '../reach/reach';
import { isRequestFile } from '../request-files';

/** A state of the project in which checks run. */
export interface VariantSetup {
  variant: CheckRun['variant'];
  checkout: Checkout;
  overlay?: Overlay;
  /** Run after the reset, to regenerate files from the variant's code. */
  build?: string;
}

export interface CheckResult {
  outcome: CheckOutcome;
  /** It ended with `OK`, whether or not it gave evidence. */
  saidOk: boolean;
  capture: Capture;
}

export interface Runner {
  /** Every run so far. */
  readonly runs: CheckRun[];
  run(check: Check, setup: VariantSetup): Promise<CheckResult>;
  /** Runs it on the head once more. This go is not among `runs`. */
  repeat(check: Check, checkout: Checkout, overlay?: Overlay): Promise<CheckResult>;
  /** The same, with probes at these lines. Unless the reach `isEnough`, it is sought in what `setup` builds too. */
  probe(
    check: Check,
    checkout: Checkout,
    lines: Lines,
    isEnough: (reach: Reach) => boolean,
  ): Promise<CheckResult & { reach: Reach }>;
  /** Whether its interpreter can read it at all. */
  parses(check: Check, checkout: Checkout): Promise<boolean>;
}

export async function runnerFor(subject: Subject, suite: Suite): Promise<Runner> {
  const staging = await stagingOf(subject, suite);
  const runs: CheckRun[] = [];

  async function runOnce(
    check: Check,
    setup: VariantSetup,
    label: string,
    newLines?: Exercise['newLines'],
  ): Promise<CheckResult> {
    const { variant, checkout, overlay = new Map(), build } = setup;
    await checkout.reset(new Map([...overlay, ...staging]));
    // A build that fails leaves nothing of the feature either, so the check is asked all the same.
    if (build) await checkout.run({ command: build, label: `build-${variant}`, purpose: 'test' });
    const job = checkJob(subject, check.path, checkout, `check-${check.item.number}-${label}`);
    return resultOf(await checkout.run({ ...job, exercise: { check: check.path, newLines } }));
  }

  return {
    runs,
    async run(check, setup) {
      const { variant } = setup;
      const isHead = variant === 'head';
      const result = await runOnce(
        check,
        setup,
        variant,
        isHead ? (isWanted) => newLinesOf(subject, isWanted) : undefined,
      );
      if (isHead) rememberHeadCapture(subject, check, result.capture);
      const passed = isHead ? result.outcome === 'passed' : result.saidOk;
      runs.push({ item: check.item.number, variant, passed, capture: result.capture.name });
      return result;
    },
    repeat: (check, checkout, overlay) => runOnce(check, { variant: 'head', checkout, overlay }, 'again'),
    async probe(check, checkout, lines, isEnough) {
      const job = (place: Checkout): Job => checkJob(subject, check.path, place, `check-${check.item.number}-probed`);
      const { capture, reach } = await measureReach(subject, checkout, lines, job, staging, { isEnough });
      return { ...(await resultOf(capture)), reach };
    },
    async parses(check, checkout) {
      const { parse: command, env } = interpreterFor(check.path, checkout.folder, subject.site?.programs);
      return (
        (await checkout.run({ command, env, label: `check-${check.item.number}-syntax`, purpose: 'test' })).exit === 0
      );
    },
  };
}

/** The job that runs the check at `path`, in a checkout that holds its staging. */
export function checkJob({ site }: Subject, path: string, { folder }: Checkout, label: string): Job {
  const { run: command, env } = interpreterFor(path, folder, site?.programs);
  return { command, env, label, purpose: 'test', exercise: { check: path } };
}

async function resultOf(capture: Capture): Promise<CheckResult> {
  const outcome = await checkOutcomeOf(capture);
  return { outcome, saidOk: ['passed', 'bare', 'contradicted'].includes(outcome), capture };
}

export function findingOn({ path, item }: Check, { capture }: CheckResult, what: string): Finding {
  const output = capture.tail.trim() ? `Its output ends:\n${capture.tail.trimEnd()}` : 'It printed nothing.';
  return { file: path, capture: capture.name, message: `The check of item ${item.number} ${what} ${output}` };
}

export function timeOutOn(check: Check, result: CheckResult, where: string): Finding {
  return findingOn(
    check,
    result,
    `ran out of time ${where}, and a time-out proves nothing. Give each wait a short limit, and end what the check starts.`,
  );
}

/** The head's files that `keep` picks, as an overlay for the base. */
export function headFiles({ changes }: Subject, keep: (path: string) => boolean): Overlay {
  return new Map(changes.filter(({ path }) => keep(path)).map(({ path, after }) => [path, after]));
}

/** The lines that came with the change, in the product's files that `isWanted` picks. */
async function newLinesOf(subject: Subject, isWanted: (path: string) => boolean): Promise<NewLines> {
  const lines: NewLines = {};
  for (const { path, before, after } of subject.changes) {
    if (!after || !isWanted(path) || isRequestFile(subject, path)) continue;
    const [now = '', old = ''] = before
      ? await Promise.all([readText(subject.head, path), readText(subject.base, path)])
      : [];
    lines[path] = before ? lineDiff(old, now).added.map(({ line }) => line) : true;
  }
  return lines;
}
