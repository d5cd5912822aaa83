import { openPage } from '../../lint/page';
import { handFiredHook } from '../../lint/rules/hand-fired-hook';
import type { AcceptanceItem } from '../../model/acceptance';
import type { Finding } from '../../record/verdict';
import { mayReadSource, readsData } from './reading';
import { rebuildVariant } from './rebuilt';
import { findingOn, runnerFor, timeOutOn, type VariantSetup, type CheckResult, type Runner } from './runner';
import { suiteOf, type Check, type Suite } from '../../engine/check-suite';
import { variantsOf } from './variants';
import type { Gate, Subject } from '../../engine/gate';
import type { Checkout, Overlay } from '../../engine/ports';
import { bypassFindings, capturesOnSite } from './bypasses';
import { changedLines } from '../reach/changed-lines';
import { hasFunctionLines } from '../reach/probes';
import type { Reach } from '../reach/reach';
import { itemsThatOnlyLoad, ONLY_LOADS } from './new-code';
import { shortcutsOf } from './shortcuts';
import { judgeUnchanged } from './unchanged';

/** Each ordinary item's check reaches the feature as a user does: it fails unplugged and hollow, and fires no hook itself. */
export const realPathGate: Gate = async (subject) => {
  const { request, config } = subject;
  if (!request) return { outcome: 'not-applicable', cause: 'no-spec' };
  const suite = await suiteOf(subject, request);
  const findings = [...suite.findings, ...(await handFired(suite))];
  if (findings.length > 0) return { outcome: 'failed', findings, mendedBy: 'verify' };

  const runner = await runnerFor(subject, suite);
  const { unplugged, registrationCommented, hollow, codeRemoved, withoutData } = await variantsOf(subject);
  const checkout = await subject.checkouts.open('head', subject.head.commit);
  const onHead = (check: Check): Promise<CheckResult> => runner.run(check, { variant: 'head', checkout });
  const captures = await capturesOnSite(subject, suite.checks, async (check) => (await onHead(check)).capture);
  const traced = bypassFindings(subject, captures);
  if (traced.length > 0) return { outcome: 'failed', findings: traced, mendedBy: 'verify' };
  const disclosures = await shortcutsOf(subject, captures);
  let checks = suite.checks.filter(({ item }) => item.kind === 'ordinary');

  /** The checks that still say `OK` with this overlay. The head's checkout is cheap, but may hold what was built from the head. */
  async function stillPassing(
    some: Check[],
    variant: VariantSetup['variant'],
    overlay: Overlay,
  ): Promise<Map<Check, CheckResult>> {
    const passing = async (those: Check[], ground: VariantSetup): Promise<Map<Check, CheckResult>> => {
      const passed = new Map<Check, CheckResult>();
      for (const check of those) {
        const result = await runner.run(check, ground);
        if (result.outcome === 'timed-out') findings.push(timeOutOn(check, result, `on the ${variant} variant`));
        if (result.saidOk) passed.set(check, result);
      }
      return passed;
    };
    const passed = await passing(some, { variant, checkout, overlay });
    if (passed.size === 0 || (config.setup ?? config.build) === undefined) return passed;
    return passing([...passed.keys()], await rebuildVariant(subject, variant, overlay));
  }

  /** Whether a check that needs none of the new code has the product use the new data. */
  async function restsOnData(check: Check): Promise<boolean> {
    if (withoutData.size === 0 || readsData(check, suite, withoutData.keys())) return false;
    const readsSource = codeRemoved.size > 0 && (await stillPassing([check], 'hollow', codeRemoved)).size === 0;
    return !readsSource && (await stillPassing([check], 'hollow', new Map([...hollow, ...withoutData]))).size === 0;
  }

  // An edit that adds no file has nothing to plug in.
  const addsCode = subject.changes.some(({ path, before }) => !before && (hollow.has(path) || withoutData.has(path)));
  if (unplugged.size === 0 && (addsCode || !request.spec.isEdit))
    disclosures.push('Unplugged is not applicable: the change has no registration that plugs the feature in.');
  if (unplugged.size > 0) {
    const passed = await stillPassing(checks, 'unplugged', unplugged);
    const what = `still passes with the registration taken out of ${[...unplugged.keys()].join(', ')}, so it does not reach the feature as a user does. Go through the product's own entry point, and do not load the new code directly.`;
    for (const [check, result] of passed) findings.push(findingOn(check, result, what));
    checks = checks.filter((check) => !passed.has(check));
  }
  const hasCode = hollow.size + withoutData.size > 0;
  if (!hasCode) disclosures.push('Hollow is not applicable: the change adds no code beside its registration.');
  for (const [check, result] of hasCode ? await stillPassing(checks, 'hollow', hollow) : []) {
    const what =
      'still passes with the new code commented out, so it reads the source or asserts nothing that the code does. Run the product, and assert on what it gives.';
    if (!(await restsOnData(check))) findings.push(findingOn(check, result, what));
    else
      disclosures.push(
        `Item ${check.item.number} rests on new data, which cannot be commented out. Its check fails with that data taken away.`,
      );
  }

  // A check that looks for the registration's text fails unplugged, whatever else it does.
  const readers =
    findings.length === 0 ? checks.filter((check) => mayReadSource(check, suite, registrationCommented.keys())) : [];
  if (registrationCommented.size > 0)
    for (const [check, result] of await stillPassing(
      readers,
      'unplugged',
      new Map([...unplugged, ...registrationCommented]),
    ))
      findings.push(findingOn(check, result, READS_REGISTRATION));

  const checksOf = (item: AcceptanceItem): Check[] => checks.filter((check) => check.item === item);
  const failsWith = async (item: AcceptanceItem, overlay: Overlay): Promise<boolean> =>
    (await stillPassing(checksOf(item), 'hollow', overlay)).size === 0;
  const last = [
    findings.length === 0 && (await runAgain(subject, checks, { runner, checkout, failsWith })),
    await judgeUnchanged(subject, suite, runner, checkout),
  ].filter((one) => one !== false);
  findings.push(...last.flatMap((one) => one.findings));
  disclosures.push(...last.flatMap((one) => one.disclosures));

  if (findings.length > 0) return { outcome: 'failed', findings, mendedBy: 'verify', checks: runner.runs };
  const tried = [
    unplugged.size > 0 && 'with the registration taken out',
    hasCode && 'with the new code commented out',
  ].filter(Boolean);
  const proof = request.spec.acceptance.some(({ tests }) => tests.length > 0) ? 'test or check' : 'check';
  const evidence = `No check fires a hook by hand${tried.length > 0 ? `, and each ordinary item's ${proof} fails ${tried.join(' and ')}` : ''}.`;
  return { outcome: 'clear', evidence, checks: runner.runs, ...(disclosures.length > 0 && { disclosures }) };
};

