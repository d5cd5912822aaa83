import { stripVTControlCharacters } from 'node:util';
import { parseSpec } from '../../model/spec';
import { readTail } from '../../record/files';
import type { CheckRun } from '../../record/verdict';
import { WORKSPACE_LABEL } from '../../system/workspace-label';
import { specOf, type Run } from '../run';

const SEARCHED_BYTES = 2_000_000;
/** The indent, after the label that a workspace tool may put before each line. */
const LINE_START = `^(?:${WORKSPACE_LABEL} )?[ \\t]*`;
/** Where a runner begins to describe a failure. */
const FIRST_FAILURE = new RegExp(
  [
    'not ok\\b', // TAP
    '\\d+ failing$', // mocha
    '● ', // jest
    '(?:--- )?FAIL\\b', // vitest, unittest, go
    'There (?:was|were) \\d+ (?:failure|error)', // PHPUnit
    '=+ FAILURES', // pytest
  ]
    .map((start) => LINE_START + start)
    .join('|'),
  'm',
);
/** `ok 12 parses`, `✓ parses` */
const PASS = new RegExp(`${LINE_START}(?:ok \\d|[✓✔]).*\\n`, 'gm');

/**
 * A suite's output from its first failure on, without the passes, or from where it then names the test `title`.
 * With no failure that we know, its end.
 */
export async function failuresIn(record: string, capture: string, length: number, title = ''): Promise<string> {
  const text = stripVTControlCharacters((await readTail(record, capture, SEARCHED_BYTES)).text);
  const start = text.search(FIRST_FAILURE);
  if (start < 0) return text.slice(-length);
  const failures = text.slice(start).replace(PASS, '');
  const from = failures.lastIndexOf('\n', failures.indexOf(title)) + 1;
  return failures.slice(from, from + length);
}

/** Why an item's check or test failed. Other tests of the suite may have failed before it. */
export async function failureOf(run: Run, { item, capture }: CheckRun, length: number): Promise<string> {
  const file = await specOf(run);
  const spec = file && parseSpec(file.text).spec;
  const { tests = [] } = spec?.acceptance.find(({ number }) => number === item) ?? {};
  return failuresIn(run.record, capture, length, tests[0]);
}
