import type { Subject } from '../engine/gate';
import type { Overlay } from '../engine/ports';
import type { AcceptanceItem } from '../model/acceptance';
import type { CheckRun } from '../record/verdict';
import { rebuildVariant } from './checks/rebuilt';
import type { VariantSetup } from './checks/runner';
import { variantsOf } from './checks/variants';
import { namedTestsRunNewCode } from './named-test-reach';
import { hasSuite } from './tests';
import { testsOnBaseSource } from './tests/on-base-source';
import { runTestsIn, type TestAttempt } from './tests/run-tests';
import { emptyOutcome, findingFor, foundFor, itemsWithTests, runOf, type TestsOutcome } from './tests/named/items';

/** Each ordinary item's named tests stop passing unplugged and hollow, where one go of the suite serves all items, and run the new code. */
export async function namedTestsOnVariants(subject: Subject): Promise<TestsOutcome> {
  const outcome = emptyOutcome();
  let items = itemsWithTests(subject).filter(({ kind }) => kind === 'ordinary');
  if (items.length === 0 || !hasSuite(subject)) return outcome;
  const { attempt: before } = await testsOnBaseSource(subject);
  // The gate `evidence` has left these to their checks.
  items = items.filter(
    (item) => foundFor(item, before).includes('failed') || !foundFor(item, before).includes('unnamed'),
  );
  if (items.length === 0) return outcome;
  const { unplugged, registrationCommented, hollow, withoutData } = await variantsOf(subject);

  if (unplugged.size > 0) {
    const overlay = new Map([...unplugged, ...registrationCommented]);
    const { passing, attempt } = await stillPassing(subject, items, 'unplugged', overlay, outcome);
    const what = `still passes with the registration taken out of ${[...unplugged.keys()].join(', ')}, so it does not reach the feature as a user does. Go through the product's own entry point, and do not load the new code directly.`;
    outcome.findings.push(...passing.map((item) => findingFor(item, attempt, what)));
  }
  if (outcome.findings.length > 0 || hollow.size + withoutData.size === 0) return outcome;

  const overlay = new Map([...hollow, ...withoutData]);
  const { passing, attempt } = await stillPassing(subject, items, 'hollow', overlay, outcome);
  const what =
    'still passes with the new code commented out, so it reads the source or asserts nothing that the code does. Run the product, and assert on what it gives.';
  outcome.findings.push(...passing.map((item) => findingFor(item, attempt, what)));
  if (outcome.findings.length > 0) return outcome;

  const failsWith = async (item: AcceptanceItem, other: Overlay): Promise<boolean> =>
    (await stillPassing(subject, [item], 'hollow', other, emptyOutcome())).passing.length === 0;
  return { ...outcome, ...(await namedTestsRunNewCode(subject, items, failsWith)) };
}

/** The head's checkout is cheap, but may hold what was built from the head. So a pass there is tried on a rebuilt one. */
async function stillPassing(
  subject: Subject,
  items: AcceptanceItem[],
  variant: CheckRun['variant'],
  overlay: Overlay,
  outcome: TestsOutcome,
): Promise<{ passing: AcceptanceItem[]; attempt: TestAttempt }> {
  const { checkouts, head, config } = subject;
  let attempt = await runOn(subject, { variant, checkout: await checkouts.open('head', head.commit), overlay });
  const isPassing = (item: AcceptanceItem): boolean => passesIn(item, attempt);
  if (items.some(isPassing) && (config.setup ?? config.build) !== undefined)
    attempt = await runOn(subject, await rebuildVariant(subject, variant, overlay));
  if (attempt.timedOut) {
    const message = `The suite ran out of time on the ${variant} variant, and a time-out proves nothing. Limit each wait.`;
    outcome.findings.push({ message, capture: attempt.capture });
  }
  outcome.runs.push(...items.map((item) => runOf(item, variant, attempt, isPassing(item) ? 'passed' : 'did not pass')));
  return { passing: items.filter(isPassing), attempt };
}

export const passesIn = (item: AcceptanceItem, attempt: TestAttempt): boolean =>
  foundFor(item, attempt).every((found) => found === 'passed' || found === 'unnamed');

export async function runOn(
  subject: Subject,
  { variant, checkout, overlay, build }: VariantSetup,
): Promise<TestAttempt> {
  await checkout.reset(overlay);
  return runTestsIn(subject, checkout, subject.head, `${variant}-variant`, build);
}
