import { isAbsolute, relative } from 'node:path';
import { isTest, languageOf } from '../../languages';
import type { Probe } from '../../languages/probes/insert';
import { listOf } from '../wording';
import type { Hits, Probes } from './probes';

/**
 * `called` ran inside a function, and `loaded` at the top of a file. `no-code` is a comment, a type or a bracket.
 * `unknown` could not be measured, and may have run.
 */
export type LineReach = 'called' | 'loaded' | 'not-run' | 'no-code' | 'unknown';

/** Which lines one command ran. */
export interface Reach {
  of(file: string, line: number): LineReach;
  /** The test files that ran the line. Undefined where the runner does not tell. */
  testsOf(file: string, line: number): string[] | undefined;
  /** Whether the file took probes. */
  measures(file: string): boolean;
  /** Any of the files was loaded. */
  didLoad: boolean;
  /** Any of the lines did more than load. */
  didWork: boolean;
  /** Why a probe that did not fire may stand at a line that the command runs without probes. */
  doubt?: string;
  /** What could not be measured, and why. */
  unmeasured: string[];
}

export function reachOf({ files, without }: Probes, hits: Hits, folder: string, doubt?: string): Reach {
  const fired = (file: string, line: number): Probe[] =>
    files
      .get(file)
      ?.byLine.get(line)
      ?.filter(({ id }) => hits.has(id)) ?? [];
  const unread = without.filter((path) => !languageOf(path).holds);
  return {
    of(file, line) {
      if (!files.has(file)) return 'unknown';
      if (!files.get(file)?.byLine.has(line)) return 'no-code';
      const probes = fired(file, line);
      if (probes.length > 0) return probes.some(({ inFunction }) => inFunction) ? 'called' : 'loaded';
      return doubt === undefined ? 'not-run' : 'unknown';
    },
    testsOf(file, line) {
      const probes = fired(file, line);
      // What a file sets up as it loads may serve tests that do not load it.
      if (probes.length === 0 || probes.some(({ inFunction }) => !inFunction)) return undefined;
      const noted = new Set(probes.flatMap(({ id }) => [...(hits.get(id) ?? [])]));
      const tests = [...noted].map((path) => (isAbsolute(path) ? relative(folder, path) : path).replaceAll('\\', '/'));
      return tests.every((path) => isTest(path) && !path.startsWith('../')) ? tests.sort() : undefined;
    },
    measures: (file) => files.has(file),
    didLoad: hits.size > 0,
    didWork: [...files.values()].some(({ work }) => [...work].some((id) => hits.has(id))),
    doubt,
    unmeasured: [
      ...(unread.length > 0 ? [`There is no way to measure which lines run in ${listOf(unread)}.`] : []),
      ...(doubt !== undefined && files.size > 0 ? [`Which lines nothing runs could not be measured: ${doubt}.`] : []),
    ],
  };
}
