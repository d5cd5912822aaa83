// In the warm runner, a scope may name single tests in the place of files.
import type { Scope } from '../trust';
import type { Failure, Request } from './protocol';

const SEPARATOR = '\0';

export const isSingle = (entry: string): boolean => entry.includes(SEPARATOR);
export const fileOf = (entry: string): string => entry.split(SEPARATOR, 1)[0] ?? entry;

/** Undefined unless each of these tests can be run alone. */
export function singlesOf(failures: Failure[]): string[] | undefined {
  const singles = failures.flatMap(({ file, title }) => (file && title ? file + SEPARATOR + title : []));
  return singles.length > 0 && singles.length === failures.length ? [...new Set(singles)] : undefined;
}

/** Beside a whole file, a single test stands for its own. */
export function chosenBy(scope: Scope): Pick<Request, 'files' | 'titles'> {
  const files = scope && [...new Set(scope.map(fileOf))];
  return scope?.every(isSingle) ? { files, titles: scope.map((one) => one.slice(fileOf(one).length + 1)) } : { files };
}
