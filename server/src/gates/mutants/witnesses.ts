import { suiteOf } from '../../engine/check-suite';
import type { Subject } from '../../engine/gate';
import type { Overlay } from '../../engine/ports';
import { readText } from '../../repo/tree';
import { earlierChecksOf, stagingBeside } from '../checks/earlier';
import { MissingInterpreter } from '../checks/interpreters';
import { checkOutcomeOf } from '../checks/outcome';
import { checkJob } from '../checks/runner';
import { stagingOf } from '../checks/staging';
import { measureLikeliest, measureWhole, type Measure } from './measure';
import { prebuiltBy } from './prebuilt';
import { stepsOf, type Steps } from './steps';
import { suiteWitness } from './suite-witness';
import { Warm } from './warm';
import type { Ground, Witness } from './witness';

function checkWitness(subject: Subject, path: string, staging: Overlay): Witness {
  return {
    job: (checkout) => checkJob(subject, path, checkout, 'mutant-check'),
    takes: () => false,
    async read(capture) {
      const passed = ['passed', 'bare'].includes(await checkOutcomeOf(capture));
      return { passed, failures: passed ? [] : [path] };
    },
    staging,
    builds: [],
    likeliest: [],
  };
}

/** The project's test command, taken apart. */
export interface Suite {
  steps: Steps;
  direct: Witness;
}

/** Gives the ground its warm runner, where the suite has one. */
export async function openSuite(ground: Ground): Promise<Suite> {
  const { config, head } = ground.subject;
  const steps = await stepsOf(config.tests, (path) => readText(head, path), await head.list());
  const direct = await suiteWitness(ground, steps);
  ground.warm = direct.warmCall && new Warm(ground, direct.warmCall);
  await ground.warm?.start();
  return { steps, direct };
}

/** The runner by itself where that passes, and else the config's whole command. Undefined when neither passes. */
export async function measureSuite(ground: Ground, { steps, direct }: Suite): Promise<Measure | undefined> {
  const { config } = ground.subject;
  const found = (await measureLikeliest(ground, direct)) ?? (await measureWhole(ground, direct));
  // One package's tests may load what is built of another.
  if (found && !found.files && steps.workspaces) return { ...found, prebuilt: await prebuiltBy(ground, direct) };
  if (found || steps.tests.join(' && ') === config.tests) return found;
  await ground.warm?.abandon();
  return measureWhole(ground, await suiteWitness(ground, { builds: [], tests: [config.tests] }));
}

/** The spec's checks, with undefined for one that does not pass; then those of earlier features that do. */
export async function measureChecks(ground: Ground): Promise<(Measure | undefined)[]> {
  const { subject } = ground;
  const measures: (Measure | undefined)[] = [];
  if (subject.request) {
    const suite = await suiteOf(subject, subject.request);
    const staging = await stagingOf(subject, suite);
    for (const { path } of suite.checks)
      measures.push(await measureWhole(ground, checkWitness(subject, path, staging)));
  }
  for (const path of await earlierChecksOf(subject)) {
    if (!(await subject.head.read(path))) continue;
    try {
      const measure = await measureWhole(ground, checkWitness(subject, path, await stagingBeside(subject, path)));
      if (measure) measures.push(measure);
    } catch (error) {
      if (!(error instanceof MissingInterpreter)) throw error;
    }
  }
  return measures;
}
