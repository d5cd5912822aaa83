// What the change's own tests do on the base's source, found out in the quickest way that is sound.
import type { Subject } from '../../engine/gate';
import { changedTests, testFileOf } from '../tests/changed-tests';
import { failsBefore } from '../tests/fails-before';
import { warmLimit } from './measure';
import type { Ground, Witness } from './witness';

export type OnBase = Awaited<ReturnType<typeof failsBefore>>;

const IS_PROSE = /\.(md|rst|adoc)$/i;
/** A runner reads these once, as it starts. */
const IS_SETTINGS = /(^|\/)\.[^/]+$|\.(config|conf|workspace)\.\w+$|setup[^/]*$/i;

/** Where the change's test files have passed by themselves on the head, the base needs no others, and no build. */
async function ownFiles(subject: Subject, witness: Witness): Promise<string[] | undefined> {
  // A fix has run the whole suite there already. One package's tests go by other names when they run alone.
  if (witness.testsBeside || subject.request || subject.config.test_report !== undefined) return undefined;
  const changed = await changedTests(subject);
  return changed.length > 0 && changed.every(({ path }) => witness.likeliest.includes(testFileOf(path)))
    ? witness.likeliest
    : undefined;
}

/** The base's text of each changed file that is no test. Undefined unless the change only edits files, and no settings. */
async function sourceOnBase({ base, changes }: Subject, tests: string[]): Promise<Map<string, Buffer> | undefined> {
  const source = new Map<string, Buffer>();
  for (const { path, before, after } of changes) {
    if (tests.includes(testFileOf(path)) || (IS_PROSE.test(path) && !(before && after))) continue;
    const isEdit = before?.mode.startsWith('100') && before.mode === after?.mode && !path.startsWith('../');
    const bytes = isEdit && !IS_SETTINGS.test(path) && (await base.read(path));
    if (!bytes) return undefined;
    source.set(path, bytes);
  }
  return source;
}

/** Undefined unless tests fail there, each by an assertion. All else is for the real command to say. */
export async function onBaseWarm(ground: Ground): Promise<OnBase | undefined> {
  const { subject, warm, passesAlone: witness } = ground;
  const files = witness && warm?.isUsable && (await ownFiles(subject, witness));
  const source = files && (await sourceOnBase(subject, files));
  const go = source && (await warm.runOn(source, files, warmLimit(ground)));
  return go && go.isAsserted && !go.passed ? { failsBefore: [...new Set(go.failures)], notJudged: [] } : undefined;
}

/** With the real command, in the base's checkout. */
export async function onBaseCold(subject: Subject, passesAlone: Witness | undefined): Promise<OnBase> {
  const files = passesAlone && (await ownFiles(subject, passesAlone));
  return failsBefore(subject, files && ((checkout) => passesAlone.job(checkout, { files })));
}
