import { createReadStream } from 'node:fs';
import { delimiter, join } from 'node:path';
import { suiteOf, type Check } from '../../engine/check-suite';
import type { Subject } from '../../engine/gate';
import type { Capture, Checkout, Job, Overlay } from '../../engine/ports';
import { isTest, languageOf } from '../../languages';
import { readText } from '../../repo/tree';
import { interpreterFor } from '../checks/interpreters';
import { checkOutcomeOf } from '../checks/outcome';
import { stagingOf } from '../checks/staging';
import type { Lines } from '../reach/changed-lines';
import { measureReach } from '../reach/measure';
import { isKnownAs } from '../tests/reports/known-failures';
import { readOutput } from '../tests/reports/read-output';
import { namesOf, total } from '../tests/reports/results';
import { OutOfTime, timed, type Clock } from './clock';
import { leanStep, narrowedStep } from './runners';
import { stepsOf, type Steps } from './steps';
import type { Ending, Witness } from './witness';

/** Where the change is measured. */
export interface Ground {
  subject: Subject;
  checkout: Checkout;
  lines: Lines;
  clock: Clock;
}

type Candidate = Omit<Witness, 'needsSetup' | 'reach' | 'seconds'>;

/** A file that a runner takes, and no helper or fixture. */
const IS_COLLECTED = /[._-](test|spec)\.\w+$|(^|\/)test[_-]?[^/]*$|Test\.\w+$|^tests?\/[^/]+$/;

async function testsEnding({ config }: Subject, capture: Capture): Promise<Ending> {
  const { runs, faults } = await readOutput(createReadStream(capture.outputFile));
  const named = namesOf(runs, 'failed') ?? [];
  const failures = named.filter((name) => !config.known_failures.some((entry) => isKnownAs(name, entry)));
  const isExcused = named.length > 0 && failures.length === 0 && faults.length === 0;
  return { passed: isExcused || (capture.exit === 0 && total(runs, 'failed') === 0), failures };
}

async function testsBy({ subject, checkout }: Ground, { builds, tests }: Steps): Promise<Candidate> {
  const { config, head, changes, site } = subject;
  const all = (await head.list()).filter((path) => isTest(path));
  const isCollected = (path: string): boolean =>
    all.includes(path) && IS_COLLECTED.test(path) && languageOf(path).mutation !== undefined;
  const folders = ['node_modules/.bin', 'vendor/bin'].map((folder) => join(checkout.folder, folder));
  const env = { PATH: [...folders, site?.programs ?? [], process.env.PATH].flat().join(delimiter) };
  const isAsGiven = builds.length === 0 && tests.join(' && ') === config.tests;
  return {
    job(bails, files) {
      const steps = tests.map((step) => leanStep(step, bails && config.known_failures.length === 0));
      const [only = ''] = steps;
      const command = files ? steps.length === 1 && narrowedStep(only, files, all) : steps.join(' && ');
      return command
        ? { command, label: 'mutant-tests', purpose: 'test', exercise: {}, ...(!isAsGiven && { env }) }
        : undefined;
    },
    read: (capture) => testsEnding(subject, capture),
    staging: new Map(),
    builds,
    likeliest: changes.map(({ path }) => path).filter(isCollected),
  };
}

function checkBy({ subject, checkout }: Ground, { path, item }: Check, staging: Overlay): Candidate {
  const { run: command, env } = interpreterFor(path, checkout.folder, subject.site?.programs);
  const job: Job = { command, env, label: `mutant-check-${item.number}`, purpose: 'test', exercise: { check: path } };
  return {
    job: (_bails, files) => (files ? undefined : job),
    async read(capture) {
      const passed = (await checkOutcomeOf(capture)) === 'passed';
      return { passed, failures: passed ? [] : [path] };
    },
    staging,
    builds: [],
    likeliest: [],
  };
}

/** Runs it once with probes. Undefined when it passes neither so, nor in two goes without them. */
async function measured(
  { subject, checkout, lines, clock }: Ground,
  candidate: Candidate,
): Promise<Witness | undefined> {
  const { config } = subject;
  const { builds, staging, read } = candidate;
  const plain = candidate.job(false);
  if (!plain) return undefined;
  const command = builds.length > 0 ? [...builds, plain.command].join(' && ') : plain.command;
  const job = (): Job => ({ ...plain, command, label: plain.label.replace('mutant', 'reach'), seconds: clock.left() });
  const exit = plain.exercise?.check === undefined && config.known_failures.length > 0 ? 1 : 0;
  const [first, seconds] = await timed(() => measureReach(subject, checkout, lines, job(), staging, { exit }));
  let { capture } = first;
  for (let goes = 0; !(await read(capture)).passed; goes++) {
    if (capture.timedOut) throw new OutOfTime();
    if (goes === 2) return undefined;
    await checkout.reset(staging);
    capture = await checkout.run(job());
  }
  const { reach } = first;
  const isUnknown = [...lines].some(([file, numbers]) => numbers.some((line) => reach.of(file, line) === 'unknown'));
  const needsSetup = first.needsSetup || (isUnknown && config.setup !== undefined);
  return { ...candidate, builds: [config.build ?? [], builds].flat(), needsSetup, reach, seconds };
}

/** The runner by itself where that passes, and else the config's whole command. */
async function suiteWitness(ground: Ground): Promise<Witness | undefined> {
  const { config, head } = ground.subject;
  const direct = await stepsOf(config.tests, (path) => readText(head, path));
  const found = await measured(ground, await testsBy(ground, direct));
  if (found || direct.tests.join(' && ') === config.tests) return found;
  return measured(ground, await testsBy(ground, { builds: [], tests: [config.tests] }));
}

/** All that may notice a fault. Undefined when one of them does not pass on the head, so that nothing can be told. */
export async function witnessesOf(ground: Ground): Promise<Witness[] | undefined> {
  const { subject } = ground;
  const witnesses = subject.config.tests === 'none' ? [] : [await suiteWitness(ground)];
  if (subject.request) {
    const suite = await suiteOf(subject, subject.request);
    const staging = await stagingOf(subject, suite);
    for (const check of suite.checks) witnesses.push(await measured(ground, checkBy(ground, check, staging)));
  }
  return witnesses.every((witness) => witness !== undefined) ? witnesses : undefined;
}
