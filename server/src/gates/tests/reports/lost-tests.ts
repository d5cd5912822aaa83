import { namesOf, total, without, type RunnerResult, type Report } from './results';
import { listOf, tests } from '../../wording';

/** A name without the numbers, ids and temporary paths that differ from one run to the next. */
const withoutNumbers = (name: string): string =>
  name.replace(/\/(?:tmp|var\/folders)\/\S+/g, '#').replace(/[\da-f-]+/g, (run) => (/\d/.test(run) ? '#' : run));

function lostByName(before: string[], after: string[], head: RunnerResult[]): string[] {
  const missing = without(before, after);
  const idle = new Set(head.flatMap(({ names }) => names.skipped));
  const skipped = missing.filter((name) => idle.has(name));
  const gone = without(
    missing.filter((name) => !idle.has(name)),
    without(after, before),
    withoutNumbers,
  );
  return [
    skipped.length > 0 &&
      `${tests(skipped.length)} passed on the base and ${skipped.length === 1 ? 'is' : 'are'} now skipped: ${listOf(skipped)}.`,
    gone.length > 0 &&
      `${tests(gone.length)} passed on the base and no longer ${gone.length === 1 ? 'does' : 'do'}: ${listOf(gone)}. Look for an \`only\`, a filter, an early exit, or a test that was renamed or removed.`,
  ].filter((problem) => problem !== false);
}

/** ava starts a name with the part of its file's path that the other files do not share, which a new file may lengthen. */
function hasAllTitles(before: string[], after: string[]): boolean {
  const endings = after.map((name) => name.split(' › '));
  const deepest = endings.reduce((most, parts) => Math.max(most, parts.length), 0);
  const cutAt = (start: number): string[] => endings.map((parts) => parts.slice(start).join(' › '));
  return Array.from({ length: deepest }, (_, start) => cutAt(start)).some(
    (names) => without(before, names).length === 0,
  );
}

function lostByCount(runner: string, base: RunnerResult[], head: RunnerResult[]): string[] {
  const [before, after] = [total(base, 'passed'), total(head, 'passed')];
  if (after < before) {
    return [
      `${tests(before)} passed on the base, but only ${after} now (${runner}). Look for an \`only\`, a skip, a filter, or a test that was removed.`,
    ];
  }
  const more = total(head, 'skipped') - total(base, 'skipped');
  if (more <= 0) return [];
  return [
    `${runner} skips ${tests(more)} more than on the base, and its output does not name every test, so an old one may be among them. Remove the skip, or name a JUnit or TAP file with \`test_report\`.`,
  ];
}

/** Every test that passed on the base must pass on the head: for each runner by name, or else by count. */
export function lostTests(
  base: readonly RunnerResult[],
  head: readonly RunnerResult[],
): { problems: string[]; byName: boolean } {
  const problems: string[] = [];
  let byName = true;
  for (const runner of new Set(base.filter((run) => run.passed > 0).map((run) => run.runner))) {
    const [before = [], after = []] = [base, head].map((runs) => runs.filter((run) => run.runner === runner));
    const [oldNames, newNames] = [namesOf(before, 'passed'), namesOf(after, 'passed')];
    if (oldNames && newNames) {
      const lost = lostByName(oldNames, newNames, after);
      const isRetitled = runner === 'ava' && lost.length > 0 && hasAllTitles(oldNames, newNames);
      if (!isRetitled) problems.push(...lost);
    } else {
      byName = false;
      problems.push(...lostByCount(runner, before, after));
    }
  }
  return { problems, byName };
}

/** Node counts a file as a pass when it exits before its tests report. One that is a plain script or a helper is fine. */
export async function silencedFiles(
  { runs }: Report,
  sourceOf: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const silenced = [];
  for (const path of runs.flatMap((run) => run.silentFiles)) {
    const source = (await sourceOf(path)) ?? '';
    if (source.includes('node:test') && /(?:^|;)(?:await )?(?:test|it|describe|suite)\(/m.test(source))
      silenced.push(path);
  }
  return silenced.length === 0 ? [] : [`${listOf(silenced)} exited before reporting any test.`];
}
