import { createReadStream } from 'node:fs';
import type { Subject } from '../engine/gate';
import type { Checkout, Job, Overlay } from '../engine/ports';
import type { AcceptanceItem } from '../model/acceptance';
import { readText } from '../repo/tree';
import { itemsThatOnlyLoad, ONLY_LOADS } from './checks/new-code';
import { stepsOf } from './mutants/steps';
import { suiteWitness } from './mutants/suite-witness';
import type { Witness } from './mutants/witness';
import { changedLines, type Lines } from './reach/changed-lines';
import { measureReach } from './reach/measure';
import { hasFunctionLines } from './reach/probes';
import type { Reach } from './reach/reach';
import { commandForOnly } from './tests/named/alone';
import { findingFor, type TestsOutcome } from './tests/named/items';
import { testsOnHead } from './tests/on-head';
import { findTest, namesFor, titleOf } from './tests/reports/find-test';
import { variablesListingTests } from './tests/reports/naming';
import { readOutput } from './tests/reports/read-output';
import { total } from './tests/reports/results';

interface Ground {
  subject: Subject;
  suite: Witness;
  checkout: Checkout;
  lines: Lines;
}

/** One go of an item's tests, with probes in. */
interface Go {
  reach: Reach;
  capture: string;
  /** No other test ran beside them. */
  isAlone: boolean;
}

/** Where the change has lines in functions, each item's tests run by themselves, and must run one of those lines. */
export async function namedTestsRunNewCode(
  subject: Subject,
  items: AcceptanceItem[],
  failsWith: (item: AcceptanceItem, overlay: Overlay) => Promise<boolean>,
): Promise<Pick<TestsOutcome, 'findings' | 'disclosures'>> {
  const { checkouts, head, config } = subject;
  const checkout = await checkouts.open('head', head.commit);
  const lines = await changedLines(subject);
  if (!(await hasFunctionLines(subject, lines, checkout))) return { findings: [], disclosures: [] };
  const steps = await stepsOf(config.tests, (path) => readText(head, path), await head.list());
  const ground = {
    subject,
    suite: await suiteWitness({ subject, onHead: () => testsOnHead(subject) }, steps),
    checkout,
    lines,
  };

  const goes = new Map<AcceptanceItem, Go>();
  for (const item of items) goes.set(item, await measureAlone(ground, item));
  const reaches = new Map([...goes].map(([item, { reach }]) => [item, reach]));
  const { idle, disclosures } = await itemsThatOnlyLoad(subject, { proof: 'test', lines, reaches, failsWith });
  const findings = [];
  for (const [item, go] of goes) {
    if (idle.includes(item)) findings.push(findingFor(item, go, ONLY_LOADS));
    else if (go.reach.didWork && !go.isAlone)
      disclosures.push(
        `The test of item ${item.number} could not be run by itself, so it may be another test that runs the new code.`,
      );
  }
  return { findings, disclosures };
}

async function measureAlone(
  { subject, suite, checkout, lines }: Ground,
  { number, tests }: AcceptanceItem,
): Promise<Go> {
  const { report } = await testsOnHead(subject);
  const names = tests.flatMap((wanted) => namesFor(report, wanted));
  const files = await filesHolding(subject, suite.likeliest, tests);
  const selected = ({ command }: Job): string | undefined =>
    typeof command === 'string' ? commandForOnly(command, names) : undefined;
  const job = (place: Checkout): Job => {
    const plain = suite.job(place, { files });
    const command = [suite.builds, selected(plain) ?? plain.command].flat().join(' && ');
    const env = { ...variablesListingTests(subject.config.allow.env), ...plain.env };
    return { ...plain, command, env, label: `tests-item-${number}-probed` };
  };
  const { capture, reach } = await measureReach(subject, checkout, lines, job, undefined, {
    isEnough: ({ didWork }) => didWork,
  });
  const ran = await readOutput(createReadStream(capture.outputFile));
  const havePassed =
    total(ran.runs, 'passed') > 0 && tests.every((wanted) => ['passed', 'unnamed'].includes(findTest(ran, wanted)));
  const doubt = reach.doubt ?? (havePassed ? undefined : 'the test was not seen to pass by itself');
  const isSelected = selected(suite.job(checkout, { files })) !== undefined;
  const isAlone = isSelected || total(ran.runs, 'passed') === names.length;
  return { reach: { ...reach, doubt }, capture: capture.name, isAlone };
}

/** Those of these files that hold one of the titles. Undefined unless each title is in one. */
async function filesHolding({ head }: Subject, files: string[], tests: string[]): Promise<string[] | undefined> {
  const texts = await Promise.all(files.map((path) => readText(head, path)));
  const holders = tests.map((wanted) => files.filter((_, at) => texts[at]?.includes(titleOf(wanted))));
  return holders.every((some) => some.length > 0) ? [...new Set(holders.flat())] : undefined;
}