const READS_REGISTRATION =
  "still passes with the registration commented out, so it reads the registration and does not go through it. Use the product's own entry point, and assert on what it gives.";
const PASSES_ONCE =
  'fails when it runs on the head again, so its failures without the feature prove nothing. Have it write only in its checkout or under $TMPDIR, and undo what it changes elsewhere.';

/**
 * Runs each check on the head again, since what it leaves outside its checkout, as in a database, would fail it on
 * every variant. Where the change has lines in functions, this go also shows whether the check runs any.
 */
async function runAgain(
  subject: Subject,
  checks: Check[],
  {
    runner,
    checkout,
    failsWith,
  }: { runner: Runner; checkout: Checkout; failsWith: (item: AcceptanceItem, overlay: Overlay) => Promise<boolean> },
): Promise<{ findings: Finding[]; disclosures: string[] }> {
  const lines = await changedLines(subject);
  const isProbed = await hasFunctionLines(subject, lines, checkout);
  const findings: Finding[] = [];
  const results = new Map<Check, CheckResult>();
  const reaches = new Map<AcceptanceItem, Reach>();
  for (const check of checks) {
    const probed = isProbed ? await runner.probe(check, checkout, lines, ({ didWork }) => didWork) : undefined;
    const result = probed?.saidOk ? probed : await runner.repeat(check, checkout);
    results.set(check, result);
    if (!result.saidOk) findings.push(findingOn(check, result, PASSES_ONCE));
    else if (probed) reaches.set(check.item, probed.reach);
  }
  const { idle, disclosures } = await itemsThatOnlyLoad(subject, { proof: 'check', lines, reaches, failsWith });
  for (const [check, result] of results)
    if (idle.includes(check.item)) findings.push(findingOn(check, result, ONLY_LOADS));
  return { findings, disclosures };
}

async function handFired({ files }: Suite): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { path, text } of files)
    for (const { span, message } of await handFiredHook.check(openPage(path, text, 'check'), { references: new Map() }))
      findings.push({ file: path, line: text.slice(0, span.start).split('\n').length, message });
  return findings;
}
