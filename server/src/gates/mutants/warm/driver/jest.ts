import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Answer, Failure } from '../protocol';
import { endingIn, fromRoot, requireFor, type Load } from './loaded';

interface FileResult {
  name: string;
  status: string;
  message: string;
  assertionResults: { status: string; ancestorTitles: string[]; title: string; failureMessages: string[] }[];
}

/** Workers would each load jest anew. */
const MOST_IN_BAND = 12;

/** At a bail jest ends its process, unless it takes itself to be watching. Says whether it now does. */
function survivesBail(ofProject: NodeJS.Require): boolean {
  try {
    const core = createRequire(createRequire(ofProject.resolve('jest')).resolve('@jest/core'));
    const { TestWatcher } = core('jest-watcher') as { TestWatcher: { prototype: { isWatchMode(): boolean } } };
    TestWatcher.prototype.isWatchMode = () => true;
    return true;
  } catch {
    return false;
  }
}

function failuresOf({ name: file, status, message, assertionResults }: FileResult): Failure[] {
  const failed = assertionResults.filter((test) => test.status === 'failed');
  // Jest's own advice on a file that does not parse stands before the error.
  if (failed.length === 0 && status === 'failed')
    return [{ file, name: '', message: /^\s*SyntaxError: .*|error.*TS\d+/m.exec(message)?.[0] ?? message }];
  return failed.map((test) => ({
    file,
    name: [fromRoot(file), ...test.ancestorTitles, test.title].join(' › '),
    title: test.title,
    message: test.failureMessages.join('\n'),
  }));
}

/** Jest gives each test file fresh modules by itself. */
export const loadJest: Load = (program, args) => {
  const ofProject = requireFor('jest', program);
  const jest = ofProject('jest') as { run(args: string[]): Promise<void> };
  const canBail = survivesBail(ofProject);
  const report = join(mkdtempSync(join(tmpdir(), 'jest-')), 'report.json');
  const setsPattern = args.some((arg) => /^(-t|--test-?name-?pattern)(=|$)/i.test(arg));
  const setsWorkers = args.some((arg) => /^(-[iw]$|-w=|--runInBand|--max-?workers)/i.test(arg));

  return async ({ files, titles, bails }): Promise<Answer> => {
    rmSync(report, { force: true });
    await jest.run([
      ...args,
      ...['--json', `--outputFile=${report}`, '--forceExit=false', '--watchman=false', '--verbose=false'],
      ...(bails && canBail ? ['--bail'] : []),
      ...(files && files.length <= MOST_IN_BAND && !setsWorkers ? ['--runInBand'] : []),
      ...(titles && !setsPattern ? [`--testNamePattern=${endingIn(titles)}`] : []),
      ...(files ? ['--runTestsByPath', ...files] : []),
    ]);
    const results = JSON.parse(readFileSync(report, 'utf8')) as { numPassedTests: number; testResults: FileResult[] };
    return { passes: results.numPassedTests, failures: results.testResults.flatMap(failuresOf), isFresh: true };
  };
};
