import { createReadStream } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { readOutput } from './read-output';
import { LARGEST_JUNIT, readJunit } from './readers/junit';
import { total, type Report } from './results';

/** Each file that matches, with a stamp that changes when it is written. */
async function stamps(folder: string, pattern: string): Promise<Map<string, string>> {
  const options = { cwd: folder, dot: true, followSymbolicLinks: false, ignore: ['**/node_modules/**', '.git/**'] };
  const found = new Map<string, string>();
  for (const path of (await glob(pattern, options)).sort()) {
    const stats = await lstat(resolve(folder, path), { bigint: true });
    if (stats.isFile()) found.set(path, `${stats.ino} ${stats.size} ${stats.mtimeNs}`);
  }
  return found;
}

async function readReport(folder: string, path: string): Promise<Report> {
  const file = resolve(folder, path);
  if ((await lstat(file)).size > LARGEST_JUNIT) {
    return {
      runs: [],
      faults: [`${path} is over ${LARGEST_JUNIT / 1e6} MB. Leave the tests' output out of it, or split it.`],
    };
  }
  const text = new TextDecoder().decode(await readFile(file)).trimStart();
  const report = text.startsWith('<')
    ? { runs: [readJunit(text)], faults: [] }
    : await readOutput(createReadStream(file));
  if (report.runs.length + report.faults.length > 0) return report;
  return {
    runs: [],
    faults: [`${path} is ${text === '' ? 'empty: the runner may have exited halfway' : 'neither JUnit nor TAP'}.`],
  };
}

/** Call before the command, and the result after it: only files that were written in between are read. */
export async function watchReports(
  folder: string,
  pattern: string,
  committed: ReadonlySet<string> = new Set(),
): Promise<() => Promise<Report>> {
  const before = await stamps(folder, pattern);
  return async () => {
    const reports: Report[] = [];
    for (const [path, stamp] of await stamps(folder, pattern)) {
      if (before.get(path) !== stamp && !committed.has(path)) reports.push(await readReport(folder, path));
    }
    const none = `The command wrote no report at ${pattern}. One that was there before, or is committed, does not count.`;
    return {
      runs: reports.flatMap(({ runs }) => runs),
      faults: reports.length === 0 ? [none] : reports.flatMap(({ faults }) => faults),
    };
  };
}

/** The files decide, but cannot hide what a runner's own summary says went wrong. */
export function withOutput(files: Report, output: Report): Report {
  const faults = [...files.faults, ...output.runs.flatMap((run) => run.faults)];
  if (total(output.runs, 'failed') > 0 && total(files.runs, 'failed') === 0) {
    faults.push('The output shows failing tests that the report leaves out.');
  }
  return { runs: files.runs, faults, wrapperFailure: output.wrapperFailure };
}
